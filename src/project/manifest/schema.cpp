#include "project/manifest/schema.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/json.h"
#include "project/manifest/manifest.h"

namespace difbuild {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t longest_line = 160;

// One object with the members of both.
Json operator+(Json first, const Json& second) {
    first.update(second);
    return first;
}

// A whole number is written without a fraction.
Json number(double value) {
    constexpr double largest_exact = 0x1p53;
    const bool is_whole = value == std::trunc(value) && std::abs(value) <= largest_exact;
    return is_whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json type(std::string_view name) {
    return {{"type", name}};
}

Json about(std::string_view help) {
    return help.empty() ? Json::object() : Json{{"description", help}};
}

Json list_of(const Json& item) {
    return type("array") + Json{{"items", item}};
}

Json one_or_more(const Json& item) {
    return {{"anyOf", Json::array({item, list_of(item)})}};
}

Json named(const Json& item) {
    return type("object") + Json{{"additionalProperties", item}};
}

Json closed(const Json& properties, const Names& required = {}) {
    return type("object") + Json{{"properties", properties}, {"additionalProperties", false}} +
           (required.empty() ? Json::object() : Json{{"required", required}});
}

Json defined(const std::string& name) {
    return {{"$ref", "#/definitions/" + name}};
}

Json any_key_of(const char* how, const Names& keys) {
    Json cases = Json::array();
    for (const std::string& key : keys) cases.push_back({{"required", Json::array({key})}});
    return {{how, cases}};
}

// A word such as 7 is a number to YAML, and text to us.
Json text() {
    return {{"type", Json::array({"string", "number"})}};
}

Json value_of(const OptionRule& option) {
    Json value;
    switch (option.type) {
        case OptionRule::Type::flag: value = type("boolean"); break;
        case OptionRule::Type::integer: value = type("integer"); break;
        case OptionRule::Type::number: value = type("number"); break;
        case OptionRule::Type::choice: value = {{"enum", option.choices}}; break;
        case OptionRule::Type::text:
        case OptionRule::Type::path: value = text(); break;
    }
    if (option.min) value.emplace("minimum", number(*option.min));
    if (option.max) value.emplace("maximum", number(*option.max));
    return about(option.help) + (option.list ? one_or_more(value) : value);
}

Json option_keys(const RuleFile& rule) {
    Json keys = Json::object();
    for (const OptionRule& option : rule.options)
        keys.emplace(option.name, defined(rule.rule.name + '.' + option.name));
    return keys;
}

Json entry_of(const RuleFile& rule, Json keys, Names required) {
    keys.emplace("output", about("The file to write") + text());
    if (!rule.source_key.empty()) {
        keys.emplace(rule.source_key, about("Files or patterns") + one_or_more(text()));
        keys.emplace("exclude", about("Files, folders or patterns") + one_or_more(text()));
        keys.emplace("output-dir", about("In place of the source's folder") + text());
        if (rule.match.empty()) required.push_back(rule.source_key);
    }
    for (const OptionRule& option : rule.options) {
        if (option.required && option.default_items.empty()) required.push_back(option.name);
    }
    return closed(keys + option_keys(rule), required);
}

Json interior_entry(const RuleFile& rule) {
    const Json level =
        closed(Json{{"map", text()}} + option_keys(rule)) + any_key_of("anyOf", {"map", "generate"});
    const Json levels = about("Levels of detail, the finest first") +
                        list_of({{"anyOf", Json::array({text(), level})}}) +
                        Json{{"minItems", 1}, {"maxItems", most_levels}};
    return entry_of(rule, {{"lods", levels}}, {}) +
           Json{{"not", {{"required", Json::array({rule.source_key, "lods"})}}}};
}

// With "if", an editor reports the mistakes of the rule that is named, and not those of every other.
Json asset_entry(const RuleBook& rules) {
    Json cases = Json::array();
    for (const std::string& name : rules.names()) {
        const Json is_named{{"properties", {{"rule", {{"const", name}}}}}};
        cases.push_back({{"if", is_named}, {"then", entry_of(*rules.find(name), {{"rule", true}}, {})}});
    }
    return type("object") + Json{{"required", Json::array({"rule"})},
                                 {"properties", {{"rule", {{"enum", rules.names()}}}}},
                                 {"allOf", cases}};
}

}  // namespace

std::string manifest_schema(const RuleBook& rules) {
    const RuleFile& interior = *rules.find(interior_rule);
    Json definitions{{"options", closed(option_keys(interior))}};
    for (const std::string& name : rules.names()) {
        for (const OptionRule& option : rules.find(name)->options)
            definitions.emplace(name + '.' + option.name, value_of(option));
    }
    const Json size{{"pattern", "^(0|[0-9. ]+[kKmMgG]([iI]?[bB])?)$"}, {"maximum", 0}};
    const Json keys{
        {"version", about("Of this file's format") + Json{{"const", 1}}},
        {"options", defined("options")},
        {"profiles", about("Sets of options, for --profile") + named(defined("options"))},
        {"interiors", about("By default, every map in place") + list_of(interior_entry(interior))},
        {"assets", about("Work for the other rules") + list_of(asset_entry(rules))},
        {"bundles", about("Zips or folders to ship") +
                        named(entry_of(*rules.find(bundle_rule), Json::object(), {"output"}))},
        {"allow-outputs", about("Folders outside the root that may be written") + one_or_more(text())},
        {"stock",
         about("Games that players already have: searched last, and never packed") + one_or_more(text())},
        {"cache-size", about("The limit of stored results, such as 500 MB") + text() + size},
        {"game-stamp", about("A file that tells the game of new interiors") + text()},
        {"after-build", about("A command, as a list of arguments") + list_of(text())}};
    const Json heading{{"$schema", "http://json-schema.org/draft-07/schema#"},
                       {"$comment", "Written by `difbuild schema`"},
                       {"title", manifest_name}};
    return json_text_wrapped(heading + closed(keys) + Json{{"definitions", definitions}}, longest_line);
}

}  // namespace difbuild
