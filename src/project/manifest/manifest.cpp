#include "project/manifest/manifest.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "project/planning/on_request.h"

namespace difbuild {
namespace {

using Names = std::vector<std::string>;
using Values = std::vector<Options::Value>;

Diagnostic place_of(const Yaml& node) {
    return {.file = manifest_name, .line = node.line, .column = node.column};
}

// Refuses any key that is neither an option nor one of `other_keys`.
Values option_values(const RuleFile& rule, const Yaml& map, Names other_keys = {}) {
    for (const OptionRule& option : rule.options) other_keys.push_back(option.name);
    map.allow_keys(other_keys);
    Values values;
    for (const Yaml& value : map.map()) {
        const OptionRule* option = rule.option(value.key);
        if (option != nullptr && value.kind != Yaml::Kind::null) values.push_back(option->parse(value));
    }
    return values;
}

Options with(Options options, const Values& values) {
    for (const Options::Value& value : values) options.set(value);
    return options;
}

void check_template(const Yaml& text, const Names& known) {
    try {
        expand(text.text(), [&](std::string_view name) -> std::string {
            if (contains(known, name)) return {};
            throw Error(fmt::format("there is no placeholder '{}'; {}", name, suggest(name, known)));
        });
    } catch (const Error& error) {
        text.fail(error.diagnostic().message);
    }
}

class Parser {
public:
    Parser(std::string_view text, const RuleBook& rules)
        : document_(parse_yaml(text, manifest_name)), rules_(rules) {}

    Manifest parse(const Overrides& overrides) {
        check_format_version(document_);
        document_.allow_keys(manifest_keys());
        parse_interior_options(overrides);
        parse_stock();
        if (const Yaml* interiors = document_.find("interiors")) {
            const RuleFile& rule = rule_named(std::string(interior_rule), *interiors);
            for (const Yaml& entry : interiors->list()) parse_entry(rule, entry, {"lods"});
            spoken_for_.push_back(&rule);
        }
        if (const Yaml* assets = document_.find("assets")) {
            for (const Yaml& entry : assets->list()) {
                parse_entry(rule_named(entry.at("rule").text(), entry.at("rule")), entry, {"rule"});
            }
        }
        if (const Yaml* bundles = document_.find("bundles")) {
            for (const Yaml& entry : bundles->map()) {
                entry.at("output");
                parse_entry(rule_named(std::string(bundle_rule), *bundles), entry, {}).alias = entry.key;
            }
        }
        add_implied_entries();
        add_requested_entries(manifest_.named_files = overrides.named_files);
        manifest_.names_only_maps = overrides.names_only_maps;

        for (std::string& folder : manifest_.allowed_outputs = texts("allow-outputs"))
            folder = normal_path(folder);
        if (const Yaml* size = document_.find("cache-size")) {
            const std::optional<std::uint64_t> bytes = parse_size(size->text());
            if (!bytes) size->fail("write a size with its unit, such as 500 MB or 2 GB");
            manifest_.cache_size = *bytes;
        }
        if (const Yaml* stamp = document_.find("game-stamp")) {
            manifest_.game_stamp = normal_path(stamp->path());
            manifest_.game_stamp_place = place_of(*stamp);
        }
        if (const Yaml* command = document_.find("after-build")) {
            for (const Yaml& word : command->list()) {
                check_template(word, {"written"});
                manifest_.after_build.push_back(word.text());
            }
        }
        return std::move(manifest_);
    }

private:
    Names texts(std::string_view key) const {
        const Yaml* value = document_.find(key);
        return value != nullptr ? value->texts() : Names{};
    }

    const RuleFile& rule_named(const std::string& name, const Yaml& place) {
        const RuleFile* rule = rules_.find(name);
        if (rule == nullptr)
            place.fail(fmt::format("there is no rule '{}'; {}", name, suggest(name, rules_.names())));
        return *rule;
    }

    // Every profile is checked, chosen or not.
    void parse_interior_options(const Overrides& overrides) {
        const auto values = [&](const Yaml& map) {
            return option_values(rule_named(std::string(interior_rule), map), map);
        };
        if (const Yaml* options = document_.find("options")) below_entries_ = values(*options);
        Names names;
        if (const Yaml* profiles = document_.find("profiles")) {
            for (const Yaml& profile : profiles->map()) {
                Values of_profile = values(profile);
                if (names.emplace_back(profile.key) == overrides.profile)
                    above_entries_ = std::move(of_profile);
            }
        }
        if (!overrides.profile.empty() && !contains(names, overrides.profile)) {
            const std::string hint =
                names.empty() ? "add it under 'profiles'" : suggest(overrides.profile, names);
            throw Error(fmt::format("there is no profile '{}'; {}", overrides.profile, hint), manifest_name);
        }
        above_entries_.insert(above_entries_.end(), overrides.interior_options.begin(),
                              overrides.interior_options.end());
    }

    void parse_stock() {
        if (const Yaml* stock = document_.find("stock")) {
            const OptionRule* option = rule_named(std::string(interior_rule), *stock).option("stock");
            below_entries_.insert(below_entries_.begin(), option->parse(*stock));
        }
    }

