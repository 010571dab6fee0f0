//===- Manifest.cpp - What an object says of its bitcode ------------------===//

#include "Manifest.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace scythe;

Expected<std::string> scythe::writeManifest(ArrayRef<DeviceCode> Targets) {
  json::Array Served;
  for (const DeviceCode &Code : Targets) {
    for (const std::string &Option : Code.BackendOptions)
      if (!json::isUTF8(Option))
        return createStringError("the option '" + json::fixUTF8(Option) +
                                 "' for " + Code.Dev->Name +
                                 " is not UTF-8, so no object can store it; "
                                 "give it to the link alone");
    Served.push_back(json::Object{{"name", StringRef(Code.Dev->Name)},
                                  {"record", StringRef(Code.Dev->Definition)},
                                  {"backend-options", Code.BackendOptions}});
  }
  const DeviceCode &Code = Targets.front();
  return formatv("{0}", json::Value(json::Object{
                            {"targets", std::move(Served)},
                            {"source", json::fixUTF8(Code.Source)},
                            {"opt-level", Code.OptLevel},
                            {"split", splitModeName(Code.Split)},
                            {"code-object-version", Code.CodeObjectVersion},
                            {"silencers", Code.Silencers},
                            {"arch-specific", Code.IsArchSpecific},
                            {"kernels", Code.Kernels},
                            {"exports", Code.Exports},
                            {"aliases", aliasesToJSON(Code.Aliases)}}))
      .str();
}

namespace scythe {

static bool fromJSON(const json::Value &Value, Manifest::Target &Target,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("name", Target.Name) &&
         Fields.map("record", Target.Definition) &&
         Fields.map("backend-options", Target.BackendOptions);
}

/// The link stage takes both names apart.
static bool hasLinkableNames(const KernelDescription &Kernel) {
  return StringRef(Kernel.Descriptor).starts_with(DescriptorPrefix) &&
         StringRef(Kernel.Symbol).starts_with("_ZTS") &&
         StringRef(Kernel.Symbol).ends_with("E");
}

static bool fromJSON(const json::Value &Value, Manifest &Read,
                     json::Path Path) {
  DeviceCode &Code = Read.Common;
  json::ObjectMapper Fields(Value, Path);
  std::string Split;
  if (!Fields || !Fields.map("source", Code.Source) ||
      !Fields.map("opt-level", Code.OptLevel) || !Fields.map("split", Split) ||
      !Fields.map("kernels", Code.Kernels) ||
      !Fields.map("exports", Code.Exports))
    return false;
  std::optional<SplitMode> Mode = parseSplitMode(Split);
  if (!Mode || Code.OptLevel > 3 || !all_of(Code.Kernels, hasLinkableNames)) {
    Path.report("an impossible value");
    return false;
  }
  Code.Split = *Mode;
  return Fields.mapOptional("targets", Read.Targets) &&
         Fields.mapOptional("backend-options", Code.BackendOptions) &&
         Fields.mapOptional("code-object-version", Code.CodeObjectVersion) &&
         Fields.mapOptional("silencers", Code.Silencers) &&
         Fields.mapOptional("arch-specific", Code.IsArchSpecific) &&
         Fields.mapOptional("aliases", Code.Aliases);
}

} // namespace scythe

Expected<Manifest> scythe::readManifest(StringRef Text) {
  return json::parse<Manifest>(Text);
}
