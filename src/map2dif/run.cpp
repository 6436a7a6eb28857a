#include "map2dif/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/direct_run.h"
#include "formats/dif/limits.h"
#include "map2dif/parts.h"
#include "platform/disk_view.h"
#include "platform/system.h"
#include "project/rules/lone_interior.h"
#include "scan/lod_set.h"

namespace difbuild::map2dif {
namespace {

// The stages get absolute paths, so that the texture search can walk up past the current folder. Messages
// name the maps and the outputs in the folders that the user typed.
class Compilation {
public:
    Compilation(const CommandLine& line, const RuleFile& rule)
        : options_(line.options),
          map_(normal_path(line.maps.front())),
          output_folder_(options_.has("output-dir") ? normal_path(options_.text("output-dir"))
                                                    : std::string(folder_of(map_))),
          dif_(join_path(output_folder_, scan::set_name(map_)) + ".dif"),
          target_(interior_target(rule, find_levels(), absolute_path(current_folder_, dif_),
                                  with_absolute_paths(line.rule_options, rule))) {}

    ExitStatus run() {
        const DirectRun result = run_directly(target_, files_);
        for (Diagnostic diagnostic : result.diagnostics) {
            if (std::ranges::count(target_.sources, diagnostic.file, &Source::path) > 0)
                diagnostic.file = join_path(folder_of(map_), name_of(diagnostic.file));
            fmt::print(stderr, "{}\n", to_string(diagnostic));
        }
        const auto start = std::chrono::steady_clock::now();
        const auto parts = static_cast<std::uint32_t>(
            1 + std::ranges::count_if(result.outputs,
                                      [](const DirectRun::Output& output) { return output.rule->many; }));
        check_parts_are_free(files_, target_.sources.front().path, target_.name(), parts);
        // The first .dif comes last, so that a game that waits for it finds the rest.
        for (const bool last : {false, true}) {
            for (const DirectRun::Output& output : result.outputs) {
                if ((output.path == target_.name()) == last) write(output, result.failed);
            }
        }
        if (!result.failed) {
            for (const std::string& path : remove_old_parts(*disk_, dif_, parts))
                fmt::print("removed {}, a part that is no longer needed\n", path);
        }
        const std::chrono::duration<double, std::milli> writing = std::chrono::steady_clock::now() - start;

        if (result.failed) {
            const auto is_unreadable = [](const DirectRun::Step& step) {
                return step.failed && step.stage->name == "parse";
            };
            return std::ranges::any_of(result.steps, is_unreadable) ? exit_bad_input : exit_failed;
        }
        if (options_.flag("timings")) {
            for (const DirectRun::Step& step : result.steps)
                fmt::print("time {} {:.2f} ms\n", step.stage->name, step.time.count());
            fmt::print("time write {:.2f} ms\n", writing.count());
        }
        return exit_done;
    }

private:
    Options with_absolute_paths(Options options, const RuleFile& rule) const {
        for (Options::Value& value : options.values) {
            if (rule.option(value.name)->type != OptionRule::Type::path) continue;
            for (std::string& path : value.items) path = absolute_path(current_folder_, path);
        }
        return options;
    }

    std::vector<std::string> find_levels() {
        const std::string path = absolute_path(current_folder_, map_);
        std::vector<std::string> paths;
        if (!options_.flag("only") && !options_.flag("low-detail")) {
            paths = scan::lod_members(files_, path);
        } else if (const auto found = files_.find(std::string(folder_of(path)), name_of(path))) {
            paths = {*found};
        }
        // The first stage will say that it cannot be read.
        if (paths.empty()) paths = {path};
        return paths;
    }

    dif::Target game() const { return dif::target_named(target_.settings->options.text("target")); }

    void write(const DirectRun::Output& output, bool failed) const {
        const std::string& part = output.rule->part;
        // Like the original, map2dif adds no image to the user's textures.
        if (part == "white") {
            if (failed) return;
            fmt::print(stderr,
                       "{}: warning: the game needs an image for the placeholder; put a WHITE.png {}\n", dif_,
                       game() == dif::Target::tribes2 ? "in the mod's textures folder" : "beside the .dif");
            return;
        }
        const std::string path = join_path(output_folder_, name_of(output.path));
        disk_->write(path, output.bytes);
        if (part == "points") fmt::print("wrote {}; load it in the editor as a point file\n", path);
        if (!path.ends_with(".dif")) return;
        summarise(dif::read(output.bytes));
        fmt::print("wrote {}\n", path);
    }

    void summarise(const dif::File& file) const {
        for (const dif::Interior& level : file.levels) {
            fmt::print("level {}: {}, {}, {}, {}\n", level.detail_level,
                       counted(level.surfaces.size(), "surface"), counted(level.zoning.zones.size(), "zone"),
                       counted(level.nodes.size(), "BSP node"),
                       counted(level.lighting.sheets.size(), "lightmap sheet"));
            if (!options_.flag("noisy")) continue;
            for (const dif::Usage& usage : dif::usage(level, game()))
                fmt::print("  {:>7} of {:>6} {}\n", usage.count, usage.limit, usage.quantity);
        }
    }

    std::string current_folder_ = native_system().current_folder();
    std::unique_ptr<Disk> disk_ = native_system().open_disk(current_folder_);
    DiskView files_{*disk_};
    const Options& options_;
    std::string map_;
    std::string output_folder_;
    std::string dif_;
    Target target_;
};

}  // namespace

ExitStatus run(const CommandLine& line, const RuleFile& rule) {
    return Compilation(line, rule).run();
}

}  // namespace difbuild::map2dif
