//===- Progress.cpp - How far a long link has come ------------------------===//

#include "scythe/Link/Progress.h"

#include "scythe/Support/OpenFile.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>

using namespace llvm;
using namespace scythe;

static constexpr std::chrono::milliseconds RedrawInterval(100);

std::string scythe::findTerminal() {
  if (!isatty(STDERR_FILENO) || StringRef(std::getenv("TERM")) == "dumb")
    return "";
  // After su, the device is still its first user's.
  const char *Path = ttyname(STDERR_FILENO);
  return Path && access(Path, W_OK) == 0 ? Path : "/dev/tty";
}

static void replaceLine(const OpenFile &Terminal, StringRef Text) {
  // A job in the background would write over the user's typing.
  if (pid_t Front = tcgetpgrp(Terminal.get()); Front > 0 && Front != getpgrp())
    return;
  std::string Bytes = ("\r" + Text + "\033[K").str();
  sys::RetryAfterSignal(-1, write, Terminal.get(), Bytes.data(), Bytes.size());
}

Progress::Progress(const std::string &Terminal,
                   std::chrono::milliseconds Delay) {
  if (!Terminal.empty())
    Drawer = std::thread(&Progress::drawUntilOver, this, Terminal, Delay);
}

Progress::~Progress() {
  if (!Drawer.joinable())
    return;
  {
    std::scoped_lock Lock(Mutex);
    IsOver = true;
  }
  Ended.notify_one();
  Drawer.join();
}

void Progress::begin(StringRef Activity, size_t Steps) {
  std::scoped_lock Lock(Mutex);
  this->Activity = Activity;
  this->Steps = Steps;
  Done = 0;
}

void Progress::advance() {
  std::scoped_lock Lock(Mutex);
  ++Done;
}

void Progress::drawUntilOver(const std::string &Terminal,
                             std::chrono::milliseconds Delay) {
  // A terminal that is on hold must not hold up the link.
  OpenFile Screen(
      open(Terminal.c_str(), O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  if (!isatty(Screen.get()))
    return;
  std::string Shown;
  std::unique_lock Lock(Mutex);
  for (; !Ended.wait_for(Lock, Delay, [&] { return IsOver; });
       Delay = RedrawInterval) {
    std::string Line = formatv("{0} [{1}/{2}]", Activity, Done, Steps);
    if (Steps != 0 && Line != Shown)
      replaceLine(Screen, Shown = Line);
  }
  if (!Shown.empty())
    replaceLine(Screen, "");
}
