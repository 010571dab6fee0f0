//===- InspectTool.cpp - sycl-inspect -------------------------------------===//

#include "Inventory.h"
#include "scythe/Driver/Options.h"
#include "scythe/Driver/Tools.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Table.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

static SetVector<StringRef> targetsOf(const Inventory &File) {
  SetVector<StringRef> Targets;
  for (const Inventory::Image &I : File.Images)
    Targets.insert_range(I.Targets);
  return Targets;
}

static StringRef formatOf(const Inventory::Image &I) {
  return I.Suffix == ".o" ? "native" : StringRef(I.Suffix).drop_front();
}

/// In SYCL's order of dimensions. Empty if the kernel states none.
static SmallVector<uint32_t> groupSize(const uint32_t (&Axes)[format::NumAxes],
                                       const Inventory::Kernel &Kernel) {
  return to_vector(reverse(
      ArrayRef(Axes).take_front(Axes[0] ? Kernel.Properties.Dimensions : 0)));
}

static void addUsage(json::Object &Fields, const format::ResourceUsage &Usage) {
  if (Usage.CodeBytes)
    Fields["code-bytes"] = Usage.CodeBytes;
  if (Usage.ScalarRegisters)
    Fields["scalar-registers"] = Usage.ScalarRegisters;
  if (Usage.Registers || Usage.ScalarRegisters) {
    Fields["registers"] = Usage.Registers;
    Fields["spilled-bytes"] = Usage.SpilledBytes;
    Fields["stack-bytes"] = Usage.StackBytes;
  }
}

static json::Value toJSON(const Inventory::Variant &V,
                          const Inventory::Kernel &Kernel,
                          const Inventory &File) {
  json::Object Aspects;
  for (const auto &[A, Origin] : V.Aspects)
    Aspects[aspectName(A)] = json::fixUTF8(Origin);
  json::Object Needs{{"aspects", std::move(Aspects)}};
  if (V.Record.Flags & format::RequiresSubGroupSize)
    Needs["sub-group-size"] = V.Record.SubGroupSize;
  if (V.Record.RequiredGroupSize[0])
    Needs["work-group-size"] =
        json::Array(groupSize(V.Record.RequiredGroupSize, Kernel));

  json::Object Fields{
      {"image", V.Image},
      {"target", json::fixUTF8(File.Images[V.Image].Targets[0])},
      {"symbol", json::fixUTF8(V.Symbol)},
      {"requires", std::move(Needs)}};
  if (!V.OmittedBecause.empty()) {
    Fields["omitted-because"] = json::fixUTF8(V.OmittedBecause);
    return Fields;
  }
  if (V.Record.SubGroupSize)
    Fields["sub-group-size"] = V.Record.SubGroupSize;
  if (V.Record.GroupSizeHint[0])
    Fields["work-group-size-hint"] =
        json::Array(groupSize(V.Record.GroupSizeHint, Kernel));
  addUsage(Fields, V.Record.Usage);
  if (const format::TunedRecord &Tuned = V.Record.Tuned; Tuned.Items) {
    json::Object Entry{{"items", Tuned.Items},
                       {"constant-captures", Tuned.Captures.Count}};
    addUsage(Entry, Tuned.Usage);
    Fields["tuned"] = std::move(Entry);
  }
  return Fields;
}

static void printJSON(StringRef Path, const Inventory &File) {
  json::Array Targets, Images, Kernels;
  for (StringRef Target : targetsOf(File))
    Targets.push_back(json::fixUTF8(Target));
  for (const Inventory::Image &I : File.Images) {
    json::Object Fields{
        {"targets",
         json::Array(map_range(
             I.Targets, [](StringRef Name) { return json::fixUTF8(Name); }))},
        {"format", formatOf(I)},
        {"bytes", I.Bytes.size()},
        {"stored-bytes", I.StoredSize}};
    if (!I.Source.empty())
      Fields["source"] = I.Source;
    Images.push_back(std::move(Fields));
  }
  for (const Inventory::Kernel &Kernel : File.Kernels) {
    json::Array Variants;
    for (const Inventory::Variant &V : Kernel.Variants)
      Variants.push_back(toJSON(V, Kernel, File));
    const KernelProperties &P = Kernel.Properties;
    Kernels.push_back(json::Object{{"name", json::fixUTF8(P.DisplayName)},
                                   {"id", json::fixUTF8(Kernel.Name)},
                                   {"kind", kernelKindName(P.Kind)},
                                   {"dimensions", P.Dimensions},
                                   {"argument-bytes", P.ObjectSize},
                                   {"variants", std::move(Variants)}});
  }
  outs() << formatv("{0:2}\n",
                    json::Value(json::Object{{"file", json::fixUTF8(Path)},
                                             {"targets", std::move(Targets)},
                                             {"images", std::move(Images)},
                                             {"kernels", std::move(Kernels)}}));
}

static std::string unlessZero(uint64_t Number) {
  return Number ? utostr(Number) : "";
}

