//===- Jobserver.cpp - Share the cores with make --------------------------===//

#include "scythe/Support/Jobserver.h"

#include "scythe/Support/Janitor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

using namespace llvm;
using namespace scythe;

/// "fifo:PATH" or "READ,WRITE". Make puts a backslash before a space in it.
static std::string findAddress(StringRef MakeFlags) {
  std::string Address;
  while (!MakeFlags.empty()) {
    std::string Word;
    for (; !MakeFlags.empty() && !MakeFlags.consume_front(" ");
         MakeFlags = MakeFlags.substr(1)) {
      MakeFlags.consume_front("\\");
      Word += MakeFlags.take_front();
    }
    // Variables follow.
    if (Word == "--")
      break;
    if (StringRef Value = Word; Value.consume_front("--jobserver-auth=") ||
                                Value.consume_front("--jobserver-fds="))
      Address = Value;
  }
  return Address;
}

static bool isInherited(StringRef Number, int AccessMode) {
  int Descriptor = -1;
  return to_integer(Number, Descriptor, 10) &&
         fcntl(Descriptor, F_GETFD) == 0 &&
         (fcntl(Descriptor, F_GETFL) & O_ACCMODE) == AccessMode;
}

/// Make closes its pipe for most commands but leaves them the variable, so the
/// descriptors count only if they are the two ends of one pipe.
static std::string findPipe(StringRef Address) {
  if (Address.consume_front("fifo:"))
    return Address.str();
  auto [Read, Write] = Address.split(',');
  std::string Path = ("/proc/self/fd/" + Read).str();
  bool IsLive = isInherited(Read, O_RDONLY) && isInherited(Write, O_WRONLY) &&
                sys::fs::equivalent(Path, "/proc/self/fd/" + Write);
  return IsLive ? Path : "";
}

std::optional<Jobserver> Jobserver::connect() {
  std::string Path = findPipe(findAddress(std::getenv("MAKEFLAGS")));
  if (Path.empty() ||
      sys::fs::get_file_type(Path) != sys::fs::file_type::fifo_file)
    return std::nullopt;
  // Opened anew, so that make's own reads still block.
  OpenFile Pipe(open(Path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  OpenFile Stop(eventfd(0, EFD_CLOEXEC));
  if (!Pipe || !Stop)
    return std::nullopt;
  return Jobserver(std::move(Pipe), std::move(Stop));
}

std::optional<char> Jobserver::acquire() const {
  pollfd Files[] = {{Stop.get(), POLLIN, 0}, {Pipe.get(), POLLIN, 0}};
  // Another process may be quicker to take the token.
  while (sys::RetryAfterSignal(-1, poll, &Files[0], std::size(Files), -1) > 0 &&
         Files[0].revents == 0)
    if (char Token = 0; read(Pipe.get(), &Token, 1) == 1) {
      Janitor::watch(Leftover::Token, {&Token, 1});
      return Token;
    }
  return std::nullopt;
}

void Jobserver::release(char Token) const {
  // One too few only slows a build.
  Janitor::forget(Leftover::Token, {&Token, 1});
  sys::RetryAfterSignal(-1, write, Pipe.get(), &Token, 1);
}

void Jobserver::stopWaiting() const { eventfd_write(Stop.get(), 1); }
