//===- CommandTrace.cpp - One time trace for all jobs ---------------------===//

#include "CommandTrace.h"

#include "scythe/Driver/Tools.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/TemporaryFiles.h"
#include "clang/Driver/Action.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <chrono>

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

using Part = CommandTrace::Part;

static constexpr StringLiteral TraceFlag = "-ftime-trace=";
/// In microseconds, as Clang's.
static constexpr StringLiteral DefaultGranularity = "500";

/// Empty unless the command links. It is not the name that Clang gives to the
/// trace of an object, since app.o and app often share a folder.
static std::string findTraceOfLink(const Compilation &Host,
                                   const opt::Arg &Request) {
  auto Link = find_if(Host.getJobs(), [](const Command &Cmd) {
    return Cmd.getSource().getKind() == Action::LinkJobClass;
  });
  if (Link == Host.getJobs().end())
    return "";
  std::string Beside = Link->getOutputFilenames()[0] + ".trace.json";
  if (Request.getNumValues() == 0)
    return Beside;
  SmallString<128> Path(Request.getValue());
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, sys::path::filename(Beside));
  return std::string(Path);
}

/// Where Clang would write each of its jobs' traces, by Job::Unit.
static std::vector<std::string> findTracesOfFiles(const Compilation &Host) {
  std::vector<std::string> Paths;
  for (const Command &Cmd : Host.getJobs()) {
    // An assembler goes with the compiler before it.
    Paths.push_back(Paths.empty() ? "" : Paths.back());
    for (StringRef Arg : Cmd.getArguments())
      if (Arg.consume_front(TraceFlag))
        Paths.back() = Arg;
  }
  return Paths;
}

static StringRef toolOf(const Job &J) {
  return J.Argv.size() > 1 ? StringRef(J.Argv[1]) : "";
}

static std::string titleOf(const Job &J) {
  if (StringRef Tool = toolOf(J); isOwnJob(Tool))
    return Tool.ltrim('-').str();
  if (toolOf(J) != "-cc1")
    return sys::path::filename(J.Argv[0]).str();
  if (!J.Purpose.empty())
    return J.Purpose;
  return "compile '" + J.Inputs[0] + "' for the " +
         (is_contained(J.Argv, "-fsycl-is-device") ? "device" : "host");
}

/// Returns the path of the job's trace, or "" if it cannot write one.
static std::string requestTrace(const Compilation &Host, Job &J) {
  bool IsCompiler = toolOf(J) == "-cc1";
  if (!IsCompiler && !isOwnJob(toolOf(J)))
    return "";
  std::string Path = temporaryPath("trace", ".json");
  std::string Granularity =
      Host.getArgs()
          .getLastArgValue(clang::options::OPT_ftime_trace_granularity_EQ,
                           DefaultGranularity)
          .str();
  if (!IsCompiler) {
    J.Argv.insert(
        J.Argv.begin() + 2,
        {"--time-trace=" + Path, "--time-trace-granularity=" + Granularity});
    return Path;
  }
  erase_if(J.Argv, [](StringRef Arg) { return Arg.starts_with(TraceFlag); });
  // Every pass has one, after the options that are not Clang's.
  J.Argv.insert(
      find(J.Argv, "-triple"),
      {TraceFlag.str() + Path, "-ftime-trace-granularity=" + Granularity});
  return Path;
}

CommandTrace::CommandTrace(const Compilation &Host, Plan &Jobs) {
  const opt::Arg *Request = Host.getArgs().getLastArg(
      clang::options::OPT_ftime_trace, clang::options::OPT_ftime_trace_EQ);
  if (!Request)
    return;
  std::string OfLink = findTraceOfLink(Host, *Request);
  std::vector<std::string> OfFiles = findTracesOfFiles(Host);
  for (Job &J : Jobs) {
    const std::string &Path = OfLink.empty() ? OfFiles[J.Unit] : OfLink;
    if (!Path.empty())
      Traces[Path].push_back(
          &(Parts[&J] = {titleOf(J), requestTrace(Host, J)}));
  }
}

