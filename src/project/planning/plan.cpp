#include "project/planning/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "platform/file_names.h"
#include "project/game_stamp.h"
#include "project/planning/expansion.h"
#include "project/planning/follow.h"
#include "project/planning/foreign_maps.h"
#include "project/planning/protected_inputs.h"

namespace difbuild {
namespace {

// Each round follows outputs through one more rule.
constexpr int most_rounds = 32;

// A folder that cannot be listed may hold sources, so the build fails unless the entry excludes it.
class UnlistableFolders : public LookupListener {
public:
    UnlistableFolders(const Expansion& expansion, std::vector<Diagnostic>& problems)
        : expansion_(expansion), problems_(problems) {}

    void cannot_list(const Folder& folder) override {
        if (expansion_.exclusions.matching(folder.path) != nullptr) return;
        problems_.push_back(
            {Severity::error,
             folder.problem + "; check its permissions, or name it under 'exclude' in the manifest",
             folder.path.empty() ? "." : folder.path});
    }

private:
    const Expansion& expansion_;
    std::vector<Diagnostic>& problems_;
};

// A .dif does not say which game it is for, and a bundle is laid out for each interior's own.
void tell_bundles_of_games(Table<TargetId, Target>& targets) {
    for (Target& bundle : targets.items) {
        if (bundle.rule->name != bundle_rule) continue;
        const std::string usual = bundle.settings->options.text("target");
        Options::Value others{"interior-targets"};
        for (const Target& interior : targets.items) {
            if (interior.rule->name != interior_rule) continue;
            const std::string own = interior.settings->options.text("target");
            if (own != usual) others.items.push_back(own + ':' + interior.name());
        }
        if (others.items.empty()) continue;
        Options options = bundle.settings->options;
        options.set(std::move(others));
        bundle.settings = make_settings(std::move(options));
    }
}

class Planner {
public:
    Planner(const Manifest& manifest, FileTree& tree) : manifest_(manifest), tree_(tree) {
        expansions_.reserve(manifest.entries.size());
        for (const Entry& entry : manifest.entries) {
            expansions_.emplace_back(entry);
            for (const Source& source : entry.listed)
                by_hand_.insert(entry.rule->rule.name + ':' + source.path);
        }
    }