static std::string listNeeds(const Inventory::Variant &V,
                             const Inventory::Kernel &Kernel) {
  if (!V.OmittedBecause.empty())
    return "omitted: " + V.OmittedBecause;
  SmallVector<std::string> Needs;
  for (const auto &[A, Origin] : V.Aspects)
    Needs.push_back(aspectName(A).str() +
                    (Origin.empty() ? "" : " (" + Origin + ")"));
  if (V.Record.Flags & format::RequiresSubGroupSize)
    Needs.push_back("sub-groups of " + utostr(V.Record.SubGroupSize));
  if (auto Size = groupSize(V.Record.RequiredGroupSize, Kernel); !Size.empty())
    Needs.push_back(formatv("work-groups of {{{0}}", iterator_range(Size)));
  return join(Needs, ", ");
}

static std::string describeTuning(const format::TunedRecord &Tuned) {
  if (Tuned.Items > 1)
    return utostr(Tuned.Items) + " work-items a thread";
  return Tuned.Captures.Count ? "constant sizes of local accessors"
                              : "32-bit ids";
}

static void printKernel(const Inventory::Kernel &Kernel,
                        const Inventory &File) {
  const KernelProperties &P = Kernel.Properties;
  outs() << "\nKernel '" << P.DisplayName << "': " << kernelKindName(P.Kind);
  if (P.Kind != KernelKind::SingleTask)
    outs() << '<' << P.Dimensions << '>';
  outs() << ", " << P.ObjectSize << " bytes of arguments\n";
  if (Kernel.Variants.empty())
    return;

  Table Rows = {{"Image", "Target", "Format", "Code bytes", "Registers",
                 "Scalar registers", "Spilled bytes", "Stack bytes",
                 "Requires"}};
  for (const Inventory::Variant &V : Kernel.Variants) {
    const Inventory::Image &I = File.Images[V.Image];
    auto AddRow = [&](const format::ResourceUsage &Usage, std::string Needs) {
      auto IfKnown = [&](uint32_t Number) {
        return Usage.Registers || Usage.ScalarRegisters ? utostr(Number) : "";
      };
      Rows.push_back({utostr(V.Image), I.Targets[0], formatOf(I).str(),
                      unlessZero(Usage.CodeBytes), IfKnown(Usage.Registers),
                      unlessZero(Usage.ScalarRegisters),
                      IfKnown(Usage.SpilledBytes), IfKnown(Usage.StackBytes),
                      std::move(Needs)});
    };
    AddRow(V.Record.Usage, listNeeds(V, Kernel));
    if (const format::TunedRecord &Tuned = V.Record.Tuned; Tuned.Items)
      AddRow(Tuned.Usage, "tuned: " + describeTuning(Tuned));
  }
  printTable(outs(), Rows);
}

static void printText(StringRef Path, const Inventory &File) {
  if (File.Images.empty()) {
    outs() << Path << ": no device code\n";
    return;
  }
  outs() << Path << ": " << join(targetsOf(File), ", ") << "\n\n";
  Table Rows = {{"Image", "Targets", "Format", "Bytes", "Stored", "Source"}};
  for (const auto &[Index, I] : enumerate(File.Images))
    Rows.push_back({utostr(Index), join(I.Targets, " "), formatOf(I).str(),
                    unlessZero(I.Bytes.size()), unlessZero(I.StoredSize),
                    I.Source});
  printTable(outs(), Rows);
  for (const Inventory::Kernel &Kernel : File.Kernels)
    printKernel(Kernel, File);
}

static Error extract(StringRef Path, const Inventory &File,
                     StringRef Directory) {
  if (std::error_code Code = sys::fs::create_directories(Directory))
    return createFileError(Directory, Code);
  for (const auto &[Index, I] : enumerate(File.Images)) {
    if (I.Bytes.empty()) {
      errs() << "note: image " << Index << " is ordinary code of '" << Path
             << "'; a disassembler shows it there\n";
      continue;
    }
    SmallString<128> Output(Directory);
    sys::path::append(Output, sys::path::filename(Path) + "-" + Twine(Index) +
                                  "-" + asFileName(I.Archs) + I.Suffix);
    if (Error E = writeFile(Output, I.Bytes))
      return E;
  }
  return Error::success();
}

Error scythe::runInspect(ArrayRef<const char *> Argv) {
  Expected<InputArgList> Args = parseArguments(Argv, InspectOption);
  if (!Args)
    return Args.takeError();
  if (Args->hasArg(OPT_help)) {
    optionTable().printHelp(outs(), "sycl-inspect [options] FILE",
                            "Lists the targets, images and kernels of an "
                            "object, archive, library or program",
                            false, false, Visibility(InspectOption));
    return Error::success();
  }
  std::vector<std::string> Paths = Args->getAllArgValues(OPT_INPUT);
  if (Paths.size() != 1)
    return createStringError("name one object, archive, library or program");
  Expected<Options> Opts = readOptions(*Args);
  if (!Opts)
    return Opts.takeError();
  // The listing says which kernels are left out.
  Opts->Link.Warnings.Flags = {"-w"};

  Expected<Inventory> File = takeInventory(Paths[0], Opts->Link);
  if (!File)
    return File.takeError();
  if (const Arg *Directory = Args->getLastArg(OPT_extract))
    if (Error E = extract(Paths[0], *File, Directory->getValue()))
      return E;
  (Args->hasArg(OPT_json) ? printJSON : printText)(Paths[0], *File);
  return Error::success();
}
