// difbuild init: a starter manifest, a first level if that makes levels, and the files that an editor and the
// game need. It overwrites nothing.
#include <fmt/core.h>

#include <algorithm>

#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "cli/tools/game_script.h"
#include "compile/fgd.h"
#include "compile/marble/definitions.h"
#include "project/rules/embedded.h"

namespace difbuild {
namespace {

constexpr std::string_view starters_folder = "manifests/starters";
constexpr std::string_view first_level_folder = "manifests/first-level";
constexpr std::string_view level_rule = "marble-level";

std::string embedded_text(std::string_view path) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path == path) return std::string(file.text);
    }
    throw std::logic_error(fmt::format("{} is not embedded", path));
}

std::vector<std::string> starter_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (folder_of(file.path) == starters_folder) names.emplace_back(stem_of(file.path));
    }
    return names;
}

// TrenchBroom has one texture folder, and names textures from there. So this is the deepest folder that the
// search of every interior passes through.
std::string texture_root(Project& project) {
    std::optional<std::string> root;
    for (const Target& target : project.graph().targets.items) {
        if (target.rule->name != interior_rule) continue;
        const Options& options = target.settings->options;
        const std::string start(options.has("textures") ? options.text("textures")
                                                        : folder_of(target.sources.front().path));
        if (!root) root = start;
        while (!root->empty() && !is_within(start, *root)) root = std::string(folder_of(*root));
    }
    for (const Entry& entry : project.manifest().entries) {
        if (root || entry.rule->rule.name != interior_rule) continue;
        const Options& options = entry.settings->options;
        if (options.has("textures") || !entry.patterns.empty()) {
            root = options.has("textures") ? options.text("textures")
                                           : std::string(folder_of(entry.patterns.front()));
            while (has_wildcard(*root)) root = std::string(folder_of(*root));
        }
    }
    return root.value_or("");
}

class Writer {
public:
    Writer(Disk& disk, Console& console) : writer_(disk), console_(console) {}

    // Returns whether it was written.
    bool offer(const std::string& path, const std::string& text) {
        const bool is_there = !writer_.create(path, text);
        console_.emit(Event("output").text("path", path).text("status", is_there ? "unchanged" : "written"));
        console_.say(is_there ? fmt::format("kept {}, which is already there", path) : "wrote " + path);
        return !is_there;
    }

private:
    SafeWriter writer_;
    Console& console_;
};

bool makes_levels(const Project& project) {
    return std::ranges::any_of(project.manifest().entries,
                               [](const Entry& entry) { return entry.rule == built_in_rule(level_rule); });
}

void offer_first_level(Project& project, Writer& writer) {
    const std::string textures = texture_root(project);
    for (const EmbeddedFile& file : embedded_files()) {
        if (folder_of(file.path) != first_level_folder) continue;
        writer.offer(join_path(extension_of(file.path) == ".map" ? "levels" : textures, name_of(file.path)),
                     std::string(file.text));
    }
}

void offer_trenchbroom(Project& project, Writer& writer, Console& console) {
    const bool is_marble = makes_levels(project);
    // The TrenchBroom kit has a game "MarbleBlast" of its own.
    const std::string game = is_marble ? "MarbleBlast-difbuild" : "Torque";
    const std::string folder = join_path("trenchbroom", game);
    const auto embedded = [](std::string_view name) {
        return embedded_text(join_path("manifests/editor/trenchbroom", name));
    };
    const std::string textures = texture_root(project);
    constexpr std::string_view mark = "@TEXTURES@";
    std::string config = embedded(is_marble ? "MarbleGameConfig.cfg" : "GameConfig.cfg");
    config.replace(config.find(mark), mark.size(), json_string(textures.empty() ? "." : textures));
    writer.offer(join_path(folder, "GameConfig.cfg"), config);
    writer.offer(join_path(folder, "CompilationProfiles.cfg"), embedded("CompilationProfiles.cfg"));
    writer.offer(join_path(folder, game + ".fgd"),
                 is_marble ? compile::marble::entity_definitions() : compile::entity_definitions());
    console.say(
        fmt::format("Copy {} into TrenchBroom's games folder. In its preferences, set the path of the game\n"
                    "{} to this folder, and its tool to the difbuild program.",
                    folder, game));
}

int run_init(const Invocation& invocation) {
    Console console(invocation);
    const std::unique_ptr<Disk> disk = invocation.open_disk();
    Writer writer(*disk, console);
    const std::string starter =
        embedded_text(fmt::format("{}/{}.yaml", starters_folder, invocation.value("STARTER", "torque")));
    // A project that is under way gets no first level.
    const bool starts_levels = writer.offer(manifest_name, starter) &&
                               starter.find(fmt::format("rule: {}", level_rule)) != std::string::npos;

    if (starts_levels || invocation.has("--editor") || invocation.has("--game-script")) {
        Project project(invocation.system, invocation.folder, State::Access::none, {}, {}, nullptr);
        if (starts_levels) offer_first_level(project, writer);
        if (starts_levels || invocation.has("--editor")) offer_trenchbroom(project, writer, console);
        if (starts_levels) console.say("Run difbuild to make a level and its zip from levels/first.map.");
        if (invocation.has("--game-script")) {
            const std::string folder = normal_path(invocation.value("--game-script"));
            const std::string stamp = join_path(folder, "difbuild.stamp");
            writer.offer(join_path(folder, "difbuild.cs"),
                         game_script(embedded_text("manifests/editor/difbuild.cs"), project.manifest()));
            if (project.manifest().game_stamp != stamp)
                console.say(
                    fmt::format("Add this line to {}:\n  game-stamp: {}", manifest_name, json_string(stamp)));
        }
    }
    console.done(true);
    return exit_done;
}

}  // namespace

Command init_command() {
    return {
        .name = "init",
        .summary = "Writes a starter manifest here, and files for an editor or the game; overwrites nothing",
        .examples = {"difbuild init", "difbuild init marble-gold",
                     "difbuild init tribes2 --editor trenchbroom", "difbuild init --game-script starter.fps"},
        .arguments = {{"STARTER",
                       "The game whose layout the manifest follows (default: torque); marble-gold, "
                       "marble-platinum and openmbu come with a first level",
                       Argument::value, false, starter_names()},
                      {"--editor",
                       "Also write this editor's game configuration",
                       Argument::value,
                       false,
                       {"trenchbroom"}},
                      {"--game-script",
                       "Also write difbuild.cs, which reloads interiors in the game, to this mod folder"}},
        .run = run_init};
}

}  // namespace difbuild
