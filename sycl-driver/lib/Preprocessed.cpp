//===- Preprocessed.cpp - Every pass's text in one file -------------------===//

#include "Preprocessed.h"

#include "Macros.h"
#include "scythe/Format/Limits.h"
#include "scythe/Support/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace scythe;

/// Starts the third line, after the markers of the source and the device file.
static constexpr StringRef DeviceFileMark = "// SYCL device file: ";

/// ccache gives up where it sees this directive. It is spelt in two parts so
/// that ccache still takes this file.
static constexpr StringRef CacheRefusal = "// Not for ccache: .inc"
                                          "bin \"\"\n";

static std::optional<StringRef> findEncodedDeviceFile(StringRef Text) {
  StringRef Third =
      Text.split('\n').second.split('\n').second.split('\n').first;
  if (Third.consume_front(DeviceFileMark))
    return Third.rtrim();
  return std::nullopt;
}

/// Enough to hold a device file in either form, or to tell that it is too long.
static Expected<std::string> readHead(StringRef Path) {
  return readStart(Path, 2 * format::MaxDeviceFileBytes);
}

static Expected<std::string> deviceFileText(StringRef Path) {
  Expected<std::string> Text = readHead(Path);
  std::optional<StringRef> Encoded =
      Text ? findEncodedDeviceFile(*Text) : std::nullopt;
  if (!Encoded)
    return Text;
  std::vector<char> Decoded;
  if (errorToBool(decodeBase64(*Encoded, Decoded)))
    return createFileError(
        Path, createStringError("the device file that it carries is damaged; "
                                "preprocess the source again"));
  return std::string(Decoded.begin(), Decoded.end());
}

bool scythe::carriesDeviceFile(StringRef Path) {
  // Reading a pipe would take its contents from the passes.
  if (!sys::fs::is_regular_file(Path))
    return false;
  std::optional<std::string> Text = expectedToOptional(readHead(Path));
  return Text && findEncodedDeviceFile(*Text);
}

Error scythe::readDeviceFile(StringRef Path, DeviceCatalog &Catalog) {
  Expected<std::string> Text = deviceFileText(Path);
  return Text ? Catalog.readConfig(*Text, Path) : Text.takeError();
}

/// The targets that read each text.
static MapVector<StringRef, SmallVector<const Device *>>
groupByText(ArrayRef<std::string> Texts, const Options &Opts) {
  MapVector<StringRef, SmallVector<const Device *>> Groups;
  StringRef Text;
  for (auto [Target, Own] : zip_equal(Opts.Link.Targets, Texts)) {
    // A pass that did not run is served by the one before it.
    if (!Own.empty())
      Text = Own;
    Groups[Text].push_back(Target.Dev);
  }
  return Groups;
}

static void printPasses(raw_ostream &OS, const PassTexts &Texts,
                        const Options &Opts) {
  OS << "#ifndef __SYCL_DEVICE_ONLY__\n" << Texts.Host;
  for (const auto &[Text, Devices] : groupByText(Texts.Devices, Opts)) {
    ListSeparator Or(" || ");
    OS << "#elif ";
    for (const Device *Dev : Devices)
      OS << Or << PassMacro << " == " << targetNumber(*Dev) << " /* "
         << Dev->Name << " */";
    OS << '\n' << Text;
  }
  OS << "#else\n#error the file was not preprocessed for this target\n#endif\n";
}

Expected<std::string> scythe::joinPassTexts(const PassTexts &Texts,
                                            const Options &Opts) {
  bool HasDevices = !all_of(Texts.Devices, std::mem_fn(&std::string::empty));
  if (!HasDevices && Opts.ConfigFile.empty())
    return Texts.Host;

  // Clang takes the source's name from the first line.
  std::string Result = StringRef(Texts.Host).split('\n').first.str() + '\n';
  raw_string_ostream OS(Result);
  if (!Opts.ConfigFile.empty()) {
    Expected<std::string> Text = deviceFileText(Opts.ConfigFile);
    if (!Text)
      return Text.takeError();
    // The marker makes ccache watch the file in its direct mode too.
    OS << "# 1 \"";
    OS.write_escaped(Opts.ConfigFile)
        << "\"\n"
        << DeviceFileMark << encodeBase64(*Text) << '\n';
  }
  if (Texts.IsUncacheable)
    OS << CacheRefusal;
  if (HasDevices)
    printPasses(OS, Texts, Opts);
  else
    OS << Texts.Host;
  return Result;
}
