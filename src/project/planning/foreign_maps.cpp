#include "project/planning/foreign_maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/map/foreign.h"

namespace difbuild {
namespace {

std::optional<std::string_view> foreign_kind(const Disk& disk, const std::string& path) {
    if (!equal_ignoring_case(extension_of(path), ".map")) return std::nullopt;
    try {
        return map::foreign_kind(disk.read(path));
    } catch (const Error&) {
        return std::nullopt;  // Another rule has yet to make it, or its target will say what is wrong.
    }
}

}  // namespace

std::optional<Diagnostic> skip_foreign_maps(Expansion& expansion, const Manifest& manifest, FileTree& tree) {
    const Entry& entry = expansion.entry;
    if (entry.rule != built_in_rule(interior_rule) || entry.patterns.empty()) return std::nullopt;
    std::map<std::string, std::string_view> kinds;
    for (const Target& target : expansion.targets) {
        if (tree.file(target.name()).written != no_file) continue;
        const auto is_named = [&](const Source& source) {
            return contains(manifest.named_files, source.path);
        };
        if (manifest.names_only_maps && std::ranges::none_of(target.sources, is_named)) continue;
        for (const Source& source : target.sources) {
            if (contains(entry.patterns, source.path) || is_named(source)) continue;
            if (const auto kind = foreign_kind(tree.disk(), source.path)) kinds.emplace(source.path, *kind);
        }
    }
    if (kinds.empty()) return std::nullopt;

    // So that `watch` hears if one of them turns into a brush map.
    for (const auto& [path, kind] : kinds) tree.hash(tree.file(path));
    std::erase_if(expansion.sources, [&](const std::string& path) { return kinds.contains(path); });
    expansion.make_targets();
    const auto& [first, kind] = *kinds.begin();
    const std::string others =
        kinds.size() == 1 ? "" : fmt::format(", like {}", counted(kinds.size() - 1, "other file"));
    return Diagnostic{
        Severity::note,
        fmt::format("skipped{}, because it is no brush map but seems to be {}; 'exclude' in the "
                    "manifest ends this note",
                    others, kind),
        first};
}

}  // namespace difbuild
