// The shipped schema, as a real validator reads it, against the manifest's loader.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>

#include "base/text/json.h"
#include "base/text/text.h"
#include "project/manifest/manifest.h"
#include "project/manifest/schema.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/program.h"

namespace difbuild::test {
namespace {

const std::string schema_file = "manifests/difbuild.schema.json";

bool loads(const std::string& manifest) {
    try {
        parse_manifest(manifest, {}, {});
        return true;
    } catch (const Error& error) {
        CHECK_MESSAGE((error.diagnostic().line > 0 && error.diagnostic().column > 0), manifest);
        return false;
    }
}

std::string as_json(const Yaml& node) {
    if (node.kind == Yaml::Kind::scalar) {
        const bool bare = node.scalar == "true" || node.scalar == "false" || parse_number(node.scalar);
        return bare ? node.scalar : json_string(node.scalar);
    }
    const bool is_map = node.kind == Yaml::Kind::map;
    Words items;
    for (const Yaml& child : node.children)
        items.push_back((is_map ? json_string(child.key) + ": " : "") + as_json(child));
    return (is_map ? '{' : '[') + join(items, ", ") + (is_map ? '}' : ']');
}

// Returns how many of them load.
std::size_t check_agreement(const Words& manifests) {
    const Folder folder;
    Words command{"/usr/bin/jsonschema", "--error-format", "<{file_name}>", source_path(schema_file)};
    for (std::size_t i = 0; i < manifests.size(); ++i) {
        folder.write(std::to_string(i), as_json(parse_yaml(manifests[i], manifest_name)));
        command.insert(command.end(), {"-i", std::to_string(i)});
    }
    const Run verdicts = run({folder.path(), command});
    REQUIRE_MESSAGE(verdicts.status == (verdicts.says(">") ? 1 : 0), verdicts.err);
    std::size_t loaded = 0;
    for (std::size_t i = 0; i < manifests.size(); ++i) {
        const bool valid = !verdicts.says(fmt::format("<{}>", i));
        CHECK_MESSAGE(loads(manifests[i]) == valid, manifests[i]);
        loaded += valid ? 1 : 0;
    }
    return loaded;
}

TEST_CASE("the shipped schema is that of the built-in rules") {
    CHECK_MESSAGE((read_file(source_path(schema_file)) == manifest_schema({}) + '\n'),
                  "run: build/difbuild -C examples/village schema > ", schema_file);
    Words keys;
    const Yaml schema = parse_yaml(manifest_schema({}), schema_file);
    for (const Yaml& key : schema.at("properties").map()) keys.push_back(key.key);
    CHECK(keys == manifest_keys());
}

TEST_CASE("the starters and the examples' manifests load, and are valid") {
    Words manifests;
    for (const auto& starter : std::filesystem::directory_iterator(source_path("manifests/starters")))
        manifests.push_back(read_file(starter.path().generic_string()));
    CHECK(manifests.size() == 6);
    for (const auto& example : std::filesystem::directory_iterator(source_path("examples"))) {
        if (exists(example.path() / manifest_name))
            manifests.push_back(read_file((example.path() / manifest_name).generic_string()));
    }
    CHECK(check_agreement(manifests) == manifests.size());
}

TEST_CASE("the schema and the loader agree on values of every option") {
    Words manifests;
    for (const std::string& name : built_in_rule_names()) {
        const RuleFile& rule = *built_in_rule(name);
        for (const OptionRule& option : rule.options) {
            std::string entry = "rule: " + name;
            if (!rule.source_key.empty()) entry += fmt::format(", {}: x", rule.source_key);
            for (const OptionRule& other : rule.options) {
                if (other.required && &other != &option) entry += fmt::format(", {}: x", other.name);
            }
            Words values{"word", "1", "0.5", "[1, 1]", "{a: b}"};
            if (option.type == OptionRule::Type::flag) values.emplace_back("true");
            if (option.min) values.push_back(fmt::format("{}", *option.min - 1));
            if (option.max) values.push_back(fmt::format("{}", *option.max + 1));
            values.insert(values.end(), option.choices.begin(), option.choices.end());
            for (const std::string& value : values)
                manifests.push_back(fmt::format("assets: [{{{}, {}: {}}}]", entry, option.name, value));
        }
    }
    const std::size_t loaded = check_agreement(manifests);
    CHECK(loaded > 50);
    CHECK(loaded < manifests.size() - 50);
}

TEST_CASE("the schema and the loader agree on the shape of a manifest") {
    const Words sound{
        "version: 1",
        "profiles: {a: {target: mbg}}",
        "interiors: [{maps: [a, b], exclude: c, output-dir: d, textures: e, lighting: smooth}]",
        "interiors: [{output: a.dif, lods: [a, {map: b, low-detail: true}, {generate: 0.1, min-pixels: 2}]}]",
        "bundles: {a: {output: a.zip, include: b}}",
        "allow-outputs: ../a",
        "cache-size: 1.5 GB",
        "cache-size: 0",
        "game-stamp: a",
        "after-build: [sleep, 1]"};
    CHECK(check_agreement(sound) == sound.size());
    CHECK(check_agreement({"version: 2",
                           "interior: []",
                           "options: {targt: mbg}",
                           "profiles: {a: {target: doom}}",
                           "interiors: {maps: a}",
                           "interiors: [a.map]",
                           "interiors: [{map: a}]",
                           "interiors: [{maps: a, lods: [a]}]",
                           "interiors: [{lods: []}]",
                           "interiors: [{lods: [a, a, a, a, a, a, a, a, a, a, a]}]",
                           "interiors: [{lods: [{min-pixels: 1}]}]",
                           "assets: [{layout: a}]",
                           "assets: [{rule: tilset, layout: a}]",
                           "assets: [{rule: tileset}]",
                           "assets: [{rule: detail-map, texture: a}]",
                           "bundles: {a: {include: b}}",
                           "bundles: {a: {output: b}}",
                           "cache-size: 500",
                           "cache-size: much",
                           "game-stamp: [a]",
                           "after-build: echo hello"}) == 0);
}

}  // namespace
}  // namespace difbuild::test
