#include "cli/viewing/publisher.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/output/reporter.h"

namespace difbuild {
namespace {

// The first build of a large project runs tens of thousands, which nobody would read.
constexpr std::size_t most_stages = 500;

double milliseconds(std::int64_t nanoseconds) {
    return static_cast<double>(nanoseconds) / 1e6;
}

// Those of the targets, old ones too, and then those of the project as a whole. Errors come first.
std::vector<viewer::Problem> problems_of(const BuildReport& report, const std::vector<Diagnostic>& heard) {
    std::vector<viewer::Problem> problems;
    std::set<std::string> listed;
    const auto add = [&](const Diagnostic& diagnostic, const std::string& subject) {
        if (listed.insert(to_string(diagnostic)).second) problems.push_back({diagnostic, subject});
    };
    for (const BuildReport::Entry& entry : report.targets) {
        for (const Diagnostic& diagnostic : entry.outcome.diagnostics) add(diagnostic, entry.name);
    }
    for (const Diagnostic& diagnostic : heard) add(diagnostic, "");
    std::stable_sort(problems.begin(), problems.end(),
                     [](const viewer::Problem& a, const viewer::Problem& b) {
                         return a.diagnostic.severity > b.diagnostic.severity;
                     });
    return problems;
}

}  // namespace

void Publisher::check_words() {
    std::unique_ptr<Project> project;
    try {
        project = workspace_.open_without_state();
    } catch (const Error&) {
        return;  // The first build reports a mistake in the manifest, and waits for it to be mended.
    }
    project_opened(*project);
    select(*project);
}

void Publisher::build_began() {
    began_ns_ = clock_.now();
    heard_.clear();
    site_.begin_build();
}

void Publisher::project_opened(Project& project) {
    std::vector<std::string> missions =
        words_.empty() ? find_missions(project, "") : std::vector<std::string>{};
    for (const std::string& word : words_)
        std::ranges::move(find_missions(project, workspace_.path_of(word)), std::back_inserter(missions));
    for (const Target& target : project.graph().targets.items) {
        const auto is_named = [&](const std::string& word) {
            return std::ranges::count(target.sources, workspace_.path_of(word), &Source::path) > 0;
        };
        if (scan::is_mission(target.name()) && std::ranges::any_of(words_, is_named))
            missions.push_back(target.name());
    }
    published_.missions = games_of(project, missions);
}

std::vector<TargetId> Publisher::select(const Project& project) {
    if (words_.empty()) return project.all_targets();
    std::set<TargetId> wanted;
    foreign_.clear();
    for (const std::string& word : words_) {
        const std::string path = workspace_.path_of(word);
        try {
            for (const TargetId id : workspace_.select(project, {word})) wanted.insert(id);
        } catch (const Error&) {
            const bool is_interior =
                equal_ignoring_case(extension_of(path), ".dif") && workspace_.disk().stamp(path).exists();
            const auto lies_there = [&](const auto& mission) {
                return is_within(lower(mission.first), lower(path));
            };
            // A mission that somebody wrote may come to use any of the project's interiors.
            if (std::ranges::any_of(published_.missions, lies_there)) {
                for (const TargetId id : project.all_targets()) wanted.insert(id);
            } else if (is_interior) {
                foreign_.push_back(path);
            } else {
                throw;
            }
        }
    }
    return {wanted.begin(), wanted.end()};
}

void Publisher::stage_finished(const StageEvent& event) {
    const Target& target = event.target;
    const bool reads_source = target.rule->name == interior_rule && contains(event.stage.needs, source_part);
    if (reads_source && published_.log.number > 0 && !contains(log_.saved, target.name()))
        log_.saved.push_back(target.name());
    if (log_.stages.size() == most_stages) return;
    log_.stages.push_back({target.name(), event.stage.name, event.source, std::string(name_of(event.status)),
                           milliseconds(event.end_ns - event.start_ns), event.causes});
}

// What the command line names comes first, then the missions that are made here, the interiors, and other
// missions.
std::vector<viewer::Subject> Publisher::subjects_of(const BuildReport& report) const {
    std::vector<viewer::Subject> subjects;
    for (const std::string& path : foreign_) subjects.push_back({path});
    std::set<std::string> made;
    for (const BuildReport::Entry& entry : report.targets) {
        if (entry.rule == interior_rule) subjects.push_back({entry.name});
        made.insert(entry.name);
    }
    for (const auto& mission : published_.missions) subjects.push_back({mission.first, true});
    const auto rank = [&](const viewer::Subject& subject) {
        const auto names_it = [&](const std::string& word) {
            return equal_ignoring_case(workspace_.path_of(word), subject.name);
        };
        return std::ranges::any_of(words_, names_it) ? 0
               : !subject.is_mission                 ? 2
               : made.contains(subject.name)         ? 1
                                                     : 3;
    };
    std::stable_sort(subjects.begin(), subjects.end(),
                     [&](const viewer::Subject& a, const viewer::Subject& b) { return rank(a) < rank(b); });
    return subjects;
}

void Publisher::build_ended(const std::shared_ptr<const BuildReport>& report) {
    // While the manifest has a mistake, what it last described is still shown.
    auto shown = std::make_shared<BuildReport>(*report);
    if (report->failure) shown->targets = published_.report->targets;
    published_.report = shown;
    published_.subjects = subjects_of(*shown);
    published_.problems = problems_of(*shown, heard_);
    if (!log_.stages.empty() || published_.log.number == 0) {
        log_.number = report->number;
        log_.ended_ms = milliseconds(clock_.now());
        log_.ms = log_.ended_ms - milliseconds(began_ns_);
        published_.log = std::exchange(log_, {});
    }
    site_.publish(published_);
}

}  // namespace difbuild
