//===- Targets.cpp - From flags to records of the device table ------------===//

#include "Targets.h"
#include "TargetNames.h"

#include "scythe/Format/Limits.h"
#include "scythe/Support/ResponseFiles.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

#include <set>

using namespace llvm;
using namespace llvm::opt;
using namespace scythe;

namespace {

/// One entry of -fsycl-targets: a device, or a family whose archs come later.
/// With neither, it stands for the only target.
struct Selection {
  const Family *TargetFamily = nullptr;
  const Device *Dev = nullptr;

  bool covers(const Device &Other) const {
    if (!Dev)
      return TargetFamily == &Other.family();
    return Dev == &Other ||
           StringRef(Dev->Name) == StringRef(Other.Name).split(':').first;
  }
};

/// Options for some targets' front or back end.
struct Forwarded {
  const Arg *From;
  Selection For;
  std::vector<std::string> TargetRequest::*To;
  std::string Option;
};

class Resolver {
public:
  Resolver(const ArgList &Args, Options &Opts)
      : Args(Args), Opts(Opts), Catalog(*Opts.Catalog) {}
  Error run();

private:
  void fail(const Twine &Message) { Problems.insert(Message.str()); }
  void warn(const Twine &Message) {
    Opts.TargetWarnings.push_back(Message.str());
  }
  bool checkLength(StringRef List, StringRef Flag);
  bool isListed(const Family &F) const;
  const Device *applyFeatures(const Device &Dev, StringRef ID);
  std::optional<Selection> select(StringRef Name, StringRef Flag);

  void readTargetList(const Arg &List);
  void addArch(StringRef ID, const Selection &For);
  void addArchs(StringRef List, const Selection &For);
  void addNativeArchs(const Selection &For);
  void addIntelDevices(StringRef List, const Selection &For);
  void addProcessor(StringRef ID);
  void readForwardingArgument(const Arg &A);
  void readBackendWords(ArrayRef<const char *> Words, const Arg &From,
                        const Selection &For);
  void addDefaults();
  void checkDevice(const Device &Dev);
  void forwardOptions();

  const ArgList &Args;
  Options &Opts;
  DeviceCatalog &Catalog;
  std::vector<Selection> Listed;
  SetVector<const Device *> Devices;
  /// Those that an arch was named for.
  SmallPtrSet<const Family *, 4> HasArch;
  std::vector<Forwarded> ToForward;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Problems;
};

} // namespace

static SmallVector<const char *> splitWords(const Twine &Text,
                                            StringSaver &Saver) {
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text.str(), Saver, Words);
  return Words;
}

bool Resolver::checkLength(StringRef List, StringRef Flag) {
  bool Fits = List.size() <= format::MaxTargetListBytes;
  if (!Fits)
    fail("the list in " + Flag + " is longer than " +
         Twine(format::MaxTargetListBytes) + " bytes; name each target once");
  return Fits;
}

bool Resolver::isListed(const Family &F) const {
  return any_of(Listed,
                [&](const Selection &S) { return S.TargetFamily == &F; });
}

/// Null after a mistake in \p ID.
const Device *Resolver::applyFeatures(const Device &Dev, StringRef ID) {
  if (!ID.contains(':'))
    return &Dev;
  Expected<const Device *> Record =
      Catalog.withFeatures(Dev, ID.split(':').second);
  if (Record)
    return *Record;
  fail(toString(Record.takeError()));
  return nullptr;
}

std::optional<Selection> Resolver::select(StringRef Name, StringRef Flag) {
  for (const Family &F : FamilyTable)
    if (is_contained(wordsOf(F.Spellings), Name))
      return Selection{&F, F.hasArchs() ? nullptr
                                        : Catalog.findByName(F.DefaultDevice)};
  const Device *Dev = Catalog.findByName(Name.split(':').first);
  if (!Dev)
    fail("SYCL target is invalid: '" + Name + "' in " + Flag +
         explainUnknownTarget(Catalog, Name));
  else if (const Device *Record = applyFeatures(*Dev, Name))
    return Selection{&Record->family(), Record};
  return std::nullopt;
}

void Resolver::readTargetList(const Arg &List) {
  if (List.getValues().empty())
    fail("-fsycl-targets= names no target; leave it out for the default ones");
  if (!checkLength(join(to_vector_of<StringRef>(List.getValues()), ","),
                   "-fsycl-targets"))
    return;
  std::set<StringRef> Seen;
  for (StringRef Name : List.getValues()) {
    if (!Seen.insert(Name.trim()).second)
      warn("'" + Name + "' is in -fsycl-targets twice");
    if (std::optional<Selection> S = select(Name.trim(), "-fsycl-targets")) {
      Listed.push_back(*S);
      if (S->Dev)
        Devices.insert(S->Dev);
    }
  }
}

