//===- PrintDeviceTable.cpp - --print-sycl-targets ------------------------===//

#include "scythe/Support/Table.h"
#include "scythe/Target/DeviceCatalog.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace scythe;

static std::string listAspects(const Device &Dev, AspectSet Omitted) {
  SmallVector<StringRef> Names;
  for (Aspect A : aspectsIn(Dev.Aspects & ~Omitted))
    Names.push_back(aspectName(A));
  if (Dev.MayHaveOtherAspects)
    Names.push_back("...");
  return join(Names, " ");
}

static std::string listRemarks(const Device &Dev) {
  SmallVector<std::string> Parts;
  auto Add = [&](StringRef Label, StringRef Words) {
    if (!Words.empty())
      Parts.push_back((Label + " " + Words).str());
  };
  Add("also", Dev.Aliases);
  Add("features", Dev.OptionalFeatures);
  Add("runs on", Dev.Covers);
  Add("derived from", Dev.ELFMachine ? Dev.Processor : "");
  Add("from", Dev.Definition.empty() ? "" : "the configuration file");
  return join(Parts, "; ");
}

void scythe::printDeviceTable(raw_ostream &OS, const DeviceCatalog &Catalog) {
  ListSeparator Gap("\n");
  for (const Family &F : FamilyTable) {
    auto Members = make_filter_range(Catalog.devices(), [&](const Device *Dev) {
      return &Dev->family() == &F;
    });
    AspectSet Shared = AllAspects;
    for (const Device *Dev : Members)
      Shared &= Dev->Aspects;

    OS << Gap << "### " << F.name() << "\n\nAlso spelt "
       << join(drop_begin(wordsOf(F.Spellings)), ", ") << ".\n";
    if (Shared)
      OS << "Each has " << join(map_range(aspectsIn(Shared), aspectName), ", ")
         << ".\n";
    OS << '\n';

    Table Rows = {{"Target", "Arch", "Sub-groups", "Work-group", "Local KiB",
                   "More aspects", "Remarks"}};
    for (const Device *Dev : Members)
      Rows.push_back({std::string(Dev->Name), std::string(Dev->Arch),
                      listSizes(Dev->SubGroupSizes),
                      utostr(Dev->MaxWorkGroupSize),
                      Dev->LocalMemoryKiB ? utostr(Dev->LocalMemoryKiB) : "",
                      listAspects(*Dev, Shared), listRemarks(*Dev)});
    printTable(OS, Rows);
  }
}
