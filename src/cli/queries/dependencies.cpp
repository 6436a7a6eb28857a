// deps, users and graph: three views of what the targets consume.
#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/named_output.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "cli/queries/depfile.h"

namespace difbuild {
namespace {

// The scanning stages run in memory, so the answer is true of the files as they are now, built or not.
class DependencyScan : private Observer {
public:
    DependencyScan(const Invocation& invocation, const std::vector<std::string>& words)
        : console(invocation),
          workspace(invocation),
          project_(workspace.open(State::Access::read, console)),
          wanted_(workspace.select(*project_, words)) {
        BuildSettings settings = project_->settings(Mode::plan);
        settings.list_dependencies = true;
        outcomes_ = build(project_->graph(), wanted_, settings, *this);
        Cancellation::throw_if_due();
    }

    // Those asked for; `with_needed` adds the targets that make what these consume.
    void for_each(bool with_needed,
                  const std::function<void(const Target&, const std::vector<Dependency>&)>& visit) {
        for (const TargetId id : with_needed ? project_->all_targets() : wanted_) {
            if (outcomes_[id].status != Outcome::Status::skipped)
                visit(project_->graph().targets[id], outcomes_[id].dependencies);
        }
    }

    int finish() {
        console.done(complete_);
        return complete_ ? exit_done : exit_failed;
    }

    Console console;
    Workspace workspace;

private:
    void diagnostic(const Diagnostic& diagnostic) override {
        if (diagnostic.severity != Severity::error) return;
        console.diagnostic(diagnostic);
        complete_ = false;
    }

    bool complete_ = true;
    std::unique_ptr<Project> project_;
    std::vector<TargetId> wanted_;
    Table<TargetId, Outcome> outcomes_;
};

Event event_for(const Target& target, const Dependency& dependency) {
    Event event("dependency");
    event.text("target", target.name()).text("kind", dependency.kind).text("name", dependency.name);
    event.text_or_null("path", dependency.path.value_or("")).texts("tried", dependency.tried);
    return event;
}

int run_deps(const Invocation& invocation) {
    DependencyScan scan(invocation, invocation.values("TARGET"));
    std::optional<NamedOutput> output;
    if (invocation.has("--depfile")) output.emplace(scan.workspace, invocation.value("--depfile"));
    std::string depfile;
    std::set<std::string> named_in_depfile;
    scan.for_each(false, [&](const Target& target, const std::vector<Dependency>& dependencies) {
        scan.console.say(target.name());
        std::set<std::string> paths;
        for (const Dependency& dependency : dependencies) {
            scan.console.emit(event_for(target, dependency));
            const bool plain = dependency.path && (*dependency.path == dependency.name ||
                                                   name_of(*dependency.path) == dependency.name);
            scan.console.say(fmt::format("  {} {}{}", dependency.kind, plain ? "" : dependency.name + ": ",
                                         dependency.path.value_or("not found")));
            if (!dependency.tried.empty()) scan.console.say("    tried " + join(dependency.tried, ", "));
            if (dependency.path) paths.insert(*dependency.path);
        }
        if (!output) return;
        depfile += depfile_rule(target.name(), paths);
        named_in_depfile.insert(target.name());
        named_in_depfile.merge(paths);
    });
    for (const Diagnostic& warning : depfile_warnings(named_in_depfile)) scan.console.diagnostic(warning);
    if (output) output->write(depfile, scan.console);
    return scan.finish();
}

int run_users(const Invocation& invocation) {
    DependencyScan scan(invocation, {});
    const std::string path = scan.workspace.path_of(invocation.value("FILE"));
    const bool exists = scan.workspace.disk().stamp(path).exists();
    bool used = false;
    scan.for_each(false, [&](const Target& target, const std::vector<Dependency>& dependencies) {
        const auto use = std::ranges::find_if(dependencies, [&](const Dependency& dependency) {
            return dependency.path &&
                   (exists ? *dependency.path == path : equal_ignoring_case(*dependency.path, path));
        });
        if (use == dependencies.end()) return;
        used = true;
        scan.console.emit(event_for(target, *use));
        scan.console.say(target.name());
    });
    if (!used)
        scan.console.diagnostic(
            {Severity::note, exists ? "no target uses this file" : "there is no such file", path});
    return scan.finish();
}

std::string dot_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += c == '\n' ? std::string("\\n") : c == '&' ? std::string("&amp;") : std::string(1, c);
    }
    return quoted + '"';
}

int run_graph(const Invocation& invocation) {
    DependencyScan scan(invocation, invocation.values("TARGET"));
    Console& console = scan.console;
    console.say("digraph difbuild {\n  rankdir=LR;\n  node [shape=box, fontname=\"sans-serif\"];");
    scan.for_each(true, [&](const Target& target, const std::vector<Dependency>& dependencies) {
        const std::string name = dot_string(target.name());
        console.say(fmt::format("  {} [style=filled, fillcolor=lightblue];", name));
        for (std::size_t i = 0; i < target.outputs.size(); ++i) {
            const std::string& output = target.outputs[i];
            if (output.empty() || output == target.name() || target.rule->outputs[i].side) continue;
            console.say(fmt::format("  {} -> {} [style=dotted];", name, dot_string(output)));
        }
        std::set<std::string> drawn;
        for (const Dependency& dependency : dependencies) {
            console.emit(event_for(target, dependency));
            const std::string from = dot_string(dependency.path.value_or(dependency.name + " (not found)"));
            if (!drawn.insert(from).second) continue;
            if (!dependency.path) console.say(fmt::format("  {} [style=dashed, color=red];", from));
            console.say(fmt::format("  {} -> {} [label={}];", from, name, dot_string(dependency.kind)));
        }
    });
    console.say("}");
    return scan.finish();
}

}  // namespace

Command deps_command() {
    return {.name = "deps",
            .summary = "Shows what a target consumes, where each was found and where was looked in vain",
            .examples = {"difbuild deps data/interiors/cottage/cot.dif",
                         "difbuild deps cot_0.map --depfile cot.d"},
            .arguments = {targets_argument(),
                          {"--depfile", "Also write the dependencies to this file, for Make or Ninja"}},
            .run = run_deps,
            .uses_project = true};
}

Command users_command() {
    return {.name = "users",
            .summary = "Lists the targets that consume a file",
            .examples = {"difbuild users data/interiors/wall.png"},
            .arguments = {{"FILE", "A texture, a wad, a map or any other input", Argument::value, true}},
            .run = run_users,
            .uses_project = true};
}

Command graph_command() {
    return {.name = "graph",
            .summary = "Prints the dependencies as a Graphviz graph",
            .examples = {"difbuild graph | dot -Tsvg -o graph.svg"},
            .arguments = {targets_argument()},
            .run = run_graph,
            .uses_project = true};
}

}  // namespace difbuild
