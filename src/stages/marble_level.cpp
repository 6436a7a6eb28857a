// The stages of the rule marble-level.
#include <fmt/core.h>

#include "assets/marble/thumbnail.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "compile/marble/checks.h"
#include "compile/marble/mission.h"
#include "compile/marble/paths.h"
#include "formats/dif/queries.h"
#include "scan/mission/follower.h"
#include "stages/interior/prefab_files.h"
#include "stages/interior/sources.h"
#include "stages/named_files.h"

namespace difbuild::stages {
namespace {

using namespace compile::marble;

constexpr int thumbnail_quality = 92;

Game game_for(const Options& options, const std::string& mission) {
    if (options.has("game")) return game_named(options.text("game"));
    if (options.text("target") == "mbu") return Game::openmbu;
    return equal_ignoring_case(name_of(mod_folder_of(mission).value_or("")), "platinum") ? Game::platinum
                                                                                         : Game::gold;
}

void check_target(const Level& level, const std::string& target) {
    const std::string_view wanted = level.game == Game::openmbu ? "mbu" : "mbg";
    if (target.empty() || target == wanted) return;
    level.world.warning("", fmt::format("the mission is for {}, but its interior is built for the target {}; "
                                        "set `target` to {}",
                                        title_of(level.game), target, wanted));
}

// They are looked for as `check` and the bundles will look for them.
void check_named_files(Stage& stage, const Level& level) {
    const dif::Target target = level.game == Game::openmbu ? dif::Target::mbu : dif::Target::mbg;
    scan::GameSearch game(stage, target, {stage.options().list("stock")});
    scan::MissionPaths paths(game, stage.output_path());
    for (const auto& [entity, key, name, kind] : named_files(level)) {
        if (name.empty()) {
            entity->error("", fmt::format("this entity names no file; set its {}", key));
            continue;
        }
        if (scan::comes_with_game(target, name)) continue;
        const scan::Lookup found = paths.find(kind, name);
        stage.depend({scan::kind_name(kind), std::string(name), found.path, found.tried});
        if (!found.path) {
            entity->error(key, fmt::format("there is no file {}; correct {}, or list the game's folder under "
                                           "`stock` if it comes with the game",
                                           found.tried.empty() ? name : found.tried.front(), key));
            continue;
        }
        // What comes before "data/" may be another mod's name.
        const std::string written = scan::below_data(name).value_or(std::string(name_of(name)));
        if (lower(*found.path).ends_with(lower(written)) && !found.path->ends_with(written)) {
            entity->warning(
                key, fmt::format("the file is spelled {}, and case matters on some systems; correct {}",
                                 *found.path, key));
        }
    }
}

// Only errors are reported, since the compiler has given this map's warnings already.
map::Map map_of(Stage& stage) {
    const std::string ending = lower(extension_of(stage.source_path()));
    if (ending == ".obj" || ending == ".gltf" || ending == ".glb") {
        throw Error(
            "a mesh holds no pads or gems; place them in a map, give that to this rule, and name the "
            "mesh's interior as `dif`");
    }
    Diagnostics diagnostics;
    std::vector<map::Map> levels = read_source(stage, stage.source_path(), stage.part("source"), diagnostics);
    for (const Diagnostic& problem : diagnostics.list()) {
        if (problem.severity == Severity::error) stage.diagnostics().add(problem);
    }
    place_prefab_entities(stage, levels.front());
    return std::move(levels.front());
}

std::vector<dif::File> read_interiors(Stage& stage, const std::vector<std::string>& paths) {
    std::vector<dif::File> files;
    files.reserve(paths.size());
    for (const std::string& path : paths)
        files.push_back(in_file(path, [&] { return dif::read(stage.read(path)); }));
    return files;
}

marble::Landmarks landmarks_of(const Level& level) {
    marble::Landmarks landmarks;
    for (const Object& object : level.objects) {
        const Purpose purpose = object.purpose;
        const Vec3& at = object.pose.position;
        if (purpose == Purpose::start || purpose == Purpose::spawn_point) landmarks.starts.push_back(at);
        if (purpose == Purpose::finish) landmarks.finishes.push_back(at);
        if (purpose == Purpose::gem || purpose == Purpose::gem_spawn) landmarks.gems.push_back(at);
        if (purpose == Purpose::power_up) landmarks.power_ups.push_back(at);
    }
    return landmarks;
}

// The images that the compiler measured, which need not be where the game looks; failing that, the game's.
preview::Textures textures_of(Stage& stage, const std::string& interior, std::span<const dif::File> parts) {
    preview::Textures textures;
    for (const Dependency& used : stage.dependencies_of(interior)) {
        if (used.kind != "texture" || !used.path || dif::image_name(used.name).empty()) continue;
        try {
            textures.emplace(lower(dif::image_name(used.name)), image::read(stage.read(*used.path)));
        } catch (const Error&) {
            continue;  // It is in a wad, or damaged. A picture with one grey floor is still of use.
        }
    }
    for (const dif::File& part : parts) {
        const auto is_known = [&](const std::string& name) { return textures.contains(lower(name)); };
        if (!std::ranges::all_of(dif::image_names(part), is_known))
            textures.merge(scan::game_images(stage, folder_of(interior), part));
    }
    return textures;
}

}  // namespace

void marble_interior(Stage& stage) {
    const std::string& map = stage.source_path();
    const std::string name = stage.options().has("dif")
                                 ? stage.options().text("dif")
                                 : join_path(folder_of(map), std::string(stem_of(map)) + ".dif");
    const auto path = find_named(stage, "interior", name);
    if (!path) throw Error(fmt::format("there is no interior {}; build it first, or name it as `dif`", name));
    stage.give("interior", *path);
}

void marble_mission(Stage& stage) {
    const Options& options = stage.options();
    MissionSettings settings{stage.output_path(), {std::string(stage.part("interior"))}};
    for (const Dependency& part : stage.dependencies_of(settings.interiors.front())) {
        if (part.kind == "part" && part.path) settings.interiors.push_back(*part.path);
    }
    const std::vector<dif::File> parts = read_interiors(stage, settings.interiors);

    const map::Map map = map_of(stage);
    if (stage.diagnostics().failed()) return;

    const Level level =
        read_level(map, {game_for(options, settings.path), options.list("datablocks")}, stage.diagnostics());
    const Course course(parts);
    check_target(level, options.text("target"));
    check_interior_place(level, settings.path, settings.interiors.front());
    check_named_files(stage, level);
    check_level(level, course);
    if (stage.diagnostics().failed()) return;

    settings.bounds = course.bounds_for(level);
    stage.give("mission", write_mission(level, settings));
    stage.give_value("interior-parts", settings.interiors);
    stage.give_value("landmarks", landmarks_of(level));
}

void marble_thumbnail(Stage& stage) {
    const auto paths = stage.get<std::vector<std::string>>("interior-parts");
    const std::vector<dif::File> parts = read_interiors(stage, paths);
    const Options& options = stage.options();
    const image::Image picture = marble::thumbnail(
        parts, textures_of(stage, paths.front(), parts), stage.get<marble::Landmarks>("landmarks"),
        options.has("azimuth") ? std::optional(options.number("azimuth")) : std::nullopt);
    stage.give("picture", image::write_jpeg(picture, thumbnail_quality));
}

}  // namespace difbuild::stages
