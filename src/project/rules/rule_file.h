// A file in rules/, as docs/rules.md describes it.
#pragma once

#include "engine/graph/placeholders.h"
#include "engine/graph/rule.h"
#include "project/rules/embedded.h"
#include "project/rules/option_rule.h"
#include "stages/registry.h"

namespace difbuild {

struct RuleFile {
    Rule rule;
    std::string path;
    std::string summary;
    std::vector<std::string> examples;
    std::string source_key;  // Empty if it has no source.
    std::vector<std::string> match;
    std::vector<std::string> on_request;
    std::vector<std::string> exclude;
    std::vector<std::string> uses;
    std::string follows;        // Another rule's name, or empty.
    bool numbered = false;      // Whether name_0.x to name_9.x are the sources of one target.
    std::string numbered_when;  // The option on which that depends, if any.
    std::vector<OptionRule> options;

    const OptionRule* option(std::string_view name) const;
    std::vector<std::string> option_names() const;
    Options defaults() const;
    bool builds_on_request(std::string_view source) const;
};

// Throws an Error that names the place.
RuleFile parse_rule_file(std::string_view text, const std::string& path,
                         std::span<const BuiltInStage> stages = built_in_stages());
// The same for a built-in rule. In both, `run` may name any of `stages`.
RuleFile parse_rule_file(const EmbeddedFile& file, std::span<const BuiltInStage> stages = built_in_stages());
std::vector<std::string> parse_patterns(const Yaml* patterns);
// Refuses a file from a later difbuild.
void check_format_version(const Yaml& document);

}  // namespace difbuild