    // The interiors' `target` and `stock` hold for the other built-in rules that have them too.
    static Values inherited(const RuleFile& rule, Values values) {
        if (rule.rule.name == interior_rule) return values;
        std::erase_if(values, [&](const Options::Value& value) {
            return (value.name != "target" && value.name != "stock") || rule.option(value.name) == nullptr ||
                   &rule != built_in_rule(rule.rule.name);
        });
        return values;
    }

    Options options_for(const RuleFile& rule, const Values& own) const {
        return with(with(with(rule.defaults(), inherited(rule, below_entries_)), own),
                    inherited(rule, above_entries_));
    }

    Entry& parse_entry(const RuleFile& rule, const Yaml& node, Names keys) {
        keys.emplace_back("output");
        if (!rule.source_key.empty()) keys.insert(keys.end(), {rule.source_key, "exclude", "output-dir"});
        Entry entry{.rule = &rule, .place = place_of(node)};
        entry.settings = make_settings(options_for(rule, option_values(rule, node, keys)));
        check_required(rule, entry.settings->options, entry.place);
        if (const Yaml* output = node.find("output")) {
            Names known = rule.option_names();
            if (!rule.source_key.empty()) known.insert(known.end(), {"dir", "stem", "ext"});
            check_template(*output, known);
            entry.output = output->path();
        }
        if (const Yaml* folder = node.find("output-dir")) entry.output_folder = normal_path(folder->path());
        entry.exclude = parse_patterns(node.find("exclude"));
        if (const Yaml* levels = node.find("lods")) {
            if (const Yaml* both = node.find(rule.source_key)) {
                both->fail_at_key(fmt::format("an entry has '{}' or 'lods', not both; make it two entries",
                                              rule.source_key));
            }
            parse_levels(entry, *levels);
        } else if (!rule.source_key.empty()) {
            const bool has_default = !rule.match.empty() && node.find(rule.source_key) == nullptr;
            entry.patterns = has_default ? rule.match : parse_patterns(&node.at(rule.source_key));
        }
        spoken_for_.push_back(&rule);
        return manifest_.entries.emplace_back(std::move(entry));
    }

    static void parse_levels(Entry& entry, const Yaml& levels) {
        if (levels.list().empty() || levels.list().size() > most_levels) {
            levels.fail(fmt::format("list from 1 to {} levels, the finest first", most_levels));
        }
        for (const Yaml& level : levels.list()) {
            const bool plain = level.kind == Yaml::Kind::scalar;
            Options options =
                with(entry.settings->options, plain ? Values{} : option_values(*entry.rule, level, {"map"}));
            options.set({"level", {std::to_string(entry.listed.size())}});
            const Yaml* map = plain ? &level : level.find("map");
            if (map == nullptr && level.find("generate") == nullptr)
                level.fail("a level needs 'map' or 'generate'");
            if (map == nullptr && entry.listed.empty())
                level.fail("'generate' works from the first level, so list a map before it");
            const std::string path = map != nullptr ? normal_path(map->path()) : entry.listed.front().path;
            entry.listed.push_back({path, make_settings(std::move(options))});
        }
    }

    Entry implied_entry(const RuleFile& rule) const {
        Entry entry{.rule = &rule,
                    .patterns = rule.match,
                    .settings = make_settings(options_for(rule, {})),
                    .place = {.file = rule.path},
                    .implied = true};
        check_required(rule, entry.settings->options, entry.place);
        return entry;
    }

    void add_implied_entries() {
        for (const RuleFile* rule : rules_.matching()) {
            if (std::ranges::count(spoken_for_, rule) == 0) manifest_.entries.push_back(implied_entry(*rule));
        }
    }

    void add_requested_entries(const Names& paths) {
        std::vector<Entry>& entries = manifest_.entries;
        for (const std::string& path : paths) {
            for (const RuleFile* rule : rules_.matching()) {
                if (!rule->builds_on_request(path)) continue;
                if (std::optional<Entry> entry = entry_on_request(path, implied_entry(*rule), entries))
                    entries.insert(entries.begin(), std::move(*entry));
            }
        }
    }

    Yaml document_;
    const RuleBook& rules_;
    Manifest manifest_;
    Values below_entries_;
    Values above_entries_;
    std::vector<const RuleFile*> spoken_for_;
};

}  // namespace

std::vector<std::string> manifest_keys() {
    return {"version",       "options", "profiles",   "interiors",  "assets",     "bundles",
            "allow-outputs", "stock",   "cache-size", "game-stamp", "after-build"};
}

void check_required(const RuleFile& rule, const Options& options, const Diagnostic& place) {
    for (const OptionRule& option : rule.options) {
        if (!option.required || options.has(option.name)) continue;
        throw Error(fmt::format("the rule '{}' needs '{}'; add it to the rule's entry in {}", rule.rule.name,
                                option.name, manifest_name),
                    place.file, place.line, place.column);
    }
}

Manifest parse_manifest(std::string_view text, const RuleBook& rules, const Overrides& overrides) {
    return Parser(text, rules).parse(overrides);
}

}  // namespace difbuild
