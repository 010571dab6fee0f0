//===- Targets.cpp - From flags to records of the device table ------------===//

#include "Targets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

#include <set>

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

namespace {

/// One entry of -fsycl-targets: a device, or a family whose archs come later.
struct Selection {
  const Family *TargetFamily = nullptr;
  const Device *Dev = nullptr;

  bool covers(const Device &Other) const {
    return Dev ? Dev == &Other : TargetFamily == &Other.family();
  }
};

class Resolver {
public:
  Resolver(const ArgList &Args, Options &Opts) : Args(Args), Opts(Opts) {}
  Error run();

private:
  void fail(const Twine &Message) { Problems.insert(Message.str()); }
  std::optional<Selection> select(StringRef Name, StringRef Flag);
  void readTargetList(const Arg &List);
  void addArchs(StringRef List, const Selection &For);
  void readBackendArgument(const Arg &A);
  void addDefaults();
  void applyBackendOptions();

  const ArgList &Args;
  Options &Opts;
  std::vector<Selection> Listed;
  /// Ordered as the table is.
  std::set<const Device *> Devices;
  /// One that selects no family is for the only target.
  std::vector<std::pair<Selection, std::string>> BackendOptions;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Problems;
};

} // namespace

/// "; did you mean 'X'?" for the nearest of \p Names, if one is near.
static std::string suggest(StringRef Typed, ArrayRef<StringRef> Names) {
  auto Distance = [&](StringRef Name) {
    return Typed.edit_distance_insensitive(Name);
  };
  StringRef Best = *min_element(Names, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
  constexpr unsigned MaxTypos = 2;
  return Distance(Best) <= MaxTypos ? ("; did you mean '" + Best + "'?").str()
                                    : "";
}

static std::string explainUnknownTarget(StringRef Name) {
  if (const Device *Dev = findDeviceByArch(Name))
    return "; did you mean '" + std::string(Dev->Name) + "'?";
  SmallVector<StringRef> Names;
  SmallVector<StringRef> Examples;
  for (const Device &Dev : DeviceTable) {
    Names.push_back(Dev.Name);
    if (Dev.Arch == Dev.family().ExampleArch)
      Examples.push_back(Dev.Name);
  }
  for (const Family &F : FamilyTable)
    append_range(Names, split(F.Spellings, ' '));
  std::string Suggestion = suggest(Name, Names);
  return Suggestion.empty() ? "; use targets such as " + join(Examples, ", ")
                            : Suggestion;
}

static std::string explainUnknownArch(StringRef Arch, const Family *Among) {
  SmallVector<StringRef> Archs;
  for (const Device &Dev : DeviceTable)
    if (!Dev.Arch.empty() &&
        (!Among || !Among->hasArchs() || &Dev.family() == Among))
      Archs.push_back(Dev.Arch);
  return suggest(Arch, Archs) + "\nnote: --offload-arch= takes " +
         join(Archs, ", ");
}

std::optional<Selection> Resolver::select(StringRef Name, StringRef Flag) {
  if (const Device *Dev = findDeviceByName(Name))
    return Selection{&Dev->family(), Dev};
  for (const Family &F : FamilyTable)
    if (is_contained(split(F.Spellings, ' '), Name))
      return Selection{&F, F.hasArchs() ? nullptr : findDeviceByName(F.name())};
  fail("SYCL target is invalid: '" + Name + "' in " + Flag +
       explainUnknownTarget(Name));
  return std::nullopt;
}

void Resolver::readTargetList(const Arg &List) {
  if (List.getValues().empty())
    fail("-fsycl-targets= names no target; leave it out for the default ones");
  for (StringRef Name : List.getValues()) {
    if (std::optional<Selection> S = select(Name.trim(), "-fsycl-targets")) {
      Listed.push_back(*S);
      if (S->Dev)
        Devices.insert(S->Dev);
    }
  }
}

void Resolver::addArchs(StringRef List, const Selection &For) {
  for (StringRef Arch : split(List, ',')) {
    const Device *Dev = findDeviceByArch(Arch);
    if (!Dev) {
      const Family *Among =
          Listed.size() == 1 ? Listed[0].TargetFamily : For.TargetFamily;
      fail("unknown arch '" + Arch + "' in --offload-arch" +
           explainUnknownArch(Arch, Among));
      continue;
    }
    const Family &F = Dev->family();
    auto IsOfFamily = [&](const Selection &S) { return S.TargetFamily == &F; };
    if (Arch != StringRef(Dev->Arch))
      fail("target features are not supported in '" + Arch +
           "'; --offload-arch=" + Dev->Arch + " runs in every mode");
    else if (For.TargetFamily && !IsOfFamily(For))
      fail("'" + Arch + "' is not an arch of " + For.TargetFamily->name() +
           "; pass it with -Xsycl-target-backend=" + F.name());
    else if (Args.hasArg(OPT_targets_EQ) && none_of(Listed, IsOfFamily))
      fail("'" + Arch + "' is an arch of " + F.name() +
           ", which is not a target; add that to -fsycl-targets=");
    else
      Devices.insert(Dev);
  }
}

void Resolver::readBackendArgument(const Arg &A) {
  Selection For;
  if (A.getNumValues() == 2) {
    std::optional<Selection> Named =
        select(A.getValue(0), "-Xsycl-target-backend");
    if (!Named)
      return;
    For = *Named;
  }

  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  StringRef Text = A.getValues().back();
  if (A.getOption().matches(OPT_backend_option_EQ))
    Words.push_back(A.getValues().back());
  else
    cl::TokenizeGNUCommandLine(
        (A.getOption().matches(OPT_Xs_joined) ? "-" : "") + Text.str(), Saver,
        Words);
  for (StringRef Word : Words) {
    if (Word.consume_front("--offload-arch=") ||
        Word.consume_front("--cuda-gpu-arch="))
      addArchs(Word, For);
    else
      BackendOptions.emplace_back(For, Word);
  }
}

void Resolver::addDefaults() {
  Opts.TargetsAreExplicit = !Listed.empty() || !Devices.empty();
  if (!Opts.TargetsAreExplicit)
    for (const Family &F : FamilyTable)
      if (F.IsDefault)
        Devices.insert(findDeviceByName(F.name()));

  for (const Selection &S : Listed) {
    if (any_of(Devices, [&](const Device *Dev) { return S.covers(*Dev); }))
      continue;
    const Family &F = *S.TargetFamily;
    if (const Device *Default = findDeviceByArch(F.DefaultArch))
      Devices.insert(Default);
    else
      fail("target " + Twine(F.name()) + " needs an arch; add --offload-arch=" +
           F.ExampleArch + " or the like");
  }
}

void Resolver::applyBackendOptions() {
  for (const auto &[For, Option] : BackendOptions) {
    const Family &First = Opts.Targets.front().Dev->family();
    Selection Meant = For.TargetFamily ? For : Selection{&First};
    bool Used = false;
    for (TargetRequest &Target : Opts.Targets) {
      if (Meant.covers(*Target.Dev)) {
        Target.BackendOptions.push_back(Option);
        Used = true;
      } else if (!For.TargetFamily && Opts.TargetsAreExplicit) {
        fail("-Xsycl-target-backend '" + Option +
             "' could be for more than one target; name one, as in "
             "-Xsycl-target-backend=" +
             First.name());
      }
    }
    if (!Used)
      Opts.Warnings.push_back("-Xsycl-target-backend '" + Option +
                              "' is unused: it is for a target that "
                              "-fsycl-targets= does not name");
  }
}

Error Resolver::run() {
  if (const Arg *List = Args.getLastArg(OPT_targets_EQ))
    readTargetList(*List);
  // Each stage would only repeat the faults of the one before.
  if (Problems.empty()) {
    for (const Arg *A : Args.filtered(OPT_offload_arch_EQ))
      addArchs(A->getValue(), Selection());
    for (const Arg *A : Args.filtered(OPT_Backend_Group))
      readBackendArgument(*A);
  }
  if (Problems.empty())
    addDefaults();
  if (Problems.empty()) {
    for (const Device *Dev : Devices) {
      Opts.Targets.push_back({Dev, {}});
      if (Error E = checkToolkit(*Dev, Opts.Tools))
        fail(toString(std::move(E)));
    }
    applyBackendOptions();
  }

  Error Result = Error::success();
  for (const std::string &Problem : Problems)
    Result = joinErrors(std::move(Result), createStringError(Problem));
  return Result;
}

Error scythe::resolveTargets(const ArgList &Args, Options &Opts) {
  return Resolver(Args, Opts).run();
}