namespace {

class TimingRunner final : public JobRunner {
public:
  TimingRunner(std::unique_ptr<JobRunner> Runner,
               std::map<const Job *, Part> &Parts)
      : Runner(std::move(Runner)), Parts(Parts) {}

  void start(const Job &J) override {
    Parts[&J].Start = now();
    Runner->start(J);
  }
  std::optional<JobResult> collect(const Job &J) override {
    Parts[&J].End = now();
    return Runner->collect(J);
  }
  void wait(bool Briefly) override { Runner->wait(Briefly); }
  bool hasContents(StringRef Path) override {
    return Runner->hasContents(Path);
  }
  void discard(StringRef Path) override { Runner->discard(Path); }
  void keep(StringRef Path) override { Runner->keep(Path); }

private:
  /// The clock of a trace's "beginningOfTime".
  static int64_t now() {
    return std::chrono::system_clock::now().time_since_epoch() /
           std::chrono::microseconds(1);
  }

  std::unique_ptr<JobRunner> Runner;
  std::map<const Job *, Part> &Parts;
};

} // namespace

std::unique_ptr<JobRunner>
CommandTrace::watch(std::unique_ptr<JobRunner> Runner) {
  if (Parts.empty())
    return Runner;
  return std::make_unique<TimingRunner>(std::move(Runner), Parts);
}

static void writeOutline(json::OStream &OS, const Part &P, int64_t Process,
                         int64_t Origin) {
  std::string Title = json::fixUTF8(P.Title);
  auto Describe = [&](StringRef What, json::Object Args) {
    OS.value(json::Object{{"ph", "M"},
                          {"pid", Process},
                          {"tid", 0},
                          {"name", What},
                          {"args", std::move(Args)}});
  };
  Describe("process_name", json::Object{{"name", Title}});
  Describe("process_sort_index", json::Object{{"sort_index", Process}});
  Describe("thread_name", json::Object{{"name", "job"}});
  OS.value(json::Object{{"ph", "X"},
                        {"pid", Process},
                        {"tid", 0},
                        {"name", Title},
                        {"ts", P.Start - Origin},
                        {"dur", P.End - P.Start}});
}

/// A job that had nothing to do may have left its trace empty.
static void copyEvents(json::OStream &OS, const Part &P, int64_t Process,
                       int64_t Origin) {
  std::optional<json::Value> Trace = expectedToOptional(
      json::parse(expectedToOptional(readFile(P.Path)).value_or("")));
  json::Object *Fields = Trace ? Trace->getAsObject() : nullptr;
  json::Array *Events = Fields ? Fields->getArray("traceEvents") : nullptr;
  if (!Events)
    return;
  int64_t Delay =
      Fields->getInteger("beginningOfTime").value_or(P.Start) - Origin;
  for (json::Value &Each : *Events) {
    json::Object *Event = Each.getAsObject();
    if (!Event || Event->getString("name") == "process_name")
      continue;
    (*Event)["pid"] = Process;
    (*Event)["ts"] = Event->getInteger("ts").value_or(0) + Delay;
    OS.value(Each);
  }
}

static std::string joinParts(std::vector<const Part *> Parts) {
  erase_if(Parts, [](const Part *P) { return P->Start == 0; });
  int64_t Origin = INT64_MAX;
  for (const Part *P : Parts)
    Origin = std::min(Origin, P->Start);

  std::string Text;
  raw_string_ostream Stream(Text);
  json::OStream OS(Stream);
  OS.object([&] {
    OS.attributeArray("traceEvents", [&] {
      int64_t Process = 0;
      for (const Part *P : Parts) {
        writeOutline(OS, *P, ++Process, Origin);
        copyEvents(OS, *P, Process, Origin);
      }
    });
    OS.attribute("beginningOfTime", Origin);
  });
  return Text;
}

Error CommandTrace::write() const {
  for (const auto &[Path, OfTrace] : Traces)
    if (Error E = writeFile(Path, joinParts(OfTrace)))
      return createStringError(
          "cannot write the time trace: " + toString(std::move(E)) +
          "; name another place with -ftime-trace=");
  return Error::success();
}
