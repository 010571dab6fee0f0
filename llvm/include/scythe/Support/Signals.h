//===- Signals.h - Catch, block and ask for signals -------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_SIGNALS_H
#define SCYTHE_SUPPORT_SIGNALS_H

#include <csignal>

namespace scythe {

/// While it lives, no signal reaches this thread.
class BlockedSignals {
public:
  BlockedSignals();
  BlockedSignals(const BlockedSignals &) = delete;
  BlockedSignals &operator=(const BlockedSignals &) = delete;
  ~BlockedSignals() { unblock(); }

  /// For a new process, which never leaves the scope.
  void unblock() const;

private:
  sigset_t Before;
};

sigset_t onlySignal(int Signal);
bool isIgnored(int Signal);

/// Unless it is ignored, as under nohup. No signal interrupts \p Handler.
/// Returns false if it has been caught already.
bool catchSignal(int Signal, void (*Handler)(int));
/// Undoes every catchSignal().
void restoreSignalActions();

/// Asks for \p Signal when the thread that started this process ends. False if
/// \p Parent has ended already.
bool signalWhenOrphaned(int Signal, pid_t Parent);

[[noreturn]] void dieOf(int Signal);

} // namespace scythe

#endif
