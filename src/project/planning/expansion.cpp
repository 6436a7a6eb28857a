#include "project/planning/expansion.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

// The path without its "_N", or nothing if it has none.
std::optional<std::string> set_path(std::string_view path) {
    const std::string_view stem = stem_of(path);
    if (stem.size() < 3 || stem[stem.size() - 2] != '_' || stem.back() < '0' || stem.back() > '9')
        return std::nullopt;
    const std::string_view extension = extension_of(path);
    return std::string(path.substr(0, path.size() - extension.size() - 2)).append(extension);
}

bool groups_sources(const Entry& entry) {
    const RuleFile& rule = *entry.rule;
    return rule.numbered &&
           (rule.numbered_when.empty() || entry.settings->options.holds(rule.numbered_when).value_or(false));
}

// Naming one member of a numbered set names them all.
std::vector<std::string> patterns_of(const Entry& entry) {
    std::vector<std::string> patterns = entry.patterns;
    for (const std::string& pattern : entry.patterns) {
        if (!groups_sources(entry) || has_wildcard(pattern) || !set_path(pattern)) continue;
        for (char digit = '0'; digit <= '9'; ++digit) {
            patterns.push_back(pattern);
            patterns.back()[pattern.size() - extension_of(pattern).size() - 1] = digit;
        }
    }
    return patterns;
}

// A folder's name excludes all that is in it.
std::vector<std::string> exclusions_of(const Entry& entry) {
    std::vector<std::string> patterns = entry.exclude;
    for (const std::string& pattern : entry.exclude) patterns.push_back(pattern + "/**");
    if (std::ranges::any_of(entry.patterns, has_wildcard)) {
        patterns.insert(patterns.end(), entry.rule->exclude.begin(), entry.rule->exclude.end());
    }
    return patterns;
}

}  // namespace

void fail(const Entry& entry, const std::string& message) {
    throw Error(message, entry.place.file, entry.place.line, entry.place.column);
}

Patterns::Patterns(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
    for (const std::string& pattern : patterns_) {
        endings_.push_back(pattern.substr(pattern.find_last_of("*?/") + 1));
        const bool names_folder =
            pattern.starts_with("**/") && pattern.ends_with("/**") && pattern.size() > 6;
        const std::string name = names_folder ? pattern.substr(3, pattern.size() - 6) : "";
        folders_.push_back(has_wildcard(name) ? "" : lower(name));
    }
}

const std::string* Patterns::matching(std::string_view path) const {
    for (std::size_t i = 0; i < patterns_.size(); ++i) {
        const std::string& ending = endings_[i];
        if (path.size() < ending.size() ||
            !equal_ignoring_case(path.substr(path.size() - ending.size()), ending))
            continue;
        if (!folders_[i].empty() && lower(path).find(folders_[i]) == std::string::npos) continue;
        if (matches_pattern(patterns_[i], path)) return &patterns_[i];
    }
    return nullptr;
}

Expansion::Expansion(const Entry& of) : entry(of), patterns(patterns_of(of)), exclusions(exclusions_of(of)) {}

// With `output-dir`, the folders below a pattern's fixed beginning are kept.
std::string Expansion::folder_for(std::string_view source) const {
    if (!entry.output_folder) return std::string(folder_of(source));
    const std::string* pattern = patterns.matching(source);
    if (pattern == nullptr) return *entry.output_folder;
    const std::size_t fixed =
        folder_of(std::string_view(*pattern).substr(0, pattern->find_first_of("*?"))).size();
    return normal_path(*entry.output_folder + "/" + std::string(folder_of(source).substr(fixed)));
}

void Expansion::add_target(std::vector<Source> target_sources, std::string model) {
    const Options& options = entry.settings->options;
    const Rule& rule = entry.rule->rule;
    if (entry.output_folder && !model.empty())
        model = join_path(folder_for(target_sources.front().path), name_of(model));
    Target target{&rule, {}, std::move(target_sources), entry.settings, entry.alias};
    target.outputs.reserve(rule.outputs.size());
    for (const OutputRule& output : rule.outputs) {
        bool made = output.when.empty() || options.holds(output.when).value_or(false);
        for (const std::string& pattern : output.or_source) {
            for (const Source& source : target.sources)
                made = made || matches_name(pattern, name_of(source.path));
        }
        const bool first = target.outputs.empty();
        if (!made && !first) {
            target.outputs.emplace_back();
            continue;
        }
        const auto value = [&](std::string_view name) {
            if (const auto part = path_placeholder(name, model)) return std::string(*part);
            made = made && options.has(name);
            return options.text(name);
        };
        std::string path =
            normal_path(expand(first && !entry.output.empty() ? entry.output : output.path, std::ref(value)));
        if (made && name_of(path).empty())
            fail(entry, fmt::format("the output '{}' has no name; give it a file's path", output.part));
        if (first && !name_of(path).empty()) model = path;
        target.outputs.push_back(made ? std::move(path) : "");
    }
    if (std::ranges::all_of(target.outputs, &std::string::empty))
        fail(entry, "with these options the rule has no output; set 'output'");
    targets.push_back(std::move(target));
}

void Expansion::make_targets() {
    targets.clear();
    if (entry.patterns.empty()) {
        const std::string first = entry.listed.empty() ? "" : entry.listed.front().path;
        return add_target(entry.listed, groups_sources(entry) ? set_path(first).value_or(first) : first);
    }
    targets.reserve(sources.size());
    std::unordered_map<std::string, std::size_t> sets;
    for (const std::string& path : sources) {
        const std::optional<std::string> set = groups_sources(entry) ? set_path(path) : std::nullopt;
        if (set) {
            const auto [known, added] =
                sets.try_emplace(join_path(folder_of(*set), lower(name_of(*set))), targets.size());
            if (!added) {
                targets[known->second].sources.push_back({path, entry.settings});
                continue;
            }
        }
        add_target({{path, entry.settings}}, set.value_or(path));
    }
    for (const auto& [set, index] : sets) {
        std::ranges::stable_sort(targets[index].sources, {},
                                 [](const Source& source) { return stem_of(source.path).back(); });
    }
}

}  // namespace difbuild
