#include "project/planning/protected_inputs.h"

#include <array>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "project/planning/expansion.h"

namespace difbuild {
namespace {

constexpr const char* texture = "a texture";
constexpr const char* mesh = "a mesh";
constexpr const char* rule_file = "a rule";

constexpr std::array<std::pair<std::string_view, const char*>, 15> kinds{{{".map", "a map"},
                                                                          {".csx", "a scene"},
                                                                          {".obj", mesh},
                                                                          {".mtl", mesh},
                                                                          {".gltf", mesh},
                                                                          {".glb", mesh},
                                                                          {".wad", "a wad"},
                                                                          {".mis", "a mission"},
                                                                          {".mcs", "a mission"},
                                                                          {".png", texture},
                                                                          {".jpg", texture},
                                                                          {".jpeg", texture},
                                                                          {".tga", texture},
                                                                          {".bmp", texture},
                                                                          {".dds", texture}}};

// Whether the user chose the path, by `output` or by an option, rather than the rule.
bool is_chosen(const Entry& entry, std::size_t place) {
    if (place == 0 && !entry.output.empty()) return true;
    const std::string& path = entry.rule->rule.outputs[place].path;
    return std::ranges::any_of(entry.rule->options, [&](const OptionRule& option) {
        return option.type == OptionRule::Type::path &&
               path.find('{' + option.name + '}') != std::string::npos;
    });
}

// What a built-in rule's output is, going by its default name. One that is just an option says nothing.
bool may_be(const OutputRule& output, const char* kind) {
    const std::string_view ending = extension_of(output.path);
    return ending.empty() || ending.ends_with('}') || input_kind(output.path) == kind;
}

}  // namespace

const char* input_kind(std::string_view path) {
    if (equal_ignoring_case(name_of(path), manifest_name)) return "the manifest";
    const std::string_view extension = extension_of(path);
    if (equal_ignoring_case(name_of(folder_of(path)), "rules") &&
        (equal_ignoring_case(extension, ".yaml") || equal_ignoring_case(extension, ".yml"))) {
        return rule_file;
    }
    for (const auto& [ending, kind] : kinds) {
        if (equal_ignoring_case(extension, ending)) return kind;
    }
    return nullptr;
}

bool is_reserved(std::string_view path) {
    const std::string_view top = path.substr(0, path.find('/'));
    return equal_ignoring_case(path, manifest_name) || equal_ignoring_case(top, state_folder) ||
           equal_ignoring_case(top, replaced_folder);
}

void refuse_input(const Entry& entry, const std::string& path, std::string_view kind) {
    fail(entry, path + ": " + overwrites_input(path, kind).diagnostic().message);
}

void guard_output(const Entry& entry, std::size_t place, File& output, const Disk& disk) {
    if (output.written != no_file) return;
    const bool chosen = is_chosen(entry, place);
    const char* kind = chosen || output.path.starts_with("rules/") ? input_kind(output.path) : nullptr;
    if (kind == nullptr || (!chosen && kind != rule_file) || !disk.stamp(output.path).exists()) return;

    const bool built_in = entry.rule == built_in_rule(entry.rule->rule.name);
    const bool of_its_kind = may_be(entry.rule->rule.outputs[place], kind);
    const bool was_read = output.stored && output.hash != no_file;
    if (was_read || (built_in && !of_its_kind)) refuse_input(entry, output.path, kind);
    // A rule that runs once has no state, so it cannot tell its last output from an input. And a picture or a
    // model is often made to take the place of one that a game shipped with.
    if (!entry.anywhere && !(of_its_kind && (kind == texture || kind == mesh))) output.guarded_as = kind;
}

}  // namespace difbuild
