//===- Janitor.h - Clean up after a command that dies -----------*- C++ -*-===//
//
// No handler runs on SIGKILL. So a command tells a second process what is
// unfinished, and that one cleans up, whatever the command died of.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SUPPORT_JANITOR_H
#define SCYTHE_SUPPORT_JANITOR_H

#include "llvm/ADT/StringRef.h"

namespace scythe {

/// What must not outlast a command that dies.
enum class Leftover : char {
  /// It may be half written, and the user's next command may write it again.
  Output = 'o',
  /// No other command knows its name.
  File = 'f',
  /// It goes with all that it holds.
  Directory = 'd',
  /// It goes back to make's jobserver.
  Token = 't',
};

/// A process, which serves this one and its copies while the object lives.
class Janitor {
public:
  /// Does nothing if one serves already. No other thread may be at work.
  Janitor();
  Janitor(const Janitor &) = delete;
  Janitor &operator=(const Janitor &) = delete;
  ~Janitor();

  /// From now on, a signal that can be caught ends this process only once its
  /// programs have ended and all is clean. It must have just one thread.
  void delayInterrupts() const;

  /// Any thread may call these. Without a janitor, they do nothing.
  static void watch(Leftover Kind, llvm::StringRef Name);
  static void forget(Leftover Kind, llvm::StringRef Name);

private:
  bool IsInCharge = false;
};

} // namespace scythe

#endif
