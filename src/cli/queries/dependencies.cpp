// deps, users and graph: three views of what the targets and the missions consume.
#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/named_output.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "cli/queries/depfile.h"
#include "cli/queries/selection.h"
#include "project/missions/survey.h"
#include "scan/mission/problems.h"

namespace difbuild {
namespace {

// A dependency of a target or of a mission.
struct Use : Dependency {
    std::string named_by;  // The file of a mission's that names this one; empty if the mission does.
    bool stock = false;    // The mission's players have it already. If every copy has, it may have no path.
};

// A target, a mission, or the two in one.
struct Consumer {
    std::string name;
    const Target* target = nullptr;
    std::vector<Use> uses;
    std::vector<std::string> parts;  // The files of its sets of outputs, as far as they are known.
};

// The scanning stages run in memory, so the answer is true of the files as they are now, built or not.
class DependencyScan : private Observer, private MissionObserver {
public:
    DependencyScan(const Invocation& invocation, const std::vector<std::string>& words)
        : console(invocation),
          workspace(invocation),
          project_(workspace.open(State::Access::read, console)),
          wanted_(select_with_missions(workspace, *project_, words)) {
        BuildSettings settings = project_->settings(Mode::plan);
        settings.list_dependencies = true;
        outcomes_ = build(project_->graph(), wanted_.targets, settings, *this);
        Cancellation::throw_if_due();
        survey_missions(*project_, wanted_.missions, settings, *this, outcomes_, *this);
    }

    // Hands over those asked for, the targets first; `with_needed` adds the targets that make what these
    // consume.
    void drain(bool with_needed, const std::function<void(const Consumer&)>& visit) {
        for (const TargetId id : with_needed ? project_->all_targets() : wanted_.targets) {
            if (outcomes_[id].status == Outcome::Status::skipped) continue;
            const Target& target = project_->graph().targets[id];
            Consumer consumer{target.name(), &target, {}, std::move(outcomes_[id].members)};
            for (Dependency& dependency : outcomes_[id].dependencies)
                consumer.uses.push_back({std::move(dependency)});
            if (auto mission = missions_.extract(target.name())) merge(std::move(mission.mapped()), consumer);
            visit(consumer);
        }
        for (auto& [path, uses] : missions_) visit({path, nullptr, std::move(uses)});
    }

    bool has_targets() const { return !wanted_.targets.empty(); }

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

    void followed(const scan::FollowedMission& mission) override {
        Diagnostics gaps;
        scan::report_gaps(mission, gaps);
        for (const Diagnostic& gap : gaps.list()) console.diagnostic(gap);

        std::vector<Use>& uses = missions_[mission.path];
        std::set<std::pair<std::string, std::string>> listed;
        scan::for_each_file(mission, [&](const scan::NeededFile& file, const scan::NeededFile* named_by) {
            const auto& [name, path, tried] = file.lookup;
            const std::string owner = named_by != nullptr ? named_by->lookup.path.value_or("") : "";
            if (listed.emplace(owner, path.value_or(name)).second)
                uses.push_back({{scan::kind_name(file.kind), name, path, tried}, owner, file.stock});
        });
    }
    void not_followed(const Diagnostic& why) override { console.diagnostic(why); }

    // The rule that makes a mission may have read the files that the mission names.
    static void merge(std::vector<Use> of_mission, Consumer& consumer) {
        std::set<std::optional<std::string>> named;
        for (const Use& use : of_mission) named.insert(use.path);
        std::erase_if(consumer.uses, [&](const Use& use) { return use.path && named.contains(use.path); });
        std::ranges::move(of_mission, std::back_inserter(consumer.uses));
    }

