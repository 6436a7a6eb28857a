// One build: brings targets up to date, or finds out what that would take.
#pragma once

#include <span>

#include "engine/cache/result_store.h"
#include "engine/files/file_tree.h"
#include "engine/graph/rule.h"
#include "engine/running/diagnose.h"

namespace difbuild {

enum class Mode : std::uint8_t {
    build,
    check,      // Runs what a build would, in memory, and reports on what is up to date too.
    in_memory,  // As a build, but the outputs stay in the FileTree.
    plan,       // Runs only the `scan` stages, in memory.
};

// The cause given for every stage of a target that has no record.
inline constexpr const char* never_built = "not built before";

struct StageEvent {
    enum class Status : std::uint8_t { ran, cached, failed, would_run, may_run };
    const Target& target;
    const StageRule& stage;
    std::string source;  // Empty for a stage of the target.
    std::string item;    // "LIST:INDEX", for a stage of an item.
    Status status = Status::ran;
    std::int64_t start_ns = 0;
    std::int64_t end_ns = 0;
    std::vector<std::string> causes;  // In a plan, and with BuildSettings::explain.
};

struct OutputEvent {
    enum class Status : std::uint8_t { written, unchanged, removed, would_write };
    const Target* target = nullptr;
    std::string path;
    Status status = Status::written;
    std::string cause;  // In a plan, if the file itself is why.
};

// How the build of one target ended.
struct Outcome {
    enum class Status : std::uint8_t {
        skipped,  // Not asked for, or the build was cancelled.
        fresh,    // Its Summary showed it to be up to date, so no stage was looked at.
        built,    // It was taken through its stages, though it may be that none had to run.
        failed,
        unknown,  // It depends on a stage that this mode does not run.
    };
    Status status = Status::skipped;
    // With BuildSettings::list_dependencies: what it consumes, and all its problems, old ones too.
    std::vector<Dependency> dependencies;
    std::vector<Diagnostic> diagnostics;
    // The files of its `many` outputs. If it failed or was not run, those of the last build.
    std::vector<std::string> members;
};

// Is told of a build as it goes. It is called from any thread, one call at a time.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void build_started(std::size_t /*wanted*/) {}
    virtual void stage_started(const Target&, const StageRule&) {}
    virtual void stage_finished(const StageEvent&) {}
    virtual void output(const OutputEvent&) {}
    virtual void diagnostic(const Diagnostic&) {}
    // Not called for a target whose status is `fresh`.
    virtual void target_finished(const Target&, const Outcome&, std::size_t /*finished*/,
                                 std::size_t /*wanted*/) {}
};

struct BuildSettings {
    Mode mode = Mode::build;
    bool force = false;  // Runs every stage, whatever is stored.
    bool list_dependencies = false;
    bool explain = false;          // Says why each stage runs, as a plan always does.
    std::uint64_t size_limit = 0;  // Of the state.
    std::function<bool()> cancelled = [] { return false; };
    // Hears of each file just before its content is first relied on. Called from any thread.
    std::function<void(const std::string&)> relying_on;
    std::vector<std::string> environment;  // NAME=VALUE, for the commands of stages.
    ResultMemory* memory = nullptr;
    SharedCache* shared = nullptr;
    bool publish = false;  // Also gives the shared cache the results that were already stored here.
};

// What a build works on. The targets' outputs have been declared to the tree, which is sealed.
struct Graph {
    State& state;
    FileTree& tree;
    const Table<TargetId, Target>& targets;
};

// Builds `wanted`, and whatever they turn out to need.
Table<TargetId, Outcome> build(const Graph& graph, std::span<const TargetId> wanted,
                               const BuildSettings& settings, Observer& observer);

// Files that difbuild wrote, that are unchanged since, and that no target makes any more; sorted.
std::vector<std::string> orphans(const Graph& graph);
// The declared output that is this path, a folder above it, or the set in which it was written.
File* output_holding(FileTree& tree, std::string_view path);

}  // namespace difbuild
