// What the checks of the tools' own files share.

#ifndef SCYTHE_TEST_FUZZ_STORED_FILE_HPP
#define SCYTHE_TEST_FUZZ_STORED_FILE_HPP

#include "parser.hpp"

#include "scythe/Format/ImageFormat.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Error.h"

namespace fuzz {

template <class T>
std::string bytes_of(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

/// The file ends with its one section of data, at an aligned offset.
inline std::string elf_file(unsigned type, llvm::StringRef name,
                            const std::string &data) {
  using namespace llvm;
  ELF::Elf64_Ehdr header = {};
  copy(StringRef("\177ELF\2\1\1"), header.e_ident);
  header.e_type = type;
  header.e_machine = ELF::EM_X86_64;
  header.e_shoff = header.e_ehsize = sizeof header;
  header.e_shentsize = sizeof(ELF::Elf64_Shdr);
  header.e_shnum = 3;
  header.e_shstrndx = 1;

  std::string names = '\0' + name.str();
  names.resize(scythe::format::BundleAlignment);
  std::uint64_t start = sizeof header + 3 * sizeof(ELF::Elf64_Shdr);
  ELF::Elf64_Shdr sections[] = {
      {},
      {0, ELF::SHT_STRTAB, 0, 0, start, names.size(), 0, 0, 1, 0},
      {1, ELF::SHT_PROGBITS, ELF::SHF_ALLOC, 0, start + names.size(),
       data.size(), 0, 0, 1, 0}};
  return bytes_of(header) + bytes_of(sections) + names + data;
}

/// Nothing after a refusal, which must name \p file.
template <class T>
std::optional<T> unless_refused(llvm::Expected<T> result,
                                const std::string &file) {
  if (result)
    return std::move(*result);
  std::string message = toString(result.takeError());
  require(contains(message, file), "a refusal names the file: " + message);
  return std::nullopt;
}

} // namespace fuzz

#endif