void Resolver::addArch(StringRef ID, const Selection &For) {
  StringRef Arch = ID.split(':').first;
  const Device *Dev = Catalog.findByArch(Arch);
  if (!Dev) {
    const Family *Among =
        Listed.size() == 1 ? Listed[0].TargetFamily : For.TargetFamily;
    return fail("unknown arch '" + Arch + "' in --offload-arch" +
                explainUnknownArch(Catalog, Arch, Among));
  }
  const Family &F = Dev->family();
  if (For.TargetFamily && For.TargetFamily != &F)
    return fail("'" + ID + "' is not an arch of " + For.TargetFamily->name() +
                "; pass it with -Xsycl-target-backend=" + F.name());
  if (!Listed.empty() && !isListed(F))
    return fail("'" + ID + "' is an arch of " + F.name() +
                ", which is not a target; add that to -fsycl-targets=");
  if (const Device *Record = applyFeatures(*Dev, ID))
    Devices.insert(Record);
  HasArch.insert(&F);
}

void Resolver::addArchs(StringRef List, const Selection &For) {
  if (!checkLength(List, "--offload-arch"))
    return;
  for (StringRef ID : split(List, ','))
    ID == "native" ? addNativeArchs(For) : addArch(ID, For);
}

void Resolver::addNativeArchs(const Selection &For) {
  Expected<std::vector<std::string>> Archs =
      findNativeArchs(Args.getLastArgValue(OPT_arch_tool_EQ));
  std::string Why = "this machine has no GPU for the targets";
  if (!Archs) {
    Why = toString(Archs.takeError());
  } else {
    // Another vendor's GPU is no mistake.
    erase_if(*Archs, [&](StringRef Arch) {
      const Device *Dev = Catalog.findByArch(Arch.split(':').first);
      return Dev &&
             (For.TargetFamily ? For.TargetFamily != &Dev->family()
                               : !Listed.empty() && !isListed(Dev->family()));
    });
    for (const std::string &Arch : *Archs)
      addArch(Arch, For);
    if (!Archs->empty())
      return;
  }
  fail("--offload-arch=native finds no GPU: " + Why +
       "; name the arch instead");
}

/// ocloc has more names than the table, and the family's own record serves all.
void Resolver::addIntelDevices(StringRef List, const Selection &For) {
  if (!checkLength(List, "-device"))
    return;
  for (StringRef Name : split(List, ',')) {
    if (!Catalog.findByArch(Name)) {
      warn("unknown Intel GPU '" + Name +
           "' after -device; building SPIR-V for any of them");
      Name = "*";
    }
    addArch(Name, For);
  }
}

/// -mcpu=, which means nothing unless its triple is named.
void Resolver::addProcessor(StringRef ID) {
  for (const Selection &S : Listed)
    if (!S.Dev &&
        ID.starts_with(
            StringRef(S.TargetFamily->ExampleArch).take_until(isDigit)))
      addArch(ID, S);
}

void Resolver::readBackendWords(ArrayRef<const char *> Words, const Arg &From,
                                const Selection &For) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    bool HasValue = !Words.empty();
    if (Word.consume_front("--offload-arch=") ||
        Word.consume_front("--cuda-gpu-arch="))
      addArchs(Word, For);
    else if (Word.consume_front("-mcpu="))
      addProcessor(Word);
    // These are ocloc's, whose work the OpenCL driver does.
    else if (Word == "-device" && HasValue)
      addIntelDevices(Words.consume_front(), For);
    else if (Word == "-options" && HasValue)
      readBackendWords(splitWords(Words.consume_front(), Saver), From, For);
    else if ((Word == "-internal_options" || Word == "-revision_id") &&
             HasValue)
      Words.consume_front();
    else
      ToForward.push_back(
          {&From, For, &TargetRequest::BackendOptions, Word.str()});
  }
}

void Resolver::readForwardingArgument(const Arg &A) {
  Selection For;
  if (A.getNumValues() == 2) {
    std::optional<Selection> Named =
        select(A.getValue(0), A.getSpelling().rtrim('='));
    if (!Named)
      return;
    For = *Named;
  }

  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words =
      splitWords(Twine(A.getOption().matches(OPT_Xs_joined) ? "-" : "") +
                     A.getValues().back(),
                 Saver);
  if (A.getOption().matches(OPT_Backend_Group)) {
    // Neither ptxas nor an OpenCL driver would read them.
    if (Error E = expandResponseFiles(Words, {}, Storage))
      return fail(toString(std::move(E)));
    return readBackendWords(Words, A, For);
  }
  for (StringRef Word : Words)
    ToForward.push_back({&A, For, &TargetRequest::FrontendOptions, Word.str()});
}

