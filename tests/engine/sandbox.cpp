#include "sandbox.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"

namespace difbuild::test {
namespace {

class NoProcesses : public Processes {
public:
    ProcessResult run(const ProcessRequest& /*request*/,
                      const std::function<bool()>& /*cancelled*/) override {
        throw std::logic_error("the toy rules have no commands");
    }
};

std::string sorted(Names names) {
    std::ranges::sort(names);
    return join(names, " ");
}

struct Recorder : Observer {
    void stage_started(const Target& target, const StageRule& stage) override {
        if (before_stage) before_stage(target.name() + ':' + stage.name);
    }
    void stage_finished(const StageEvent& event) override {
        const std::string name = event.target.name() + ':' + event.stage.name;
        if (event.status == StageEvent::Status::ran) ran.push_back(name);
        if (event.status == StageEvent::Status::cached) cached.push_back(name);
        for (const std::string& cause : event.causes) {
            if (!contains(causes, cause)) causes.push_back(cause);
        }
    }
    void output(const OutputEvent& event) override {
        if (event.status == OutputEvent::Status::written) written.push_back(event.path);
        if (event.status == OutputEvent::Status::removed) removed.push_back(event.path);
    }
    void diagnostic(const Diagnostic& diagnostic) override { messages += to_string(diagnostic) + '\n'; }

    std::function<void(const std::string&)> before_stage;
    Names ran, cached, written, removed, causes;
    std::string messages;
};

// Does for the toy rules what src/project does for real ones.
Table<TargetId, Target> plan(const std::vector<Target>& targets, const Options& options, FileTree& tree) {
    const auto settings = make_settings(options);
    Table<TargetId, Target> planned{targets};
    for (const TargetId id : planned.ids()) {
        Target& target = planned[id];
        target.settings = settings;
        for (Source& source : target.sources) source.settings = settings;
        tree.declare(target.outputs.front(), id, false);
        if (target.outputs.size() > 1) tree.declare_set(target.outputs.back(), id);
    }
    tree.seal();
    return planned;
}

}  // namespace

void Sandbox::add(const Rule& rule, const Names& sources) {
    const std::string stem = join_path(folder_of(sources.front()), stem_of(sources.front()));
    Target target{&rule, {stem + ".out"}};
    if (rule.outputs.back().many) target.outputs.push_back(stem + "-*.out");
    for (const std::string& source : sources) target.sources.push_back({source});
    targets.push_back(std::move(target));
}

void Sandbox::add(const Rule& rule, const std::string& source, ByteView content) {
    disk.save(source, content);
    add(rule, {source});
}

void Sandbox::set_option(const std::string& name, Names items) {
    options.set({name, std::move(items)});
}

BuildLog Sandbox::build(const Names& wanted) {
    clock.advance_seconds(3);
    BuildLog log = build_at_once(wanted);
    clock.advance_seconds(3);
    return log;
}

BuildLog Sandbox::build_at_once(const Names& wanted) {
    NoProcesses processes;
    const auto access = settings.mode == Mode::build ? State::Access::write : State::Access::read;
    State state({disk, clock, processes}, access, [] { return false; });
    FileTree tree(state);
    const Table<TargetId, Target> planned = plan(targets, options, tree);
    const Graph graph{state, tree, planned};
    std::vector<TargetId> ids;
    for (const TargetId id : planned.ids()) {
        if (wanted.empty() || contains(wanted, planned[id].name())) ids.push_back(id);
    }

    Recorder recorder;
    recorder.before_stage = before_stage;
    Table<TargetId, Outcome> outcomes;
    with_threads(threads, [&] { outcomes = difbuild::build(graph, ids, settings, recorder); });

    Names failed;
    for (const TargetId id : planned.ids()) {
        if (outcomes[id].status == Outcome::Status::failed) failed.push_back(planned[id].name());
    }
    return {sorted(recorder.ran), sorted(recorder.cached), sorted(recorder.written), sorted(recorder.removed),
            sorted(failed),       sorted(orphans(graph)),  sorted(recorder.causes),  recorder.messages};
}

}  // namespace difbuild::test
