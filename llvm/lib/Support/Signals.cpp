//===- Signals.cpp - Catch, block and ask for signals ---------------------===//

#include "scythe/Support/Signals.h"

#include <map>

#include <sys/prctl.h>
#include <unistd.h>

using namespace scythe;

static std::map<int, struct sigaction> EarlierActions;

BlockedSignals::BlockedSignals() {
  sigset_t All;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
}

void BlockedSignals::unblock() const {
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

sigset_t scythe::onlySignal(int Signal) {
  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, Signal);
  return Set;
}

bool scythe::isIgnored(int Signal) {
  struct sigaction Action;
  return sigaction(Signal, nullptr, &Action) == 0 &&
         Action.sa_handler == SIG_IGN;
}

bool scythe::catchSignal(int Signal, void (*Handler)(int)) {
  if (isIgnored(Signal) || EarlierActions.count(Signal) != 0)
    return false;
  struct sigaction Action = {};
  Action.sa_handler = Handler;
  Action.sa_flags = SA_RESTART;
  sigfillset(&Action.sa_mask);
  return sigaction(Signal, &Action, &EarlierActions[Signal]) == 0;
}

void scythe::restoreSignalActions() {
  for (const auto &[Signal, Action] : EarlierActions)
    sigaction(Signal, &Action, nullptr);
  EarlierActions.clear();
}

bool scythe::signalWhenOrphaned(int Signal, pid_t Parent) {
  prctl(PR_SET_PDEATHSIG, Signal);
  return getppid() == Parent;
}

void scythe::dieOf(int Signal) {
  std::signal(Signal, SIG_DFL);
  sigset_t Only = onlySignal(Signal);
  pthread_sigmask(SIG_UNBLOCK, &Only, nullptr);
  std::raise(Signal);
  // The first process of a container does not die so.
  _exit(128 + Signal);
}
