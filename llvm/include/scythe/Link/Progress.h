//===- Progress.h - How far a long link has come ----------------*- C++ -*-===//

#ifndef SCYTHE_LINK_PROGRESS_H
#define SCYTHE_LINK_PROGRESS_H

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace scythe {

/// The device that shows standard error. Empty if that is no terminal, or one
/// that cannot rewrite a line.
std::string findTerminal();

/// One line on a terminal. It appears after a delay, and goes with this object.
class Progress {
public:
  /// With no \p Terminal it shows nothing.
  explicit Progress(const std::string &Terminal,
                    std::chrono::milliseconds Delay = std::chrono::seconds(1));
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void begin(llvm::StringRef Activity, size_t Steps);
  /// From any thread.
  void advance();

private:
  void drawUntilOver(const std::string &Terminal,
                     std::chrono::milliseconds Delay);

  std::mutex Mutex;
  std::condition_variable Ended;
  std::string Activity;
  size_t Steps = 0;
  size_t Done = 0;
  bool IsOver = false;
  std::thread Drawer;
};

} // namespace scythe

#endif