void Resolver::addDefaults() {
  Opts.Link.TargetsAreExact = !Listed.empty() || !Devices.empty();
  if (!Opts.Link.TargetsAreExact)
    for (const Family &F : FamilyTable)
      if (F.IsDefault)
        Devices.insert(Catalog.findByName(F.DefaultDevice));

  for (const Selection &S : Listed) {
    const Family &F = *S.TargetFamily;
    if (S.Dev || HasArch.contains(&F))
      continue;
    if (const Device *Default = Catalog.findByName(F.DefaultDevice))
      Devices.insert(Default);
    else if (none_of(Devices, [&](const Device *D) { return S.covers(*D); }))
      fail("target " + Twine(F.name()) + " needs an arch; add --offload-arch=" +
           F.ExampleArch + " or the like");
  }
}

void Resolver::checkDevice(const Device &Dev) {
  BuildSettings Settings;
  Settings.Dev = &Dev;
  Settings.CodeObjectVersion = Opts.Link.CodeObjectVersion;
  Settings.Tools = Opts.Link.Tools;
  if (const Arg *Wave = Args.getLastArg(OPT_wave64, OPT_no_wave64))
    Settings.WantsWave64 = Wave->getOption().matches(OPT_wave64);
  if (Error E = checkSettings(Settings))
    fail(toString(std::move(E)));

  auto RunsOnHost = [](const Device *D) { return D->family().RunsOnHost; };
  if (RunsOnHost(&Dev) && count_if(Devices, RunsOnHost) > 1)
    fail("several targets run on the host's CPU; keep one");
}

void Resolver::forwardOptions() {
  std::vector<TargetRequest> &Targets = Opts.Link.Targets;
  const Family &First = Targets.front().Dev->family();
  for (const auto &[From, For, To, Option] : ToForward) {
    StringRef Flag = From->getOption().matches(OPT_Backend_Group)
                         ? "-Xsycl-target-backend"
                         : From->getSpelling().rtrim('=');
    Selection Meant = For.TargetFamily ? For : Selection{&First};
    bool Used = false;
    for (TargetRequest &Target : Targets) {
      if (Meant.covers(*Target.Dev)) {
        (Target.*To).push_back(Option);
        Used = true;
      } else if (!For.TargetFamily && Opts.Link.TargetsAreExact) {
        fail(Flag + " '" + Option +
             "' could be for more than one target; name one, as in " + Flag +
             "=" + First.name());
      }
    }
    if (!Used)
      warn(
          Flag + " '" + Option +
          "' is unused: it is for a target that -fsycl-targets= does not name");
  }

  bool IsPrecise = Args.hasFlag(OPT_precise_div, OPT_no_precise_div, false) ||
                   Args.hasFlag(OPT_precise_sqrt, OPT_no_precise_sqrt, false);
  for (TargetRequest &Target : Targets) {
    const Family &F = Target.Dev->family();
    append_range(Target.FrontendOptions,
                 Args.getAllArgValues(OPT_Xarch_device));
    if (IsPrecise && !F.PreciseMathOption.empty())
      Target.BackendOptions.emplace_back(F.PreciseMathOption);
    for (const Arg *A : Args.filtered(OPT_backend_option_EQ))
      if (A->getValue(0) == Target.Dev->Name)
        Target.BackendOptions.emplace_back(A->getValue(1));
  }
}

Error Resolver::run() {
  if (const Arg *List = Args.getLastArg(OPT_targets_EQ))
    readTargetList(*List);
  // Each stage would only repeat the faults of the one before.
  if (Problems.empty()) {
    for (const Arg *A : Args.filtered(OPT_offload_arch_EQ))
      addArchs(A->getValue(), Selection());
    for (const Arg *A : Args.filtered(OPT_mcpu_gfx))
      addProcessor("gfx" + std::string(A->getValue()));
    for (const Arg *A : Args.filtered(OPT_Backend_Group, OPT_Frontend_Group))
      readForwardingArgument(*A);
    for (const Arg *A : Args.filtered(OPT_Xptxas))
      ToForward.push_back({A, *select("nvptx64", A->getSpelling()),
                           &TargetRequest::BackendOptions, A->getValue()});
  }
  if (Problems.empty())
    addDefaults();
  if (Problems.empty()) {
    for (const Device *Dev : Devices) {
      checkDevice(*Dev);
      Opts.Link.Targets.push_back({Dev, {}});
    }
    sort(Opts.Link.Targets,
         [&](const TargetRequest &A, const TargetRequest &B) {
           return Catalog.comesBefore(*A.Dev, *B.Dev);
         });
    forwardOptions();
  }

  Error Result = Error::success();
  for (const std::string &Problem : Problems)
    Result = joinErrors(std::move(Result), createStringError(Problem));
  return Result;
}

Error scythe::resolveTargets(const ArgList &Args, Options &Opts) {
  return Resolver(Args, Opts).run();
}
