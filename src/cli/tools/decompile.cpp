// difbuild decompile: maps back from a .dif.
#include "assets/decompile/decompile.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/named_output.h"
#include "cli/output/reporter.h"
#include "engine/files/safe_writer.h"
#include "formats/image/header.h"
#include "platform/disk_view.h"
#include "scan/game_search.h"

namespace difbuild {
namespace {

std::string level_path(const std::string& output, std::size_t level) {
    std::string_view stem = stem_of(output);
    if (stem.ends_with("_0")) stem.remove_suffix(2);
    return join_path(folder_of(output), fmt::format("{}_{}{}", stem, level, extension_of(output)));
}

// One level goes to the file that was named, and several to the numbered set of that name. Throws Error if a
// file is in the way.
std::vector<std::string> map_paths(const Workspace& workspace, const std::string& word, std::size_t levels) {
    const std::string output = workspace.path_of(word);
    DiskView disk(workspace.disk());
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < (levels > 1 ? decompile::max_levels : 1); ++i) {
        const std::string path = levels > 1 ? level_path(output, i) : output;
        // Case is ignored, since the project may move to a disk on which those are one file.
        const std::optional<std::string> there = disk.find(std::string(folder_of(path)), name_of(path));
        if (there || workspace.disk().stamp(path).exists()) {
            throw Error(i < levels
                            ? "this exists already, and decompile never replaces a file; choose another name"
                            : "this would become a level of the new set of maps; choose another name",
                        there.value_or(path));
        }
        if (i < levels)
            paths.push_back(
                NamedOutput(workspace, levels > 1 ? level_path(normal_path(word), i) : word).path());
    }
    return paths;
}

// Those that the project would build the map with, after the command line has had its say.
Options interior_options(const Workspace& workspace, const std::string& map) {
    const std::unique_ptr<Project> project = workspace.open_without_state();
    const Entry* chosen = nullptr;
    for (const Entry& entry : project->manifest().entries) {
        if (entry.rule->rule.name != interior_rule) continue;
        if (chosen == nullptr) chosen = &entry;
        if (std::ranges::any_of(entry.patterns,
                                [&](const auto& pattern) { return matches_pattern(pattern, map); }))
            return entry.settings->options;
    }
    return chosen != nullptr ? chosen->settings->options : built_in_rule(interior_rule)->defaults();
}

// Measures the image that the game shows on the .dif, or else the one that a build of the map would find.
class ImageSizes {
public:
    ImageSizes(const Workspace& workspace, const std::string& dif, const std::string& map,
               const Options& options, Reporter& reporter)
        : files_(workspace.disk()),
          folders_{std::string(folder_of(dif)), absolute_path(workspace.root(), folder_of(dif))},
          game_(files_, dif::target_named(options.text("target")), {options.list("stock")}),
          tribes2_(files_, dif::Target::tribes2, {options.list("stock")}),
          build_(files_, {map,
                          options.has("textures") ? normal_path(options.text("textures"))
                                                  : std::string(folder_of(map)),
                          "", options.flag("search-parents")}),
          reporter_(reporter) {}

    std::optional<image::Size> of(const std::string& texture) {
        try {
            const scan::Texture built = build_.find(texture);
            const auto [path, size] = in_game(texture);
            if (!built.lookup.path) return path.empty() ? std::nullopt : std::optional(size);
            if (path.empty()) return built.size;
            if (size != built.size) {
                reporter_.diagnostic(
                    {Severity::warning,
                     fmt::format(
                         "the game shows this image of {}x{}, and the map is aligned for it, but a build "
                         "would measure {}, of {}x{}; remove one of them",
                         size.width, size.height, *built.lookup.path, built.size.width, built.size.height),
                     path});
            }
            return size;
        } catch (const Error& error) {
            reporter_.diagnostic({Severity::warning, error.diagnostic().message, error.diagnostic().file});
            return std::nullopt;
        }
    }

private:
    // The project's root may lie below the game's, so the second folder is absolute. And many files for
    // Tribes 2 have no sign of that in them, so its search is always tried.
    std::pair<std::string, image::Size> in_game(const std::string& texture) {
        for (scan::GameSearch* search : {&game_, &tribes2_}) {
            for (const std::string& folder : folders_) {
                const std::optional<std::string> path = search->find(folder, texture).path;
                if (!path) continue;
                const image::Size size = image::read_header(search->files().read(*path)).size;
                if (size.width > 0 && size.height > 0) return {*path, size};
            }
        }
        return {};
    }

