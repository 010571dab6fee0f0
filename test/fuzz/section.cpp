// An object's device code: the file, its section, the manifest, and the reports
// that the manifest is made from.

#include "stored_file.hpp"
#include "unit/compiler/Samples.h"

#include "scythe/Object/FindBundles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace scythe;

namespace fuzz {
namespace {

std::shared_ptr<const std::string> sample_bitcode() {
  static const auto bitcode = [] {
    LLVMContext context;
    auto bytes = std::make_shared<std::string>();
    raw_string_ostream stream(*bytes);
    WriteBitcodeToFile(Module("", context), stream);
    return bytes;
  }();
  return bitcode;
}

/// One pass for two targets, and then the same finished.
const std::string &sample_section() {
  static const std::string packed = [] {
    DeviceCatalog catalog;
    auto code = samples::deviceCode(catalog, sample_bitcode());
    append_range(code, samples::deviceCode(catalog, nullptr));
    return cantFail(packDeviceCode(code));
  }();
  return packed;
}

/// What the writer makes of all that is read. Nothing after a refusal.
std::optional<std::string> repacked(const std::string &section) {
  std::string file = elf_file(ELF::ET_REL, DeviceCodeSection, section);
  DeviceCatalog catalog;
  auto read = unless_refused(
      readDeviceCode(HostObject{"a.o", {}, {file, ""}, {}}, catalog), "a.o");
  if (!read)
    return std::nullopt;
  for (const DeviceCode &code : *read) {
    require(code.Dev && code.OptLevel <= 3, "the settings are in bounds");
    for (const KernelDescription &kernel : code.Kernels)
      require(StringRef(kernel.Descriptor).starts_with(DescriptorPrefix) &&
                  kernel.Symbol.size() > strlen("_ZTS") &&
                  kernel.Properties.Dimensions - 1 < format::NumAxes &&
                  isPowerOf2_64(kernel.Properties.ObjectAlignment),
              "a kernel is one that the link stage can take");
  }
  return cantFail(packDeviceCode(*read));
}

bool check_packed(const std::string &section) {
  std::optional<std::string> written = repacked(section);
  require(!written || repacked(*written) == written,
          "what is written reads back the same");
  return written.has_value();
}

/// With the checksum that docs/formats.md describes.
bool check_manifest(StringRef version, StringRef manifest) {
  StringRef bitcode = *sample_bitcode();
  std::string checksum =
      utohexstr(xxh3_64bits(manifest) ^ xxh3_64bits(bitcode));
  object::OffloadBinary::OffloadingImage image = {};
  image.StringData["scythe.version"] = version;
  image.StringData["scythe.device"] = "spir64";
  image.StringData["scythe.manifest"] = manifest;
  image.StringData["scythe.checksum"] = checksum;
  image.Image = MemoryBuffer::getMemBuffer(bitcode);
  std::string section(object::OffloadBinary::write(image));
  require(repacked(section) != "", "a manifest is never passed over");
  return check_packed(section);
}

/// Two bytes of an offset, and then up to four to write there.
bool check_damage(StringRef change) {
  std::string section = sample_section();
  if (change.size() < 2)
    return false;
  StringRef bytes = change.substr(2, 4);
  std::size_t offset = support::endian::read16le(change.data()) %
                       (section.size() - bytes.size() + 1);
  std::optional<std::string> read =
      repacked(section.replace(offset, bytes.size(), bytes));
  require(!read || read == sample_section(),
          "damage is refused, unless it changes nothing that is read");
  return read.has_value();
}

bool check_report(const std::string &text) {
  std::string path = write_file(scratch_path("report.json"), text);
  auto report = unless_refused(readKernelReport(path), path);
  if (!report)
    return false;
  for (const Diagnostic &each : report->UndeclaredAspects)
    require(!each.empty(), "a diagnostic has a message");
  std::string copy = scratch_path("copy.json");
  cantFail(writeKernelReport(copy, *report));
  KernelReport again = cantFail(readKernelReport(copy));
  require(json::Value(again.Kernels) == json::Value(report->Kernels) &&
              again.Aliases == report->Aliases,
          "a report reads back the same");
  std::remove(copy.c_str());
  consumeError(checkReportsAgree(
      *report, {"", samples::kernels(), {}, /*IsArchSpecific=*/false, {}}));
  return true;
}

bool check_host_file(const std::string &bytes) {
  // LLVM's bitcode reader trusts its input, and a thin archive names any file.
  if (contains(bytes, "BC\xc0\xde") || contains(bytes, "\xde\xc0\x17\x0b") ||
      contains(bytes, "!<thin>"))
    return false;
  std::string path = write_file(scratch_path("libcode.a"), bytes);
  DeviceCatalog catalog;
  unless_refused(findBundles(path), path);
  auto objects = unless_refused(readHostObjects(path), path);
  for (const HostObject &object : objects.value_or(std::vector<HostObject>())) {
    readGlobalSymbols(object);
    readRequests(object);
    auto code = unless_refused(readDeviceCode(object, catalog), path);
    require(!code || code->empty() || holdsDeviceCode(object),
            "the link looks at an object that has device code");
  }
  return objects.has_value();
}

/// The first byte says what the rest is.
bool check_section(const std::string &input) {
  std::string rest = StringRef(input).substr(1).str();
  switch (input[0]) {
  case 'S':
    return check_packed(rest);
  case 'D':
    return check_damage(rest);
  case 'R':
    return check_report(rest);
  case 'F':
    return check_host_file(rest);
  default:
    return isDigit(input[0]) && check_manifest(input.substr(0, 1), rest);
  }
}

texts section_seeds() {
  const std::string &packed = sample_section();
  std::size_t start = packed.find("{\"");
  std::string manifest = packed.substr(start, packed.find('\0', start) - start);

  KernelReport report = {"a.cpp", samples::kernels(), {}, true, {{"a", "b"}}};
  report.Kernels[0].Layout = {{"a pointer"}, {{"0", {"a float"}}}};
  report.UndeclaredAspects = {{{{"a.cpp", 1, 2}, "it uses fp64"}}};
  std::string path = scratch_path("report.json");
  cantFail(writeKernelReport(path, report));

  DeviceCatalog catalog;
  std::string finished =
      cantFail(packDeviceCode(samples::deviceCode(catalog, nullptr)[1]));
  std::string file =
      cantFail(embedInObject(elf_file(ELF::ET_REL, ".deplibs", "m"), finished));
  std::unique_ptr<MemoryBuffer> archive = cantFail(writeArchiveToBuffer(
      NewArchiveMember({file, "a-name-of-some-length.o"}),
      SymtabWritingMode::NormalSymtab, object::Archive::K_GNU,
      /*Deterministic=*/true, /*Thin=*/false));

  return {"S" + packed,
          "S" + finished + std::string(8, '\0'),
          "1" + manifest,
          "4" + manifest,
          "R" + read_file(path),
          std::string("D\0\0\x10", 4),
          "F" + file,
          "F" + archive->getBuffer().str()};
}

} // namespace

const parser section = {
    "section",
    check_section,
    section_seeds,
    {"scythe.", "\x10\xff\x10\xad", "\"parameters\":", "\"targets\":[]", "null",
     "true", "[]", "{}", "\"\"", "-1", "4294967296", "\\n", "\\u00e9",
     ":xnack-", "single_task", bytes_of(UINT64_MAX)}};

} // namespace fuzz
