//===- KernelReport.cpp - The kernels that a pass found -------------------===//

#include "scythe/Object/KernelReport.h"

#include "scythe/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace scythe;

namespace scythe::format {

static json::Value toJSON(const ParameterRecord &Parameter) {
  return json::Object{{"offset", Parameter.Offset}, {"size", Parameter.Size}};
}

static bool fromJSON(const json::Value &Value, ParameterRecord &Parameter,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("offset", Parameter.Offset) &&
         Fields.map("size", Parameter.Size);
}

} // namespace scythe::format

json::Value scythe::toJSON(const KernelDescription &Kernel) {
  const KernelProperties &P = Kernel.Properties;
  json::Object Fields{{"symbol", Kernel.Symbol},
                      {"descriptor", Kernel.Descriptor},
                      {"id", Kernel.Name},
                      {"body", Kernel.Body},
                      {"shared", Kernel.IsShared},
                      {"no-local-accessor", Kernel.HasNoLocalAccessor},
                      {"location", json::fixUTF8(P.Location)},
                      {"name", json::fixUTF8(P.DisplayName)},
                      {"kind", kernelKindName(P.Kind)},
                      {"dimensions", P.Dimensions},
                      {"size", P.ObjectSize},
                      {"alignment", P.ObjectAlignment}};
  if (Kernel.Parameters)
    Fields["parameters"] = *Kernel.Parameters;
  if (!Kernel.Layout.Members.empty()) {
    Fields["captures"] = Kernel.Layout.Members;
    json::Object Pointees;
    for (const auto &[Pointer, Members] : Kernel.Layout.Pointees)
      Pointees[Pointer] = Members;
    Fields["pointees"] = std::move(Pointees);
  }
  return Fields;
}

bool scythe::fromJSON(const json::Value &Value, KernelDescription &Kernel,
                      json::Path Path) {
  KernelProperties &P = Kernel.Properties;
  std::string KindName;
  json::ObjectMapper Fields(Value, Path);
  if (!Fields || !Fields.map("symbol", Kernel.Symbol) ||
      !Fields.map("descriptor", Kernel.Descriptor) ||
      !Fields.mapOptional("id", Kernel.Name) ||
      !Fields.mapOptional("body", Kernel.Body) ||
      !Fields.mapOptional("shared", Kernel.IsShared) ||
      !Fields.mapOptional("no-local-accessor", Kernel.HasNoLocalAccessor) ||
      !Fields.map("parameters", Kernel.Parameters) ||
      !Fields.mapOptional("captures", Kernel.Layout.Members) ||
      !Fields.mapOptional("pointees", Kernel.Layout.Pointees) ||
      !Fields.map("location", P.Location) ||
      !Fields.map("name", P.DisplayName) || !Fields.map("kind", KindName) ||
      !Fields.map("dimensions", P.Dimensions) ||
      !Fields.map("size", P.ObjectSize) ||
      !Fields.map("alignment", P.ObjectAlignment))
    return false;

  std::optional<KernelKind> Kind = parseKernelKind(KindName);
  if (!Kind || P.Dimensions == 0 || P.Dimensions > format::NumAxes ||
      !isPowerOf2_64(P.ObjectAlignment)) {
    Path.report("an impossible kernel");
    return false;
  }
  P.Kind = *Kind;
  return true;
}

json::Value
scythe::aliasesToJSON(const std::map<std::string, std::string> &Aliases) {
  json::Object Fields;
  for (const auto &[Symbol, Alias] : Aliases)
    Fields[Symbol] = Alias;
  return Fields;
}

Error scythe::writeKernelReport(StringRef Path, const KernelReport &Report) {
  json::Value Fields =
      json::Object{{"source", json::fixUTF8(Report.Source)},
                   {"kernels", Report.Kernels},
                   {"undeclared-aspects", Report.UndeclaredAspects},
                   {"arch-specific", Report.IsArchSpecific},
                   {"aliases", aliasesToJSON(Report.Aliases)}};
  return writeFile(Path, formatv("{0:2}\n", Fields).str());
}

namespace scythe {

static bool fromJSON(const json::Value &Value, KernelReport &Report,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("source", Report.Source) &&
         Fields.map("kernels", Report.Kernels) &&
         Fields.map("undeclared-aspects", Report.UndeclaredAspects) &&
         none_of(Report.UndeclaredAspects, std::mem_fn(&Diagnostic::empty)) &&
         Fields.map("arch-specific", Report.IsArchSpecific) &&
         Fields.map("aliases", Report.Aliases);
}

} // namespace scythe

Expected<KernelReport> scythe::readKernelReport(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<KernelReport> Report = json::parse<KernelReport>(*Text);
  if (!Report)
    return createFileError(Path, Report.takeError());
  return Report;
}

/// These complete "kernel 'K' ...", or return "".
static std::string findDifference(ArrayRef<std::string> Host,
                                  ArrayRef<std::string> Device) {
  for (const auto &[Ours, Theirs] : zip_longest(Host, Device))
    if (Ours != Theirs)
      return "has " + Ours.value_or("nothing") + " on the host, but " +
             Theirs.value_or("nothing") + " on the device";
  return "";
}

static std::string findDifference(const KernelDescription &Host,
                                  const KernelDescription *Device) {
  if (!Device)
    return "is missing from the device pass";
  const KernelProperties &OnHost = Host.Properties;
  const KernelProperties &OnDevice = Device->Properties;
  // A free function has no number, so it may have a definition for each pass.
  if (!Host.Parameters && OnDevice.Location != OnHost.Location)
    return "has the name that the device pass gives to the kernel at " +
           OnDevice.Location;
  if (OnHost.Kind != OnDevice.Kind || OnHost.Dimensions != OnDevice.Dimensions)
    return "is launched in another way in the device pass";
  std::string Difference =
      findDifference(Host.Layout.Members, Device->Layout.Members);
  for (const auto &[Pointer, Members] : Host.Layout.Pointees)
    if (auto Theirs = Device->Layout.Pointees.find(Pointer);
        Difference.empty() && Theirs != Device->Layout.Pointees.end())
      Difference = findDifference(Members, Theirs->second);
  return Difference;
}

static Error disagreement(const KernelDescription &Kernel,
                          StringRef Difference) {
  return make_error<SourceError>(
      SourceLine::parse(Kernel.Properties.Location),
      "kernel '" + Kernel.Properties.DisplayName + "' " + Difference +
          "; move kernels, the lambdas before them, their captures and those "
          "types' members out of conditions on __SYCL_DEVICE_ONLY__ and other "
          "device macros");
}

Error scythe::checkReportsAgree(const KernelReport &Host,
                                const KernelReport &Device) {
  StringMap<const KernelDescription *> Unmatched;
  for (const KernelDescription &Kernel : Device.Kernels)
    Unmatched[Kernel.Symbol] = &Kernel;

  for (const KernelDescription &Kernel : Host.Kernels) {
    std::string Difference =
        findDifference(Kernel, Unmatched.lookup(Kernel.Symbol));
    if (!Difference.empty())
      return disagreement(Kernel, Difference);
    Unmatched.erase(Kernel.Symbol);
  }
  // Any other kind is of no use without its launch, so nothing is lost.
  for (const KernelDescription &Kernel : Device.Kernels)
    if (Kernel.Parameters && Unmatched.contains(Kernel.Symbol))
      return disagreement(Kernel, "is missing from the host's pass");
  return Error::success();
}
