//===- Bundle.cpp - Write the table of ImageFormat.h ----------------------===//

#include "scythe/Link/Steps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/SwapByteOrder.h"
#include "llvm/Support/TimeProfiler.h"

#include <cstring>
#include <set>

using namespace llvm;
using namespace scythe;
using namespace scythe::format;

static_assert(sys::IsLittleEndianHost, "records are written as they are");

namespace {

class BundleWriter {
public:
  /// Followed by a null byte.
  template <typename T>
  Span<T> append(ArrayRef<T> Elements, size_t Alignment = alignof(T)) {
    static_assert(std::has_unique_object_representations_v<T>,
                  "padding would make the output vary");
    Bytes.resize(alignTo(Bytes.size(), Alignment));
    Span<T> Result = {Bytes.size(), Elements.size()};
    Bytes.append(reinterpret_cast<const char *>(Elements.data()),
                 Elements.size() * sizeof(T));
    Bytes.push_back('\0');
    return Result;
  }

  String string(StringRef Text) {
    auto [Known, IsNew] = Strings.try_emplace(Text);
    if (IsNew)
      Known->second = append(ArrayRef(Text.data(), Text.size()));
    return Known->second;
  }

  Span<String> strings(ArrayRef<std::string> Texts) {
    SmallVector<String> Written;
    for (const std::string &Text : Texts)
      Written.push_back(string(Text));
    return append(ArrayRef(Written));
  }

  std::string finish(Span<ImageRecord> Images, Span<KernelRecord> Kernels) {
    BundleHeader Header = {{},           BundleVersion, ProgramVersion,
                           Bytes.size(), Images,        Kernels};
    std::memcpy(Header.Magic, BundleMagic, sizeof(BundleMagic));
    std::memcpy(Bytes.data(), &Header, sizeof(Header));
    return std::move(Bytes);
  }

private:
  std::string Bytes = std::string(sizeof(BundleHeader), '\0');
  StringMap<String> Strings;
};

} // namespace

static uint32_t flagsOf(const Variant &Kernel) {
  uint32_t Flags = 0;
  if (Kernel.ObjectByPointer)
    Flags |= ObjectByPointer;
  if (Kernel.Properties.RequiredSubGroupSize)
    Flags |= RequiresSubGroupSize;
  if (!Kernel.OmittedBecause.empty())
    Flags |= Omitted;
  if (Kernel.Properties.IDsFitInInt)
    Flags |= IDsFitInInt;
  if (Kernel.PrefersLargeGroups)
    Flags |= PrefersLargeGroups;
  if (Kernel.AwaitsEarlierKernels)
    Flags |= AwaitsEarlierKernels;
  return Flags;
}

static VariantRecord recordOf(const Variant &Kernel, BundleWriter &Writer) {
  VariantRecord Record = {};
  Record.Flags = flagsOf(Kernel);
  Record.SubGroupSize = Kernel.SubGroupSize;
  Record.ScratchSize = Kernel.ScratchSize;
  Record.RequiredAspects = Kernel.RequiredAspects;
  Record.Symbol = Writer.string(Kernel.EntrySymbol);
  Record.OmittedBecause = Writer.string(Kernel.OmittedBecause);
  Record.AspectOrigins = Writer.strings(Kernel.AspectOrigins);
  copy(Kernel.Properties.RequiredGroupSize, Record.RequiredGroupSize);
  copy(Kernel.Properties.GroupSizeHint, Record.GroupSizeHint);
  Record.Usage = Kernel.Usage;
  Record.Failures = Writer.strings(Kernel.Implicit.Failures);
  if (const std::optional<Tuning> &Tuned = Kernel.Tuned)
    Record.Tuned = {Writer.string(tunedSymbol(Kernel.EntrySymbol)),
                    Tuned->Items, Tuned->MinGroups,
                    Writer.append(ArrayRef(Tuned->Captures)),
                    Kernel.TunedUsage};
  return Record;
}

using VariableTable = MapVector<StringRef, HostVariable>;

