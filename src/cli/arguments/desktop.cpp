#include "cli/arguments/desktop.h"

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "cli/building/one_shot.h"
#include "cli/output/console.h"
#include "engine/running/diagnose.h"
#include "platform/disk_view.h"
#include "project/project.h"
#include "scan/lod_set.h"

namespace difbuild {
namespace {

constexpr const char* welcome =
    "difbuild turns .map files into .dif interiors.\n\n"
    "Drop a map, or a folder of maps, on difbuild.exe. Each gets its .dif beside it.\n\n"
    "To choose the game and other options, open a terminal in the game's folder and type\n"
    "    difbuild init --help\n"
    "After that, a double click on a copy of difbuild.exe in that folder builds all its maps.";

constexpr const char* without_project =
    "No difbuild.yaml lies in this folder or above it, so the options are the defaults. To choose a game or\n"
    "other options, open a terminal in the game's folder and type: difbuild init --help";

std::optional<std::string> project_of(const Disk& disk, const std::string& folder) {
    std::string root = find_root(disk, folder);
    const auto has = [&](const char* sign) { return disk.stamp(join_path(root, sign)).exists(); };
    if (!has(manifest_name) && !has(state_folder)) return std::nullopt;
    return root;
}

// The levels of each interior that a file or folder stands for.
std::set<std::vector<std::string>> interiors_at(const Disk& disk, const std::string& path) {
    DiskView files(disk);
    std::vector<std::string> maps{path};
    if (disk.stamp(path).is_folder) {
        maps = files.match(join_path(path, "**/*.map"));
        std::erase_if(maps, [&](std::string_view map) {
            return std::ranges::any_of(built_in_rule(interior_rule)->exclude,
                                       [&](const std::string& pattern) {
                                           return matches_pattern(pattern, map.substr(path.size()));
                                       });
        });
        if (maps.empty()) throw Error("there is no .map file in this folder; drop a map instead", path);
    }
    std::set<std::vector<std::string>> interiors;
    for (const std::string& map : maps) {
        const std::vector<std::string> levels = scan::lod_members(files, map);
        interiors.insert(levels.empty() ? std::vector{map} : levels);
    }
    return interiors;
}

// With absolute paths, so that textures are found in every folder above. No state is left, since that would
// make the map's folder a project's root.
int build_alone(System& system, const std::vector<std::string>& levels) {
    const Invocation invocation{system, std::string(folder_of(levels.front())), {{"SOURCE", levels}}};
    int status = exit_done;
    with_threads(0, [&] { status = run_rule_once(*built_in_rule(interior_rule), invocation); });
    return status;
}

}  // namespace

int run_from_desktop(System& system, const std::vector<std::string>& dropped) {
    Console console(system, false);
    int status = exit_done;
    const auto attempt = [&](const std::function<int()>& work) {
        try {
            if (!system.interrupted()) status = std::max(status, work());
        } catch (const Cancelled&) {
            status = exit_interrupted;
        } catch (const std::exception& exception) {
            console.diagnostic(diagnose(exception, {}));
            status = std::max<int>(status, exit_failed);
        }
    };

    std::map<std::string, std::vector<std::string>> projects;  // With the targets to build in each.
    std::set<std::vector<std::string>> alone;
    attempt([&] {
        const std::string start = system.current_folder();
        const std::unique_ptr<Disk> disk = system.open_disk(start);
        if (const auto root = dropped.empty() ? project_of(*disk, start) : std::nullopt) projects[*root];
        if (dropped.empty() && projects.empty()) console.say(welcome);
        for (const std::string& word : dropped) {
            const std::string path = disk->real_path(word);
            if (const auto root = project_of(*disk, path)) {
                projects[*root].push_back(path);
            } else {
                alone.merge(interiors_at(*disk, path));
            }
        }
        return exit_done;
    });
    for (auto& project : projects) {
        project.second.insert(project.second.begin(), {"-C", project.first});
        attempt([&] { return run_difbuild(system, project.second); });
    }
    for (const std::vector<std::string>& levels : alone) attempt([&] { return build_alone(system, levels); });
    if (!alone.empty()) console.say(std::string("\n") + without_project);
    return status;
}

}  // namespace difbuild