    bool complete_ = true;
    std::unique_ptr<Project> project_;
    Selection wanted_;
    Table<TargetId, Outcome> outcomes_;
    std::map<std::string, std::vector<Use>> missions_;
};

Event event_for(const Consumer& consumer, const Use& use) {
    Event event("dependency");
    event.text("target", consumer.name).text("kind", use.kind).text("name", use.name);
    event.text_or_null("path", use.path.value_or("")).texts("tried", use.tried);
    if (!use.named_by.empty()) event.text("named_by", use.named_by);
    if (use.stock) event.flag("stock", true);
    return event;
}

const char* absence_of(const Use& use) {
    return use.stock ? "comes with the game" : "not found";
}

int run_deps(const Invocation& invocation) {
    DependencyScan scan(invocation, invocation.values("TARGET"));
    std::optional<NamedOutput> output;
    if (invocation.has("--depfile")) output.emplace(scan.workspace, invocation.value("--depfile"));
    std::string depfile;
    std::set<std::string> named_in_depfile;
    scan.drain(false, [&](const Consumer& consumer) {
        scan.console.say(consumer.name);
        std::set<std::string> paths;
        for (const Use& use : consumer.uses) {
            scan.console.emit(event_for(consumer, use));
            const bool plain = use.path && (*use.path == use.name || name_of(*use.path) == use.name);
            const char* indent = use.named_by.empty() ? "  " : "    ";
            scan.console.say(fmt::format("{}{} {}{}", indent, use.kind, plain ? "" : use.name + ": ",
                                         use.path.value_or(absence_of(use))));
            if (!use.tried.empty() && !use.stock)
                scan.console.say(fmt::format("{}  tried {}", indent, join(use.tried, ", ")));
            if (use.path) paths.insert(*use.path);
        }
        for (const std::string& part : consumer.parts) {
            scan.console.emit(event_for(consumer, {{"part", std::string(name_of(part)), part}}));
            scan.console.say("  part " + part);
        }
        // Ninja refuses a depfile that names an output which it did not ask about.
        if (!output || (consumer.target == nullptr && scan.has_targets())) return;
        depfile += depfile_rule(consumer.name, paths);
        named_in_depfile.insert(consumer.name);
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
    scan.drain(false, [&](const Consumer& consumer) {
        const auto use = std::ranges::find_if(consumer.uses, [&](const Dependency& dependency) {
            return dependency.path &&
                   (exists ? *dependency.path == path : equal_ignoring_case(*dependency.path, path));
        });
        if (use == consumer.uses.end()) return;
        used = true;
        scan.console.emit(event_for(consumer, *use));
        scan.console.say(consumer.name);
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
    std::set<std::pair<std::string, std::string>> drawn;
    scan.drain(true, [&](const Consumer& consumer) {
        const std::string name = dot_string(consumer.name);
        const Target* target = consumer.target;
        console.say(fmt::format("  {} [style=filled, fillcolor={}];", name,
                                target != nullptr ? "lightblue" : "lightyellow"));
        std::vector<std::string> others = consumer.parts;
        for (std::size_t i = 0; target != nullptr && i < target->outputs.size(); ++i) {
            const std::string& output = target->outputs[i];
            const OutputRule& rule = target->rule->outputs[i];
            if (!output.empty() && output != consumer.name && !rule.side && !rule.many)
                others.push_back(output);
        }
        for (const std::string& output : others)
            console.say(fmt::format("  {} -> {} [style=dotted];", name, dot_string(output)));
        for (const Use& use : consumer.uses) {
            console.emit(event_for(consumer, use));
            const std::string from =
                dot_string(use.path ? *use.path : fmt::format("{} ({})", use.name, absence_of(use)));
            const std::string to = use.named_by.empty() ? name : dot_string(use.named_by);
            if (!drawn.emplace(from, to).second) continue;
            if (!use.path && !use.stock) console.say(fmt::format("  {} [style=dashed, color=red];", from));
            console.say(fmt::format("  {} -> {} [label={}];", from, to, dot_string(use.kind)));
        }
    });
    console.say("}");
    return scan.finish();
}

}  // namespace

Command deps_command() {
    return {
        .name = "deps",
        .summary =
            "Shows what a target or a mission consumes, where each was found and where was looked in vain",
        .examples = {"difbuild deps data/interiors/cottage/cot.dif",
                     "difbuild deps cot_0.map --depfile cot.d"},
        .arguments = {targets_and_missions_argument(),
                      {"--depfile", "Also write the dependencies to this file, for Make or Ninja"}},
        .run = run_deps,
        .uses_project = true};
}

Command users_command() {
    return {.name = "users",
            .summary = "Lists the targets and missions that consume a file",
            .examples = {"difbuild users data/interiors/wall.png"},
            .arguments = {{"FILE", "A texture, a wad, a map or any other input", Argument::value, true}},
            .run = run_users,
            .uses_project = true};
}

Command graph_command() {
    return {.name = "graph",
            .summary = "Prints the dependencies as a Graphviz graph",
            .examples = {"difbuild graph | dot -Tsvg -o graph.svg"},
            .arguments = {targets_and_missions_argument()},
            .run = run_graph,
            .uses_project = true};
}

}  // namespace difbuild