    DiskView files_;
    std::array<std::string, 2> folders_;
    scan::GameSearch game_;
    scan::GameSearch tribes2_;
    scan::TextureSearch build_;
    Reporter& reporter_;
};

void write_maps(const dif::File& file, const std::string& dif, const std::vector<std::string>& paths,
                const Workspace& workspace, const Options& options, Reporter& reporter) {
    ImageSizes sizes(workspace, dif, paths[0], options, reporter);
    const decompile::Settings settings{[&](const std::string& texture) { return sizes.of(texture); }};
    Diagnostics diagnostics;
    const decompile::Result result = in_file(
        dif, diagnostics, [&](Diagnostics& own) { return decompile::decompile(file, settings, own); });
    if (!result.missing_images.empty()) {
        reporter.diagnostic(
            {Severity::warning,
             fmt::format(
                 "no image was found for {}, so the alignment is right only if that is {}x{} (WHITE: 16x16); "
                 "name the images' folder with --textures, and decompile again",
                 join(result.missing_images, ", "), decompile::assumed_size.width,
                 decompile::assumed_size.height),
             dif});
    }
    for (const Diagnostic& diagnostic : diagnostics.list()) reporter.diagnostic(diagnostic);

    std::vector<std::string> texts;
    texts.reserve(paths.size());
    for (const map::Map& map : result.levels)
        texts.push_back(in_file(dif, [&] { return decompile::to_text(map); }));
    // No log says that these are ours: from now on they are the user's sources.
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!SafeWriter(workspace.disk()).create(paths[i], texts[i]))
            throw Error("this file appeared meanwhile, and was not replaced; choose another name", paths[i]);
        reporter.output({.path = paths[i]});
    }
}

int run_decompile(const Invocation& invocation) {
    Console console(invocation);
    Reporter reporter(console);
    const std::string output = invocation.value("--output");
    if (!equal_ignoring_case(extension_of(output), ".map")) throw Error("the output's name must end in .map");
    const Workspace workspace(invocation);
    const Options options = interior_options(workspace, workspace.path_of(output));
    const std::string dif = workspace.path_of(invocation.value("FILE"));
    const auto succeeds = [&](const auto& work) {
        try {
            work();
        } catch (const Error& error) {
            reporter.diagnostic(error.diagnostic());
        }
        return !reporter.saw_error();
    };
    dif::File file;
    if (succeeds([&] { file = in_file(dif, [&] { return dif::read(workspace.disk().read(dif)); }); })) {
        const std::vector<std::string> paths = map_paths(
            workspace, output, std::clamp<std::size_t>(file.levels.size(), 1, decompile::max_levels));
        succeeds([&] { write_maps(file, dif, paths, workspace, options, reporter); });
    }
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command decompile_command() {
    Command command{
        .name = "decompile",
        .summary = "Makes a map from a .dif whose source is lost",
        .examples =
            {"difbuild decompile data/interiors/tower.dif -o data/interiors/tower2.map",
             "difbuild decompile base/interiors/bunker.dif -o src/bunker.map --textures base/textures"},
        .arguments = {{"FILE", "A .dif, made by any compiler", Argument::value, true},
                      {"-o,--output",
                       "A new .map; several detail levels become NAME_0.map, NAME_1.map and so on",
                       Argument::value, true}},
        .run = run_decompile};
    // These say where the images are.
    for (const OptionRule& option : built_in_rule(interior_rule)->options) {
        if (contains({"target", "textures", "stock"}, option.name))
            command.arguments.push_back(argument_for(option));
    }
    return command;
}

}  // namespace difbuild
