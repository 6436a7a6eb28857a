#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/minimap/level.h"
#include "assets/preview/preview.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "scan/game_search.h"
#include "stages/minimap.h"
#include "stages/named_files.h"
#include "stages/pictures.h"

namespace difbuild::stages {
namespace {

using Kind = MinimapFiles::Kind;
using minimap::Frame;

Kind kind_of(std::string_view path) {
    const std::string extension = lower(extension_of(path));
    if (extension == ".rfa") return Kind::archive;
    if (extension == ".dif") return Kind::interior;
    const bool picture =
        extension == ".dds" || extension == ".png" || extension == ".tga" || is_jpeg_path(path);
    return picture ? Kind::picture : Kind::folder;
}

std::string_view script_of_objects(std::string_view objects) {
    return objects == "control-points" ? "Conquest/ControlPoints.con" : "Conquest/SoldierSpawns.con";
}

// LEVEL_NNN.rfa.
std::vector<std::string> patches_of(Stage& stage, const std::string& archive) {
    const std::string prefix = std::string(stem_of(archive)) + '_';
    std::vector<std::pair<std::int64_t, std::string>> numbered;
    for (const std::string& path : stage.match(join_path(folder_of(archive), prefix + "*.rfa"))) {
        if (!lower(stem_of(path)).starts_with(lower(prefix))) continue;  // The name itself may hold * or ?.
        const std::string_view digits = stem_of(path).substr(prefix.size());
        if (const auto number = parse_integer(digits)) numbered.emplace_back(*number, path);
    }
    std::sort(numbered.begin(), numbered.end());
    std::vector<std::string> paths;
    for (const auto& [number, path] : numbered) {
        stage.depend({"patch", std::string(name_of(path)), path});
        paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> positions_of(Stage& stage) {
    std::vector<std::string> paths;
    for (const std::string& name : stage.options().list("positions")) {
        std::vector<std::string> found;
        if (has_wildcard(name)) {
            found = stage.match(name);
            for (const std::string& path : found) stage.depend({"positions", name, path});
            if (found.empty()) stage.diagnostics().warning(0, fmt::format("no file matches {}", name));
        } else if (const auto path = find_named(stage, "positions", name)) {
            found = {*path};
        } else {
            throw Error(fmt::format("there is no file {}; correct `positions`", name));
        }
        // A file that is named twice must not count twice.
        for (const std::string& path : found) {
            if (std::find(paths.begin(), paths.end(), path) == paths.end()) paths.push_back(path);
        }
    }
    return paths;
}

std::optional<Frame> frame_of_option(const Options& options) {
    if (!options.has("frame")) return std::nullopt;
    const std::vector<double> numbers = options.numbers("frame");
    if (numbers.size() != 4 || std::min(numbers[2], numbers[3]) < 0.001) {
        throw Error("`frame` takes four numbers: west, south, and a width and height above 0");
    }
    return Frame{numbers[0], numbers[1], numbers[2], numbers[3]};
}

minimap::Level open_level(Stage& stage, const MinimapFiles& files) {
    if (files.kind == Kind::archive) {
        std::vector<minimap::ArchiveFile> archives{{files.level, stage.read(files.level)}};
        for (const std::string& path : files.patches) archives.push_back({path, stage.read(path)});
        return minimap::level_in_archives(archives);
    }
    return {std::string(name_of(files.level)),
            [&](std::string_view name) -> std::optional<minimap::LevelFile> {
                const auto path = stage.find(files.level, name);
                if (!path) return std::nullopt;
                return minimap::LevelFile{*path, Bytes(stage.read(*path))};
            }};
}

void read_level(Stage& stage, const MinimapFiles& files, Backdrop& backdrop) {
    const minimap::Level level = open_level(stage, files);
    backdrop.level_name = level.name;
    if (!backdrop.frame) backdrop.frame = minimap::frame_of(level);
    for (const std::string& objects : stage.options().list("objects")) {
        const auto script = minimap::script_of(level, script_of_objects(objects));
        if (!script)
            throw Error(fmt::format("the level has no {}; take {} out of `objects`",
                                    script_of_objects(objects), objects));
        for (const auto& [x, y, z] : script->objects) backdrop.objects.push_back({{x, z}, objects});
    }
    if (!files.picture.empty()) return;
    const auto picture = level.file(minimap::map_picture);
    if (!picture) {
        throw Error(
            fmt::format("the level has no {}, as a server's copy has none; name an image of it as `picture`. "
                        "Its frame is {}",
                        minimap::map_picture, to_string(*backdrop.frame)));
    }
    backdrop.picture = read_picture(picture->path, picture->bytes);
}

// The picture takes the shape of the frame, or else of the interior.
void draw_interior(Stage& stage, const MinimapFiles& files, Backdrop& backdrop) {
    const dif::File file = in_file(files.level, [&] { return dif::read(stage.read(files.level)); });
    if (!backdrop.frame) {
        const preview::Frame around = preview::frame_of(file, {1, 1});
        backdrop.frame =
            Frame{around.min_x, around.min_y, around.max_x - around.min_x, around.max_y - around.min_y};
    }
    if (!files.picture.empty()) return;
    const Frame& frame = *backdrop.frame;
    const auto pixels = [&](double length) {
        return static_cast<std::uint32_t>(std::max(
            1.0, std::round(stage.options().number("size") * length / std::max(frame.width, frame.height))));
    };
    preview::Settings settings{
        .size = {pixels(frame.width), pixels(frame.height)},
        .show = preview::Show::textures,
        .top_down = {{frame.west, frame.south, frame.west + frame.width, frame.south + frame.height}},
        .transparent = true};
    if (stage.options().has("cut")) settings.cut = stage.options().number("cut");
    backdrop.picture =
        preview::render(file, scan::game_images(stage, folder_of(files.level), file), settings);
}

}  // namespace

void minimap_find(Stage& stage) {
    MinimapFiles files{kind_of(stage.source_path()), stage.source_path()};
    files.picture = file_of_option(stage, "picture");
    files.positions = positions_of(stage);
    if (files.kind == Kind::archive) files.patches = patches_of(stage, files.level);
    if (files.kind == Kind::folder) {
        std::vector<std::string_view> names{"Init.con", minimap::terrain_script};
        if (files.picture.empty()) names.push_back(minimap::map_picture);
        for (const std::string& objects : stage.options().list("objects"))
            names.push_back(script_of_objects(objects));
        for (const std::string_view name : names)
            stage.depend({"level", std::string(name), stage.find(files.level, name)});
    } else if (files.kind != Kind::archive && stage.options().has("objects")) {
        throw Error("only a Battlefield level has `objects`; leave the option out");
    }
    stage.give_value("files", files);
}

void minimap_map(Stage& stage) {
    const auto files = stage.get<MinimapFiles>("files");
    Backdrop backdrop{.frame = frame_of_option(stage.options())};
    if (files.kind == Kind::interior) draw_interior(stage, files, backdrop);
    if (files.kind == Kind::archive || files.kind == Kind::folder) read_level(stage, files, backdrop);
    if (backdrop.picture.pixels.empty()) {
        const std::string& path = files.picture.empty() ? files.level : files.picture;
        backdrop.picture = read_picture(path, stage.read(path));
    }
    if (backdrop.frame) stage.fact("the frame", to_string(*backdrop.frame));
    stage.give_value("backdrop", backdrop);
}

}  // namespace difbuild::stages
