#include "project/schema.h"

#include <fmt/core.h>

#include "base/text/json.h"
#include "base/text/text.h"
#include "project/manifest.h"

namespace difbuild {
namespace {

using Json = std::string;
using Members = std::vector<std::pair<std::string, Json>>;
using Names = std::vector<std::string>;

constexpr std::size_t longest_line = 160;

Json enclose(char open, const std::vector<Json>& items, char close) {
    Json line = open + join(items, ", ") + close;
    if (line.size() <= longest_line) return line;
    Json lines(1, open);
    for (const char c : '\n' + join(items, ",\n")) lines += c == '\n' ? "\n  " : std::string(1, c);
    return lines + '\n' + close;
}

Json array(const std::vector<Json>& items) {
    return enclose('[', items, ']');
}

Json strings(Names names) {
    for (std::string& name : names) name = json_string(name);
    return array(names);
}

Json object(const Members& members) {
    std::vector<Json> items;
    for (const auto& [key, value] : members) items.push_back(json_string(key) + ": " + value);
    return enclose('{', items, '}');
}

Members operator+(Members first, const Members& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Members type(std::string_view name) {
    return {{"type", json_string(name)}};
}

Members about(std::string_view help) {
    return help.empty() ? Members{} : Members{{"description", json_string(help)}};
}

Members list_of(const Members& item) {
    return type("array") + Members{{"items", object(item)}};
}

Members one_or_more(const Members& item) {
    return {{"anyOf", array({object(item), object(list_of(item))})}};
}

Members named(const Members& item) {
    return type("object") + Members{{"additionalProperties", object(item)}};
}

Members closed(const Members& properties, const Names& required = {}) {
    return type("object") + Members{{"properties", object(properties)}, {"additionalProperties", "false"}} +
           (required.empty() ? Members{} : Members{{"required", strings(required)}});
}

Members defined(const std::string& name) {
    return {{"$ref", json_string("#/definitions/" + name)}};
}

Members any_key_of(const char* how, const Names& keys) {
    std::vector<Json> cases;
    for (const std::string& key : keys) cases.push_back(object({{"required", strings({key})}}));
    return {{how, array(cases)}};
}

// A word such as 7 is a number to YAML, and text to us.
Members text() {
    return {{"type", strings({"string", "number"})}};
}

Members value_of(const OptionRule& option) {
    Members value;
    switch (option.type) {
        case OptionRule::Type::flag: value = type("boolean"); break;
        case OptionRule::Type::integer: value = type("integer"); break;
        case OptionRule::Type::number: value = type("number"); break;
        case OptionRule::Type::choice: value = {{"enum", strings(option.choices)}}; break;
        case OptionRule::Type::text:
        case OptionRule::Type::path: value = text(); break;
    }
    if (option.min) value.emplace_back("minimum", fmt::format("{}", *option.min));
    if (option.max) value.emplace_back("maximum", fmt::format("{}", *option.max));
    return about(option.help) + (option.list ? one_or_more(value) : value);
}

Members option_keys(const RuleFile& rule) {
    Members keys;
    for (const OptionRule& option : rule.options)
        keys.emplace_back(option.name, object(defined(rule.rule.name + '.' + option.name)));
    return keys;
}

Members entry_of(const RuleFile& rule, Members keys, Names required) {
    keys.emplace_back("output", object(about("The file to write") + text()));
    if (!rule.source_key.empty()) {
        keys.emplace_back(rule.source_key, object(about("Files or patterns") + one_or_more(text())));
        keys.emplace_back("exclude", object(about("Files, folders or patterns") + one_or_more(text())));
        keys.emplace_back("output-dir", object(about("In place of the source's folder") + text()));
        if (rule.match.empty()) required.push_back(rule.source_key);
    }
    for (const OptionRule& option : rule.options) {
        if (option.required && option.default_items.empty()) required.push_back(option.name);
    }
    return closed(keys + option_keys(rule), required);
}

Members interior_entry(const RuleFile& rule) {
    const Members level = closed(Members{{"map", object(text())}} + option_keys(rule)) +
                          any_key_of("anyOf", {"map", "generate"});
    const Members levels = about("Levels of detail, the finest first") +
                           list_of({{"anyOf", array({object(text()), object(level)})}}) +
                           Members{{"minItems", "1"}, {"maxItems", std::to_string(most_levels)}};
    return entry_of(rule, {{"lods", object(levels)}}, {}) +
           Members{{"not", object({{"required", strings({rule.source_key, "lods"})}})}};
}

// With "if", an editor reports the mistakes of the rule that is named, and not those of every other.
Members asset_entry(const RuleBook& rules) {
    std::vector<Json> cases;
    for (const std::string& name : rules.names()) {
        const Members is_named{{"properties", object({{"rule", object({{"const", json_string(name)}})}})}};
        cases.push_back(object({{"if", object(is_named)},
                                {"then", object(entry_of(*rules.find(name), {{"rule", "true"}}, {}))}}));
    }
    return type("object") +
           Members{{"required", strings({"rule"})},
                   {"properties", object({{"rule", object({{"enum", strings(rules.names())}})}})},
                   {"allOf", array(cases)}};
}

}  // namespace

std::string manifest_schema(const RuleBook& rules) {
    const RuleFile& interior = *rules.find(interior_rule);
    Members definitions{{"options", object(closed(option_keys(interior)))}};
    for (const std::string& name : rules.names()) {
        for (const OptionRule& option : rules.find(name)->options)
            definitions.emplace_back(name + '.' + option.name, object(value_of(option)));
    }
    const Members size{{"pattern", json_string("^(0|[0-9. ]+[kKmMgG]([iI]?[bB])?)$")}, {"maximum", "0"}};
    const Members keys{
        {"version", object(about("Of this file's format") + Members{{"const", "1"}})},
        {"options", object(defined("options"))},
        {"profiles", object(about("Sets of options, for --profile") + named(defined("options")))},
        {"interiors", object(about("By default, every map in place") + list_of(interior_entry(interior)))},
        {"assets", object(about("Work for the other rules") + list_of(asset_entry(rules)))},
        {"bundles", object(about("Zips or folders to ship") +
                           named(entry_of(*rules.find(bundle_rule), {}, {"output"})))},
        {"allow-outputs",
         object(about("Folders outside the root that may be written") + one_or_more(text()))},
        {"stock", object(about("Games that players already have: searched last, and never packed") +
                         one_or_more(text()))},
        {"cache-size", object(about("The limit of stored results, such as 500 MB") + text() + size)},
        {"game-stamp", object(about("A file that tells the game of new interiors") + text())},
        {"after-build", object(about("A command, as a list of arguments") + list_of(text()))}};
    const Members heading{{"$schema", json_string("http://json-schema.org/draft-07/schema#")},
                          {"$comment", json_string("Written by `difbuild schema`")},
                          {"title", json_string(manifest_name)}};
    return object(heading + closed(keys) + Members{{"definitions", object(definitions)}});
}

}  // namespace difbuild
