//===- KernelReport.cpp - The kernels that a pass found -------------------===//

#include "scythe/Object/KernelReport.h"

#include "scythe/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace scythe;

json::Value scythe::toJSON(const KernelDescription &Kernel) {
  const KernelProperties &P = Kernel.Properties;
  return json::Object{{"symbol", Kernel.Symbol},
                      {"descriptor", Kernel.Descriptor},
                      {"location", json::fixUTF8(Kernel.Location)},
                      {"layout", Kernel.Layout},
                      {"name", json::fixUTF8(P.DisplayName)},
                      {"kind", kernelKindName(P.Kind)},
                      {"dimensions", P.Dimensions},
                      {"size", P.ObjectSize},
                      {"alignment", P.ObjectAlignment}};
}

bool scythe::fromJSON(const json::Value &Value, KernelDescription &Kernel,
                      json::Path Path) {
  KernelProperties &P = Kernel.Properties;
  std::string KindName;
  json::ObjectMapper Fields(Value, Path);
  if (!Fields || !Fields.map("symbol", Kernel.Symbol) ||
      !Fields.map("descriptor", Kernel.Descriptor) ||
      !Fields.map("location", Kernel.Location) ||
      !Fields.map("layout", Kernel.Layout) ||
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

Error scythe::writeKernelReport(StringRef Path, const KernelReport &Report) {
  return writeFile(Path, formatv("{0:2}\n", json::Value(Report)).str());
}

Expected<KernelReport> scythe::readKernelReport(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  return json::parse<KernelReport>(*Text);
}

/// Completes "kernel 'K' ...", or is empty.
static std::string findDifference(const KernelDescription &Host,
                                  const KernelDescription *Device) {
  if (!Device)
    return "is missing from the device pass";
  if (Device->Location != Host.Location)
    return "has the name that the device pass gives to the kernel at " +
           Device->Location;
  const KernelProperties &OnHost = Host.Properties;
  const KernelProperties &OnDevice = Device->Properties;
  if (OnHost.Kind != OnDevice.Kind || OnHost.Dimensions != OnDevice.Dimensions)
    return "is launched in another way in the device pass";
  if (OnHost.ObjectSize != OnDevice.ObjectSize ||
      OnHost.ObjectAlignment != OnDevice.ObjectAlignment)
    return formatv("captures {0} bytes aligned to {1} on the host, but {2} "
                   "aligned to {3} on the device",
                   OnHost.ObjectSize, OnHost.ObjectAlignment,
                   OnDevice.ObjectSize, OnDevice.ObjectAlignment);
  if (Device->Layout != Host.Layout)
    return "captures other things in the device pass, or has them in another "
           "order";
  return "";
}

Error scythe::checkReportsAgree(const KernelReport &Host,
                                const KernelReport &Device) {
  StringMap<const KernelDescription *> BySymbol;
  for (const KernelDescription &Kernel : Device)
    BySymbol[Kernel.Symbol] = &Kernel;

  for (const KernelDescription &Kernel : Host) {
    std::string Difference =
        findDifference(Kernel, BySymbol.lookup(Kernel.Symbol));
    if (!Difference.empty())
      return createStringError(
          Kernel.Location + ": kernel '" + Kernel.Properties.DisplayName +
          "' " + Difference +
          "; move kernels, their captures and the lambdas before them out of "
          "conditions on __SYCL_DEVICE_ONLY__ and other device macros");
  }
  return Error::success();
}
