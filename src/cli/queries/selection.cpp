#include "cli/queries/selection.h"

#include <set>

#include "base/text/text.h"
#include "project/missions/survey.h"

namespace difbuild {

Selection select_with_missions(const Workspace& workspace, Project& project,
                               const std::vector<std::string>& words) {
    if (words.empty()) return {project.all_targets(), find_missions(project, "")};
    std::set<TargetId> targets;
    std::set<std::string> missions;
    for (const std::string& word : words) {
        const std::string path = workspace.path_of(word);
        const std::vector<std::string> named = find_missions(project, path);
        missions.insert(named.begin(), named.end());
        try {
            for (const TargetId id : project.select(path, word)) targets.insert(id);
        } catch (const Error&) {
            if (!named.empty()) continue;
            if (!scan::is_mission(path)) throw;
            const std::optional<std::string> nearest = nearest_word(path, find_missions(project, ""));
            throw Error("there is no mission '" + word + "' in this project; " +
                        (nearest ? "did you mean '" + *nearest + "'?" : "check its name and folder"));
        }
    }
    for (const TargetId id : targets) {
        const Target& target = project.graph().targets[id];
        for (std::size_t i = 0; i < target.outputs.size(); ++i) {
            const OutputRule& output = target.rule->outputs[i];
            if (!output.side && !output.many && scan::is_mission(target.outputs[i]))
                missions.insert(target.outputs[i]);
        }
    }
    return {{targets.begin(), targets.end()}, {missions.begin(), missions.end()}};
}

Argument targets_and_missions_argument() {
    return {"TARGET",
            "An output, one of its sources, a mission, a folder or a bundle's name; by default everything",
            Argument::values};
}

}  // namespace difbuild