    Table<TargetId, Target> plan(std::vector<Diagnostic>& problems) {
        for (Expansion& expansion : expansions_) find_on_disk(expansion, problems);
        for (int round = 0; follow_outputs(round, problems); ++round) {
        }
        follow_rules(expansions_);
        Table<TargetId, Target> targets;
        for (Expansion& expansion : expansions_) {
            const Entry& entry = expansion.entry;
            if (entry.requested && has_other_use(entry.patterns.front())) continue;
            if (expansion.targets.empty() && !entry.implied) {
                Diagnostic& warning = problems.emplace_back(entry.place);
                warning.severity = Severity::warning;
                warning.message =
                    fmt::format("no file is left that matches {}; correct the pattern, or remove the entry",
                                join(entry.patterns, " or "));
            }
            targets.items.reserve(targets.size() + expansion.targets.size());
            for (Target& target : expansion.targets) declare(entry, std::move(target), targets);
        }
        if (!manifest_.game_stamp.empty()) check_game_stamp(targets);
        tell_bundles_of_games(targets);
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

    // Naming a file that some rule makes or reads asks for that rule's target, and for no new one.
    bool has_other_use(const std::string& path) const {
        const auto uses = [&](const Target& target) {
            return contains(target.outputs, path) ||
                   std::ranges::count(target.sources, path, &Source::path) > 0;
        };
        return std::ranges::any_of(expansions_, [&](const Expansion& other) {
            return !other.entry.requested && std::ranges::any_of(other.targets, uses);
        });
    }

    static void tidy(std::vector<std::string>& paths) {
        if (!std::is_sorted(paths.begin(), paths.end())) std::sort(paths.begin(), paths.end());
        paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    }

    void find_on_disk(Expansion& expansion, std::vector<Diagnostic>& problems) {
        for (const std::string& pattern : expansion.patterns.all()) {
            std::vector<std::string> paths =
                tree_.match_sources(pattern, UnlistableFolders(expansion, problems));
            // It may be a folder or an output; if it is nothing, the target will say so.
            if (paths.empty() && !has_wildcard(pattern) && contains(expansion.entry.patterns, pattern))
                paths = {pattern};
            for (std::string& path : paths) {
                if (accepts(expansion, path)) expansion.sources.push_back(std::move(path));
            }
        }
        tidy(expansion.sources);
    }

    void spell_outputs(Expansion& expansion) {
        for (Target& target : expansion.targets) {
            for (std::size_t i = 0; i < target.outputs.size(); ++i)
                target.outputs[i] = tree_.spell_output(target.outputs[i], target.rule->outputs[i].side);
        }
    }

    // Returns whether any entry's sources changed.
    bool follow_outputs(int round, std::vector<Diagnostic>& problems) {
        std::vector<Expansion*> renewed;
        for (Expansion& expansion : expansions_) {
            if (!std::exchange(expansion.changed, false)) continue;
            if (round == most_rounds) {
                fail(expansion.entry, fmt::format("the rule '{}' is in a cycle of rules that match each "
                                                  "other's outputs without end; narrow a pattern",
                                                  expansion.entry.rule->rule.name));
            }
            expansion.make_targets();
            if (on_windows) spell_outputs(expansion);
            if (const auto note = round == 0 ? skip_foreign_maps(expansion, manifest_, tree_) : std::nullopt)
                problems.push_back(*note);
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
                const OutputRule& output = target.rule->outputs[i];
                if (path.empty() || output.side || output.many || user.patterns.matching(path) == nullptr)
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
        if (is_reserved(path)) {
            fail(entry,
                 fmt::format("the output {} is one of difbuild's own files; choose another path", path));
        }
        const auto holds = [&](const std::string& folder) {
            // "../.." begins with ".." too.
            return is_within(folded_path(path), folded_path(folder)) &&
                   path.find("../", folder.size()) == std::string::npos;
        };
        if (!leaves_root(path) || std::ranges::any_of(manifest_.allowed_outputs, holds)) return;
        fail(entry,
             fmt::format(
                 "the output {} lies outside the project; if that is meant, list {} under 'allow-outputs'",
                 path, folder_of(path)));
    }

    void check_game_stamp(const Table<TargetId, Target>& targets) const {
        const Entry entry{.place = manifest_.game_stamp_place};
        const std::string& path = manifest_.game_stamp;
        check_place(entry, path);
        const File& file = tree_.file(path);
        if (!file.producers.empty()) fail(entry, path + " is also the output of a rule; choose another path");
        const Disk& disk = tree_.disk();
        if (!disk.stamp(path).exists() || is_game_stamp(disk, path)) return;
        const char* kind = input_kind(path);
        const bool is_source = std::ranges::any_of(targets.items, [&](const Target& target) {
            return std::ranges::count(target.sources, path, &Source::path) > 0;
        });
        if (kind != nullptr || is_source || (file.stored && file.hash != no_file))
            refuse_input(entry, path, kind != nullptr ? kind : "read by a rule");
    }

    static std::string origin(const Entry& entry, const Target& target) {
        std::string text = fmt::format("the rule '{}'", target.rule->name);
        if (!target.sources.empty()) text += " from " + target.sources.front().path;
        return entry.place.line > 0 ? fmt::format("{} (line {})", text, entry.place.line) : text;
    }

    void declare(const Entry& entry, Target target, Table<TargetId, Target>& targets) {
        // `difbuild hill.csx` makes hill.dif from that scene, though hill.map lies beside it.
        for (std::size_t i = 0; !entry.requested && i < entries_.size() && entries_[i]->requested; ++i) {
            const Target& requested = targets.items[i];
            if (requested.rule == target.rule && equal_ignoring_case(requested.name(), target.name())) return;
        }
        const TargetId id{targets.size()};
        for (std::size_t i = 0; i < target.outputs.size(); ++i) {
            const std::string& path = target.outputs[i];
            if (path.empty()) continue;
            if (!entry.anywhere) check_place(entry, path);
            const auto is_the_output = [&](const Source& source) {
                return on_windows ? folded_path(source.path) == folded_path(path) : source.path == path;
            };
            if (std::ranges::any_of(target.sources, is_the_output)) {
                fail(entry,
                     fmt::format("{} would be made from itself, in a cycle; give the output another name",
                                 path));
            }
            const bool side = target.rule->outputs[i].side;
            File& file =
                target.rule->outputs[i].many ? tree_.declare_set(path, id) : tree_.declare(path, id, side);
            guard_output(entry, i, file, tree_.disk());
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
    FileTree& tree_;
    std::vector<Expansion> expansions_;
    std::unordered_set<std::string> by_hand_;  // "RULE:PATH"
    std::vector<const Entry*> entries_;        // Of each declared target.
};

}  // namespace

Table<TargetId, Target> plan_targets(const Manifest& manifest, FileTree& tree,
                                     std::vector<Diagnostic>& problems) {
    return Planner(manifest, tree).plan(problems);
}

}  // namespace difbuild
