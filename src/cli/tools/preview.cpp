// difbuild preview: a picture or a model of interiors.
#include "assets/preview/preview.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/named_output.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "cli/viewing/drawn_textures.h"
#include "platform/disk_view.h"
#include "project/planning/protected_inputs.h"

namespace difbuild {
namespace {

constexpr int jpeg_quality = 92;

// In the order of preview::Show.
std::vector<std::string> show_names() {
    return {"lit", "textures", "lightmaps", "zones", "hulls"};
}

// None if the option is absent. `form` is like "X,Y:Z", and gives the count.
std::vector<double> numbers(const Invocation& invocation, const std::string& option, std::string_view form) {
    if (!invocation.has(option)) return {};
    constexpr std::string_view separators = ",:x ";
    const std::string text = invocation.value(option);
    std::vector<double> values;
    bool valid = true;
    for (const std::string_view word : split(text, separators)) {
        const std::optional<double> value = parse_number(word);
        valid = valid && value && std::abs(*value) < 1e9;
        values.push_back(value.value_or(0));
    }
    if (!valid || values.size() != split(form, separators).size())
        throw Error(fmt::format("{} cannot be '{}'; write it as {}", option, text, form));
    return values;
}

preview::Settings settings_from(const Invocation& invocation) {
    const auto number = [&](const std::string& option) {
        const std::vector<double> one = numbers(invocation, option, "NUMBER");
        return one.empty() ? std::nullopt : std::optional(one[0]);
    };
    const auto whole = [](double value) {
        if (value < 0 || value != std::floor(value))
            throw Error("--size and --level take whole numbers from 0");
        return static_cast<std::uint32_t>(value);
    };
    if (invocation.has("--from") + invocation.has("--camera") + invocation.has("--top") > 1)
        throw Error("give only one of --from, --camera and --top");
    preview::Settings settings;
    if (const auto n = numbers(invocation, "--size", "WIDTHxHEIGHT"); !n.empty())
        settings.size = {whole(n[0]), whole(n[1])};
    if (const auto n = numbers(invocation, "--from", "BEARING,HEIGHT"); !n.empty())
        std::tie(settings.azimuth, settings.elevation) = std::pair(n[0], n[1]);
    if (const auto n = numbers(invocation, "--camera", "X,Y,Z:X,Y,Z"); !n.empty())
        settings.camera = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    image::check_size(settings.size);
    const std::vector<std::string> names = show_names();
    settings.show = static_cast<preview::Show>(std::ranges::find(names, invocation.value("--show", "lit")) -
                                               names.begin());
    settings.level = whole(number("--level").value_or(0));
    settings.field_of_view = number("--fov");
    settings.cut = number("--cut");
    settings.daylight = number("--daylight").value_or(settings.daylight);
    settings.exposure = number("--exposure").value_or(settings.exposure);
    settings.alarm = invocation.has("--alarm");
    settings.transparent = invocation.has("--transparent");
    return settings;
}

struct Subject {
    std::string path;
    std::vector<Dependency> dependencies;  // If it was built here.
    std::optional<Bytes> unwritten;        // If it was built in memory.
};

// Builds the interiors that the words name. A .dif that difbuild did not write is taken as it is, and never
// replaced.
std::vector<Subject> subjects_of(const std::vector<std::string>& words, const Workspace& workspace,
                                 Console& console, Reporter& reporter) {
    std::vector<Subject> subjects;
    std::vector<std::string> to_build;
    // The build whose command we are holds the lock, and alone may write its outputs.
    const bool nested = workspace.is_nested();
    std::unique_ptr<Project> project;
    for (const std::string& word : words) {
        const std::string path = workspace.path_of(word);
        bool as_it_is =
            equal_ignoring_case(extension_of(path), ".dif") && workspace.disk().stamp(path).exists();
        if (!project &&
            (!as_it_is || (!nested && !leaves_root(path) && workspace.disk().stamp(state_folder).exists())))
            project = workspace.open(nested ? State::Access::read : State::Access::write, console);
        if (as_it_is && project) {
            FileTree& tree = project->graph().tree;
            File* output = output_holding(tree, path);
            as_it_is = output == nullptr || (output->path != path && !output->is_set) ||
                       !tree.is_ours(tree.file(path));
        }
        if (as_it_is) {
            subjects.push_back({path});
        } else {
            to_build.push_back(word);
        }
    }
    if (to_build.empty()) return subjects;

    const auto& targets = project->graph().targets;
    std::vector<TargetId> wanted = workspace.select(*project, to_build);
    std::erase_if(wanted, [&](TargetId id) { return targets[id].rule->name != interior_rule; });
    if (wanted.empty()) throw Error("that is no interior; name a .dif, a map or a folder of maps");
    BuildSettings settings = project->settings(nested ? Mode::in_memory : Mode::build);
    settings.list_dependencies = true;
    auto outcomes = project->build(wanted, settings, reporter);
    Cancellation::throw_if_due();
    for (const TargetId id : wanted) {
        std::vector<std::string> paths{targets[id].name()};
        paths.insert(paths.end(), outcomes[id].members.begin(), outcomes[id].members.end());
        for (const std::string& path : paths)
            subjects.push_back({path, outcomes[id].dependencies, project->graph().tree.file(path).unwritten});
    }
    return subjects;
}

// Several interiors as one: that level of each, or its last, and their moving parts.
struct Scene {
    dif::File file;
    preview::Textures textures;
};

Scene scene_of(DiskView& disk, const std::string& root, const std::vector<Subject>& subjects,
               std::uint32_t level, const std::vector<std::string>& folders, Reporter& reporter) {
    Scene scene;
    DrawnTextures search(disk, root, folders);
    std::size_t most_levels = 0;
    for (const Subject& subject : subjects) {
        dif::File file = subject.unwritten ? dif::read(*subject.unwritten)
                                           : scan::decode_file(disk, subject.path, dif::read);
        std::vector<std::string> missing;
        for (const auto& [name, material] : drawn_materials(file)) {
            if (scene.textures.contains(lower(name))) continue;
            try {
                if (const auto found = search.find(material, subject.path, subject.dependencies)) {
                    scene.textures.emplace(lower(name), search.read(*found));
                } else {
                    missing.push_back(name);
                }
            } catch (const Error& error) {
                reporter.diagnostic({Severity::warning, error.diagnostic().message + "; it is drawn grey",
                                     error.diagnostic().file});
            }
        }
        if (!missing.empty())
            reporter.diagnostic(
                {Severity::warning,
                 fmt::format("drawn grey, because they were not found: {}; name their folder with --textures",
                             join(missing, ", ")),
                 subject.path});
        most_levels = std::max(most_levels, file.levels.size());
        if (file.levels.empty()) continue;
        auto& list = scene.file.levels.empty() ? scene.file.levels : scene.file.sub_objects;
        list.push_back(std::move(file.levels[std::min<std::size_t>(level, file.levels.size() - 1)]));
        std::ranges::move(file.sub_objects, std::back_inserter(scene.file.sub_objects));
    }
    if (level >= most_levels)
        throw Error(fmt::format("there is no level {}: it has {}, numbered from 0", level,
                                counted(most_levels, "level")),
                    subjects[0].path);
    return scene;
}

int run_preview(const Invocation& invocation) {
    Console console(invocation);
    Reporter reporter(console);
    preview::Settings settings = settings_from(invocation);
    const std::string kind = lower(extension_of(invocation.value("--output")));
    if (!contains({".png", ".jpg", ".glb"}, kind))
        throw Error("the output's name must end in .png, .jpg or .glb");

    // These two say what to draw here, and must not change what is built.
    Invocation for_build = invocation;
    for_build.given.erase("--level");
    for_build.given.erase("--textures");
    const Workspace workspace(for_build);
    std::vector<std::string> folders = invocation.values("--textures");
    for (std::string& folder : folders) folder = workspace.path_of(folder);
    const NamedOutput output(workspace, invocation.value("--output"), input_kind("picture" + kind));
    const std::vector<Subject> subjects =
        subjects_of(invocation.values("TARGET"), workspace, console, reporter);

    try {
        if (!reporter.saw_error()) {
            DiskView disk(workspace.disk());
            const Scene scene = scene_of(disk, workspace.root(), subjects, std::exchange(settings.level, 0),
                                         folders, reporter);
            if (disk.has_read(output.path())) throw overwrites_input(output.path(), "a texture");
            if (invocation.has("--top")) settings.top_down = preview::frame_of(scene.file, settings.size);
            const auto picture = [&] { return preview::render(scene.file, scene.textures, settings); };
            output.write(kind == ".glb"   ? preview::to_glb(scene.file, scene.textures)
                         : kind == ".jpg" ? image::write_jpeg(picture(), jpeg_quality)
                                          : image::write_png(picture()),
                         console);
            reporter.output({.path = output.path()});
        }
    } catch (const Error& error) {
        reporter.diagnostic(error.diagnostic());
    }
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command preview_command() {
    return {.name = "preview",
            .summary = "Draws interiors, or exports them as a glTF model",
            .examples = {"difbuild preview inn.dif -o inn.png",
                         "difbuild preview inn_0.map --top --cut 2 --show zones -o plan.png",
                         "difbuild preview inn_0.map --camera=-1,6.5,1.9:-8,9.5,1.3 -o room.png",
                         "difbuild preview inn_0.map -o inn.glb"},
            .arguments = {{"TARGET", "A .dif, or a map or folder of the project, which is built first",
                           Argument::values, true},
                          {"-o,--output", "A .png, .jpg or .glb", Argument::value, true},
                          {"--size", "WIDTHxHEIGHT, in pixels (default: 1280x800)"},
                          {"--from", "BEARING,HEIGHT in degrees, from which all is framed (default: 150,28)"},
                          {"--camera", "X,Y,Z:X,Y,Z: the eye, and the point that it looks at"},
                          {"--top", "From straight above, without perspective", Argument::flag},
                          {"--fov", "Degrees across the picture"},
                          {"--cut", "Leave out all above this height"},
                          {"--level", "The level of detail, from 0"},
                          {"--show", "What to draw (default: lit)", Argument::value, false, show_names()},
                          {"--daylight", "Scales the sun and the sky (default: 1)"},
                          {"--exposure", "Scales texture times light (default: 2)"},
                          {"--alarm", "With the alarm state's lighting", Argument::flag},
                          {"--transparent", "No sky behind the interior", Argument::flag},
                          {"--textures", "One more folder to find textures in", Argument::values}},
            .run = run_preview,
            .uses_project = true};
}

}  // namespace difbuild
