#include "project/planning/follow.h"

#include <fmt/core.h>

#include <map>

namespace difbuild {
namespace {

// The targets of one rule.
struct Leaders {
    Leaders(const std::vector<Expansion>& expansions, const std::string& rule) {
        if (const RuleFile* built_in = built_in_rule(rule)) output = built_in->rule.outputs.front().part;
        for (const Expansion& expansion : expansions) {
            if (expansion.entry.rule->rule.name != rule) continue;
            output = expansion.entry.rule->rule.outputs.front().part;
            for (const Target& target : expansion.targets) {
                by_name.emplace(target.name(), &target);
                for (const Source& source : target.sources) by_source.emplace(source.path, &target);
            }
        }
    }

    std::string output;  // What the rule calls its first.
    std::map<std::string, const Target*> by_name;
    std::map<std::string, const Target*> by_source;  // The first that has this source.
};

void take_options(const Target& leader, const std::string& output, Target& target) {
    Options options = target.settings->options;
    if (options.find(output) != nullptr) options.set({output, {leader.name()}});
    for (const Options::Value& value : leader.settings->options.values) {
        if (options.find(value.name) != nullptr && !value.items.empty()) options.set(value);
    }
    target.settings = target.sources.front().settings = make_settings(std::move(options));
}

void follow(const RuleFile& rule, const Leaders& leaders, Target& target) {
    const Options& options = target.settings->options;
    if (options.find(leaders.output) != nullptr && options.has(leaders.output)) {
        const auto chosen = leaders.by_name.find(options.text(leaders.output));
        if (chosen != leaders.by_name.end()) take_options(*chosen->second, leaders.output, target);
        return;
    }
    const std::string& source = target.sources.front().path;
    const auto found = leaders.by_source.find(source);
    if (found == leaders.by_source.end()) {
        target.problem = fmt::format(
            "the rule '{}' needs what the rule '{}' makes of this file, and no entry asks for that; add one",
            rule.rule.name, rule.follows);
    } else if (const Target& leader = *found->second; leader.sources.front().path != source) {
        // This is what becomes of level_1.map and level_2.map.
        target.problem = fmt::format(
            "this file counts as a coarser copy of {}, and both are built into {}; if it is a {} of its own, "
            "set `lod-sets` to false, or else exclude it from the rule '{}'",
            leader.sources.front().path, leader.name(), rule.rule.noun, rule.rule.name);
    } else {
        take_options(leader, leaders.output, target);
    }
}

}  // namespace

void follow_rules(std::vector<Expansion>& expansions) {
    std::map<std::string, Leaders> leaders;  // By their rule.
    for (Expansion& expansion : expansions) {
        const RuleFile& rule = *expansion.entry.rule;
        if (rule.follows.empty() || expansion.entry.anywhere) continue;
        const Leaders& of_rule = leaders.try_emplace(rule.follows, expansions, rule.follows).first->second;
        for (Target& target : expansion.targets) {
            if (!target.sources.empty()) follow(rule, of_rule, target);
        }
    }
}

}  // namespace difbuild