/// Adds those that are new.
static SmallVector<uint32_t> indicesIn(VariableTable &Table,
                                       ArrayRef<HostVariable> Variables) {
  SmallVector<uint32_t> Indices;
  for (const HostVariable &Variable : Variables) {
    auto *Known = Table.try_emplace(Variable.Symbol, Variable).first;
    // One image may have a declaration where another has the definition.
    if (!Known->second.InitialValue)
      Known->second = Variable;
    Indices.push_back(Known - Table.begin());
  }
  return Indices;
}

static KernelRecord recordOf(const KernelDescription &Kernel,
                             ArrayRef<VariantRecord> Variants,
                             const std::set<uint64_t> &Constants,
                             BundleWriter &Writer) {
  const KernelProperties &P = Kernel.Properties;
  KernelRecord Record = {};
  Record.Kind = P.Kind;
  Record.Dimensions = P.Dimensions;
  Record.ObjectSize = P.ObjectSize;
  Record.DisplayName = Writer.string(P.DisplayName);
  std::string Identity = Kernel.Descriptor.substr(DescriptorPrefix.size());
  // Files that only declare a free function must name its descriptor too, so
  // that name says nothing of the body.
  if (Kernel.Parameters) {
    Identity += "_" + Kernel.Body;
    Record.Flags = FreeFunction;
    Record.Parameters = Writer.append(ArrayRef(*Kernel.Parameters));
  }
  if (Kernel.HasNoLocalAccessor)
    Record.Flags |= NoLocalAccessor;
  Record.Identity = Writer.string(Identity);
  Record.Variants = Writer.append(Variants);
  Record.Name = Writer.string(Kernel.Name);
  Record.Constants = Writer.append<uint64_t>(to_vector(Constants));
  return Record;
}

void scythe::compressImage(Image &I, int Level) {
  if (I.Kind == ImageKind::NativeCPU)
    return;
  TimeTraceScope Scope("Compress");
  SmallVector<uint8_t, 0> Frame;
  compression::zstd::compress(arrayRefFromStringRef(I.Bytes), Frame, Level);
  if (Frame.size() >= I.Bytes.size())
    return;
  I.Bytes = toStringRef(Frame);
  I.Flags |= Compressed;
}

Bundle scythe::bundleImages(ArrayRef<ProgramKernel> Kernels,
                            ArrayRef<Image> Images) {
  Bundle Result;
  BundleWriter Writer;
  std::vector<ImageRecord> ImageRecords;
  StringMap<std::vector<VariantRecord>> Variants;
  StringMap<std::set<uint64_t>> Constants;
  VariableTable Variables;
  for (const Image &I : Images) {
    bool IsNative = I.Kind == ImageKind::NativeCPU;
    for (const Variant &Kernel : I.Variants) {
      VariantRecord Record = recordOf(Kernel, Writer);
      Record.Image = ImageRecords.size();
      Record.Variables = Writer.append<uint32_t>(
          indicesIn(Variables, Kernel.Implicit.Variables));
      if (IsNative && Kernel.OmittedBecause.empty()) {
        Record.CPUEntryIndex = Result.CPUEntries.size();
        Result.CPUEntries.push_back(Kernel.EntrySymbol);
      }
      Variants[Kernel.EntrySymbol].push_back(Record);
      Constants[Kernel.EntrySymbol].insert(Kernel.Constants.begin(),
                                           Kernel.Constants.end());
    }
    StringRef Bytes = IsNative ? StringRef("") : StringRef(I.Bytes);
    ImageRecords.push_back(
        {I.Kind, I.Flags, Writer.string(I.Dev->Name),
         Writer.string(I.Dev->Arch), Writer.string(I.BuildOptions),
         Writer.append(ArrayRef(Bytes.bytes_begin(), Bytes.size()),
                       BundleAlignment)});
  }

  std::vector<KernelRecord> KernelRecords;
  for (const ProgramKernel &Kernel : Kernels)
    KernelRecords.push_back(recordOf(Kernel.Description,
                                     Variants[Kernel.EntrySymbol],
                                     Constants[Kernel.EntrySymbol], Writer));
  append_range(Result.Variables, Variables.values());

  Span<ImageRecord> ImageSpan = Writer.append(ArrayRef(ImageRecords));
  Result.Bytes =
      Writer.finish(ImageSpan, Writer.append(ArrayRef(KernelRecords)));
  return Result;
}
