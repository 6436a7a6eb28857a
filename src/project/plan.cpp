#include "project/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/paths.h"
#include "base/text.h"

namespace difbuild {
namespace {

// Each round follows outputs through one more rule.
constexpr int most_rounds = 32;

[[noreturn]] void fail(const Entry& entry, const std::string& message) {
    throw Error(message, entry.place.file, entry.place.line, entry.place.column);
}

// Most patterns end in a fixed text, which rules out most paths at once.
class Patterns {
public:
    explicit Patterns(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
        for (const std::string& pattern : patterns_) {
            endings_.push_back(pattern.substr(pattern.find_last_of("*?/") + 1));
            const bool names_folder =
                pattern.starts_with("**/") && pattern.ends_with("/**") && pattern.size() > 6;
            const std::string name = names_folder ? pattern.substr(3, pattern.size() - 6) : "";
            folders_.push_back(has_wildcard(name) ? "" : lower(name));
        }
    }
    const std::string* matching(std::string_view path) const {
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
    const std::vector<std::string>& all() const { return patterns_; }

private:
    std::vector<std::string> patterns_;
    std::vector<std::string> endings_;
    std::vector<std::string> folders_;  // The NAME of **/NAME/**.
};

// The path without its "_N", or nothing if it has none.
std::optional<std::string> set_path(std::string_view path) {
    const std::string_view stem = stem_of(path);
    if (stem.size() < 3 || stem[stem.size() - 2] != '_' || stem.back() < '0' || stem.back() > '9')
        return std::nullopt;
    const std::string_view extension = extension_of(path);
    return std::string(path.substr(0, path.size() - extension.size() - 2)).append(extension);
}

// Naming one member of a numbered set names them all.
std::vector<std::string> patterns_of(const Entry& entry) {
    std::vector<std::string> patterns = entry.patterns;
    for (const std::string& pattern : entry.patterns) {
        if (!entry.rule->numbered || has_wildcard(pattern) || !set_path(pattern)) continue;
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

// The work on one entry.
struct Expansion {
    const Entry& entry;
    Patterns patterns{patterns_of(entry)};
    Patterns exclusions{exclusions_of(entry)};
    std::vector<std::string> sources;  // Sorted.
    std::vector<Target> targets;
    bool changed = true;

    // With `output-dir`, the folders below a pattern's fixed beginning are kept.
    std::string folder_for(std::string_view source) const {
        if (!entry.output_folder) return std::string(folder_of(source));
        const std::string* pattern = patterns.matching(source);
        if (pattern == nullptr) return *entry.output_folder;
        const std::size_t fixed =
            folder_of(std::string_view(*pattern).substr(0, pattern->find_first_of("*?"))).size();
        return normal_path(*entry.output_folder + "/" + std::string(folder_of(source).substr(fixed)));
    }

    void add_target(std::vector<Source> target_sources, std::string model) {
        const Options& options = entry.settings->options;
        const Rule& rule = entry.rule->rule;
        if (entry.output_folder && !model.empty())
            model = join_path(folder_for(target_sources.front().path), name_of(model));
        Target target{&rule, {}, std::move(target_sources), entry.settings, entry.alias};
        target.outputs.reserve(rule.outputs.size());
        for (const OutputRule& output : rule.outputs) {
            bool made =
                output.when.empty() || (options.has(output.when) && options.text(output.when) != "false");
            const bool first = target.outputs.empty();
            std::string path = normal_path(expand(first && !entry.output.empty() ? entry.output : output.path,
                                                  [&](std::string_view name) {
                                                      if (const auto part = path_placeholder(name, model))
                                                          return std::string(*part);
                                                      made = made && options.has(name);
                                                      return options.text(name);
                                                  }));
            if (made && name_of(path).empty())
                fail(entry, fmt::format("the output '{}' has no name; give it a file's path", output.part));
            if (first && !name_of(path).empty()) model = path;
            target.outputs.push_back(made ? std::move(path) : "");
        }
        if (std::ranges::all_of(target.outputs, &std::string::empty))
            fail(entry, "with these options the rule has no output; set 'output'");
        targets.push_back(std::move(target));
    }

    void make_targets() {
        targets.clear();
        if (entry.patterns.empty()) {
            const std::string first = entry.listed.empty() ? "" : entry.listed.front().path;
            return add_target(entry.listed, entry.rule->numbered ? set_path(first).value_or(first) : first);
        }
        targets.reserve(sources.size());
        std::unordered_map<std::string, std::size_t> sets;
        for (const std::string& path : sources) {
            const std::optional<std::string> set = entry.rule->numbered ? set_path(path) : std::nullopt;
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
};

class Planner {
public:
    Planner(const Manifest& manifest, Tree& tree) : manifest_(manifest), tree_(tree) {
        expansions_.reserve(manifest.entries.size());
        for (const Entry& entry : manifest.entries) {
            expansions_.push_back({entry});
            for (const Source& source : entry.listed)
                by_hand_.insert(entry.rule->rule.name + ':' + source.path);
        }
    }

    Table<TargetId, Target> plan(std::vector<Diagnostic>& warnings) {
        for (Expansion& expansion : expansions_) find_on_disk(expansion);
        for (int round = 0; follow_outputs(round); ++round) {
        }
        Table<TargetId, Target> targets;
        for (Expansion& expansion : expansions_) {
            const Entry& entry = expansion.entry;
            if (expansion.targets.empty() && !entry.implied) {
                Diagnostic& warning = warnings.emplace_back(entry.place);
                warning.severity = Severity::warning;
                warning.message =
                    fmt::format("no file is left that matches {}; correct the pattern, or remove the entry",
                                join(entry.patterns, " or "));
            }
            targets.items.reserve(targets.size() + expansion.targets.size());
            for (Target& target : expansion.targets) declare(entry, std::move(target), targets);
        }
        if (!manifest_.game_stamp.empty())
            check_place(Entry{.place = manifest_.game_stamp_place}, manifest_.game_stamp);
        tree_.seal();
        return targets;
    }

private:
    bool accepts(const Expansion& expansion, const std::string& path) const {
        if (!by_hand_.empty() && by_hand_.contains(expansion.entry.rule->rule.name + ':' + path)) {
            return contains(expansion.entry.patterns, path);
        }
        return expansion.exclusions.matching(path) == nullptr;
    }

    static void tidy(std::vector<std::string>& paths) {
        if (!std::is_sorted(paths.begin(), paths.end())) std::sort(paths.begin(), paths.end());
        paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    }

    void find_on_disk(Expansion& expansion) {
        for (const std::string& pattern : expansion.patterns.all()) {
            std::vector<std::string> paths = tree_.match_sources(pattern);
            // It may be a folder or an output; if it is nothing, the target will say so.
            if (paths.empty() && !has_wildcard(pattern) && contains(expansion.entry.patterns, pattern))
                paths = {pattern};
            for (std::string& path : paths) {
                if (accepts(expansion, path)) expansion.sources.push_back(std::move(path));
            }
        }
        tidy(expansion.sources);
    }

    // Returns whether any entry's sources changed.
    bool follow_outputs(int round) {
        std::vector<Expansion*> renewed;
        for (Expansion& expansion : expansions_) {
            if (!std::exchange(expansion.changed, false)) continue;
            if (round == most_rounds) {
                fail(expansion.entry, fmt::format("the rule '{}' is in a cycle of rules that match each "
                                                  "other's outputs without end; narrow a pattern",
                                                  expansion.entry.rule->rule.name));
            }
            expansion.make_targets();
            renewed.push_back(&expansion);
        }
        for (Expansion& user : expansions_) {
            for (const Expansion* maker : renewed) offer(*maker, user);
        }
        return std::ranges::any_of(expansions_, &Expansion::changed);
    }

    // An entry never matches its own outputs, even those that it finds on the disk.
    void offer(const Expansion& maker, Expansion& user) {
        std::vector<std::string> matches;
        for (const Target& target : maker.targets) {
            for (std::size_t i = 0; i < target.outputs.size(); ++i) {
                const std::string& path = target.outputs[i];
                if (path.empty() || target.rule->outputs[i].side || user.patterns.matching(path) == nullptr)
                    continue;
                const bool in_place = std::ranges::count(target.sources, path, &Source::path) > 0;
                if (!in_place && accepts(user, path)) matches.push_back(path);
            }
        }
        if (matches.empty()) return;
        tidy(matches);
        const std::size_t before = user.sources.size();
        if (&maker == &user) {
            std::erase_if(user.sources,
                          [&](const std::string& path) { return std::ranges::binary_search(matches, path); });
        } else {
            user.sources.insert(user.sources.end(), matches.begin(), matches.end());
            tidy(user.sources);
        }
        user.changed = user.changed || user.sources.size() != before;
    }

    void check_place(const Entry& entry, const std::string& path) const {
        if (is_within(path, state_folder) || path == manifest_name) {
            fail(entry,
                 fmt::format("the output {} is one of difbuild's own files; choose another path", path));
        }
        const auto holds = [&](const std::string& folder) {
            // "../.." begins with ".." too.
            return is_within(path, folder) && path.find("../", folder.size()) == std::string::npos;
        };
        if (!leaves_root(path) || std::ranges::any_of(manifest_.allowed_outputs, holds)) return;
        fail(entry,
             fmt::format(
                 "the output {} lies outside the project; if that is meant, list {} under 'allow-outputs'",
                 path, folder_of(path)));
    }

    static std::string origin(const Entry& entry, const Target& target) {
        std::string text = fmt::format("the rule '{}'", target.rule->name);
        if (!target.sources.empty()) text += " from " + target.sources.front().path;
        return entry.place.line > 0 ? fmt::format("{} (line {})", text, entry.place.line) : text;
    }

    void declare(const Entry& entry, Target target, Table<TargetId, Target>& targets) {
        const TargetId id{targets.size()};
        for (std::size_t i = 0; i < target.outputs.size(); ++i) {
            const std::string& path = target.outputs[i];
            if (path.empty()) continue;
            if (!entry.anywhere) check_place(entry, path);
            if (std::ranges::count(target.sources, path, &Source::path) > 0) {
                fail(entry,
                     fmt::format("{} would be made from itself, in a cycle; give the output another name",
                                 path));
            }
            const bool side = target.rule->outputs[i].side;
            const File& file = tree_.declare(path, id, side);
            const TargetId first = file.producers.front();
            if (file.producers.size() == 1 || (side && file.side)) continue;
            if (first == id) fail(entry, fmt::format("two outputs are both {}; give one another name", path));
            const Entry& other = *entries_[index_of(first)];
            const std::string both = fmt::format("{} would be made twice: by {} and by {}", path,
                                                 origin(other, targets[first]), origin(entry, target));
            if (&other != &entry || i > 0 || !entry.output.empty())
                fail(entry, both + "; change an output, or add 'exclude'");
            // The names of two sources clash, which need not stop the rest.
            tree_.file(path).producers.pop_back();
            targets[first].problem = both + "; rename one of the sources";
            return;
        }
        targets.add(std::move(target));
        entries_.push_back(&entry);
    }

    const Manifest& manifest_;
    Tree& tree_;
    std::vector<Expansion> expansions_;
    std::unordered_set<std::string> by_hand_;  // "RULE:PATH"
    std::vector<const Entry*> entries_;        // Of each declared target.
};

}  // namespace

Table<TargetId, Target> plan_targets(const Manifest& manifest, Tree& tree,
                                     std::vector<Diagnostic>& warnings) {
    return Planner(manifest, tree).plan(warnings);
}

}  // namespace difbuild
