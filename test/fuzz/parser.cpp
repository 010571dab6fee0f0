#include "parser.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <ftw.h>

namespace {

struct scratch_folder {
  scratch_folder() {
    const char *parent = std::getenv("TMPDIR");
    path = std::string(parent ? parent : "/tmp") + "/scythe-fuzz-XXXXXX";
    fuzz::require(mkdtemp(path.data()), "can create " + path);
  }
  ~scratch_folder() {
    auto remove = [](const char *each, const struct stat *, int, FTW *) {
      return std::remove(each);
    };
    nftw(path.c_str(), remove, /*descriptors=*/4, FTW_DEPTH | FTW_PHYS);
  }

  std::string path;
};

auto open_file(const std::string &path, const char *mode) {
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(
      std::fopen(path.c_str(), mode), std::fclose);
  fuzz::require(file != nullptr, "can open " + path);
  return file;
}

} // namespace

void fuzz::require(bool holds, const std::string &property) {
  if (!holds)
    throw std::logic_error("does not hold: " + property);
}

std::string fuzz::scratch_path(const std::string &name) {
  static const scratch_folder folder;
  return folder.path + "/" + name;
}

std::string fuzz::write_file(const std::string &path,
                             const std::string &bytes) {
  // A file that is truncated instead goes to the disk each time.
  std::remove(path.c_str());
  require(std::fwrite(bytes.data(), 1, bytes.size(),
                      open_file(path, "wb").get()) == bytes.size(),
          "can write " + path);
  return path;
}

std::string fuzz::read_file(const std::string &path) {
  auto file = open_file(path, "rb");
  std::string bytes;
  for (int byte = 0; (byte = std::fgetc(file.get())) != EOF;)
    bytes += static_cast<char>(byte);
  return bytes;
}
