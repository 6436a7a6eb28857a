#include "map2dif/run.h"

#include <fmt/core.h>

#include <chrono>

#include "assets/preview/preview.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "compile/floor_file.h"
#include "compile/parse/parse.h"
#include "compile/pipeline.h"
#include "formats/dif/limits.h"
#include "platform/files.h"
#include "scan/disk_view.h"
#include "scan/game_search.h"
#include "scan/lod_set.h"
#include "stages/interior/texture_search.h"
#include "stages/interior/texture_sizes.h"

namespace difbuild::map2dif {
namespace {

using namespace compile;

class Stopwatch {
public:
    void lap(std::string_view stage) {
        const auto now = std::chrono::steady_clock::now();
        laps_.emplace_back(stage, std::chrono::duration<double, std::milli>(now - last_).count());
        last_ = now;
    }
    void print() const {
        for (const auto& [stage, ms] : laps_) fmt::print("time {} {:.2f} ms\n", stage, ms);
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    std::vector<std::pair<std::string_view, double>> laps_;
};

struct Member {
    std::string path;
    std::string shown;  // In the folder as the user typed it.
    Diagnostics diagnostics;
    Places places;
    Stopwatch stopwatch;
    bool unreadable = false;
};

std::vector<Member> members_of(FileView& disk, const std::string& typed, const Options& options) {
    const std::string path = scan::absolute_path(typed);
    std::vector<std::string> paths;
    if (!options.flag("only") && !options.flag("low-detail")) {
        paths = scan::lod_members(disk, path);
    } else if (const auto found = disk.find(std::string(folder_of(path)), name_of(path))) {
        paths = {*found};
    }
    if (paths.empty()) paths = {path};
    std::vector<Member> members;
    members.reserve(paths.size());
    for (const std::string& member : paths)
        members.push_back({member, join_path(folder_of(typed), name_of(member))});
    return members;
}

CompiledLevel compile_member(FileView& disk, const Options& options, Member& member) {
    member.stopwatch = {};
    const std::string start = options.has("textures") ? scan::absolute_path(options.text("textures"))
                                                      : std::string(folder_of(member.path));
    const scan::SearchSettings search{member.path, start, "", !options.flag("no-search-parents")};
    Source source;
    try {
        const LongProperties long_properties =
            long_properties_for(options.text("long-properties"), target_named(options.text("target")));
        source = parse(read_file(member.path),
                       {options.flag("extrude"), long_properties, options.text("quirks") == "keep",
                        stages::image_finder(disk, search)},
                       member.diagnostics);
    } catch (const Error& error) {
        member.diagnostics.error(0, error.diagnostic().message);
    }
    member.unreadable = member.diagnostics.failed();
    member.places = std::move(source.places);
    if (options.has("min-pixels"))
        source.entities.header.min_pixels = static_cast<std::uint32_t>(options.integer("min-pixels"));
    member.stopwatch.lap("parse");

    TextureSizes sizes = stages::measure_textures(disk, search, source.textures, member.diagnostics).sizes;
    member.stopwatch.lap("textures");

    const LevelSettings settings{{options.flag("exhaustive-bsp"), options.text("sealed-rooms") == "keep"},
                                 lighting_model(options.text("lighting"), options.flag("low-detail")),
                                 [&](std::string_view stage) { member.stopwatch.lap(stage); }};
    return compile_level(std::move(source), std::move(sizes), settings, member.diagnostics);
}

ExitStatus report(const std::vector<Member>& members) {
    ExitStatus status = exit_done;
    for (const Member& member : members) {
        for (Diagnostic& diagnostic : member.diagnostics.list()) {
            locate(diagnostic, member.places);
            if (diagnostic.file.empty()) diagnostic.file = member.shown;
            fmt::print(stderr, "{}\n", to_string(diagnostic));
        }
        if (member.diagnostics.failed())
            status = std::max(status, member.unreadable ? exit_bad_input : exit_failed);
    }
    return status;
}

void summarise(const dif::File& file, Target target, bool noisy) {
    for (const dif::Interior& level : file.levels) {
        fmt::print("level {}: {}, {}, {}, {}\n", level.detail_level,
                   counted(level.surfaces.size(), "surface"), counted(level.zoning.zones.size(), "zone"),
                   counted(level.nodes.size(), "BSP node"),
                   counted(level.lighting.sheets.size(), "lightmap sheet"));
        if (!noisy) continue;
        for (const dif::Usage& usage : dif::usage(level, target))
            fmt::print("  {:>7} of {:>6} {}\n", usage.count, usage.limit, usage.quantity);
    }
}

}  // namespace

ExitStatus run(const std::string& map, const Options& options) {
    scan::DiskView disk;
    const std::string typed = normal_path(map);
    std::vector<Member> members = members_of(disk, typed, options);
    std::vector<CompiledLevel> levels(members.size());
    parallel_for(members.size(), 1,
                 [&](std::size_t i) { levels[i] = compile_member(disk, options, members[i]); });

    Stopwatch stopwatch;
    Linked linked = link(
        levels, {target_named(options.text("target")), options.text("missing-textures") == "placeholder"});
    stopwatch.lap("link");
    const ExitStatus status = report(members);
    const std::string folder =
        options.has("output-dir") ? normal_path(options.text("output-dir")) : std::string(folder_of(typed));
    const std::string stem = join_path(folder, scan::set_name(typed));
    if (!linked.point_file.empty()) {
        write_file_atomically(stem + ".pts", linked.point_file);
        fmt::print("wrote {}.pts; load it in the editor as a point file\n", stem);
    }
    if (status != exit_done) return status;

    const std::string game_folder = scan::absolute_path(folder.empty() ? "." : folder);
    if (linked.uses_placeholder && !scan::find_as_game(disk, game_folder, placeholder_name).path)
        fmt::print(
            stderr,
            "{}.dif: warning: the game needs an image for the placeholder; put a WHITE.png beside the .dif\n",
            stem);
    if (options.flag("preview"))
        linked.file.preview_png =
            preview::thumbnail(linked.file, scan::game_images(disk, game_folder, linked.file));
    if (options.flag("nav-graph")) write_file_atomically(stem + ".flr", floor_file(levels[0].world.solids));
    write_file_atomically(stem + ".dif", dif::write(linked.file));
    stopwatch.lap("write");

    summarise(linked.file, target_named(options.text("target")), options.flag("noisy"));
    fmt::print("wrote {}.dif\n", stem);
    if (options.flag("timings")) {
        for (const Member& member : members) member.stopwatch.print();
        stopwatch.print();
    }
    return exit_done;
}

}  // namespace difbuild::map2dif
