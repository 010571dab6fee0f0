// Finds the bundles in a linked file. ELF and PE both keep their alignment in
// the file, so neither format needs parsing.

#include "tools/program_file.hpp"

#include "scythe/Format/BundleChecks.h"
#include "src/support.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace format = scythe::format;
using sycl::detail::concat;

namespace {

[[noreturn]] void reject(const std::string &path, const std::string &why) {
  throw std::runtime_error(concat("cannot explain '", path, "': ", why));
}

bool is_linked(std::string_view start) {
  constexpr std::size_t elf_type = 16;
  constexpr char relocatable = 1;
  return start.substr(0, 2) == "MZ" ||
         (start.substr(0, 4) == "\177ELF" && start[elf_type] != relocatable);
}

} // namespace

std::vector<std::string> sycl_ls::read_bundles(const std::string &path) {
  std::error_code error;
  std::uint64_t size = std::filesystem::file_size(path, error);
  if (error)
    reject(path, concat(error.message(), "; give the path of a program"));
  std::ifstream file(path, std::ios::binary);
  if (!file)
    reject(path, std::strerror(errno));

  char block[format::BundleAlignment] = {};
  if (!file.read(block, sizeof block) || !is_linked({block, sizeof block}))
    reject(path, "it is not an executable or a shared library; sycl-inspect "
                 "lists the device code of objects and archives");

  std::vector<std::string> bundles;
  while (file.read(block, sizeof block)) {
    format::BundleHeader header = {};
    std::memcpy(&header, block, sizeof header);
    if (!format::startsBundle(header))
      continue;
    if (format::BundleReader reader(header);
        !reader.hasKnownVersion() || !reader.hasKnownProgramVersion())
      reject(path, "a later release linked it; use the sycl-ls of that one");

    auto start = static_cast<std::uint64_t>(file.tellg()) - sizeof block;
    std::string &bundle = bundles.emplace_back(
        header.Size <= size - start ? header.Size : 0, '\0');
    file.seekg(static_cast<std::streamoff>(start))
        .read(bundle.data(), static_cast<std::streamsize>(bundle.size()));
    if (!file || !format::isSoundBundle(bundle))
      reject(path, "its device code is damaged; link it again");
    file.seekg(static_cast<std::streamoff>(
        sycl::detail::align_up(start + header.Size, sizeof block)));
  }
  return bundles;
}
