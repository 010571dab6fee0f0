//===- Jobserver.h - Share the cores with make ------------------*- C++ -*-===//
//
// A program may run one job by itself, and one more for each token that it has
// taken from make's pipe. LLVM's client cannot wait for a token, and reads from
// whatever file has the descriptor that a stale MAKEFLAGS names.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SUPPORT_JOBSERVER_H
#define SCYTHE_SUPPORT_JOBSERVER_H

#include "scythe/Support/OpenFile.h"

#include <optional>

namespace scythe {

/// Any thread may use it.
class Jobserver {
public:
  /// Empty unless MAKEFLAGS names a live one.
  static std::optional<Jobserver> connect();

  /// Waits for a token, until stopWaiting() is called. The janitor releases
  /// one that this process does not.
  std::optional<char> acquire() const;
  void release(char Token) const;
  /// Ends every acquire(), now and later.
  void stopWaiting() const;

private:
  Jobserver(OpenFile Pipe, OpenFile Stop)
      : Pipe(std::move(Pipe)), Stop(std::move(Stop)) {}

  OpenFile Pipe;
  OpenFile Stop;
};

} // namespace scythe

#endif
