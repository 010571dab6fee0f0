//===- Manifest.cpp - What an object says of its bitcode ------------------===//

#include "Manifest.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace scythe;

std::string scythe::writeManifest(ArrayRef<DeviceCode> Targets) {
  json::Array Served;
  for (const DeviceCode &Code : Targets)
    Served.push_back(json::Object{{"name", StringRef(Code.Dev->Name)},
                                  {"record", StringRef(Code.Dev->Definition)},
                                  {"backend-options", Code.BackendOptions}});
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
                            {"aliases", aliasesToJSON(Code.Aliases)}}));
}

namespace scythe {

static bool fromJSON(const json::Value &Value, Manifest::Target &Target,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("name", Target.Name) &&
         Fields.map("record", Target.Definition) &&
         Fields.map("backend-options", Target.BackendOptions);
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
  Code.Split = parseSplitMode(Split).value_or(SplitMode::PerSource);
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
