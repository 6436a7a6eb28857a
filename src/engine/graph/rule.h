// What the engine is asked to build. docs/rules.md gives the meaning of each field.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/data/hash.h"
#include "engine/stage.h"

namespace difbuild {

// The first three may stand in a stage's `needs`, and are supplied by the engine itself. The part "places"
// holds a source's line numbers; see Places.
inline constexpr std::string_view source_part = "source";
inline constexpr std::string_view source_path_part = "source-path";
inline constexpr std::string_view output_path_part = "output-path";
inline constexpr std::string_view places_part = "places";

struct StageRule {
    std::string name;
    std::string does;
    std::string affects;
    std::vector<std::string> each;  // Empty for the target; else "source" or names of lists.
    std::vector<std::string> needs;
    std::vector<std::string> gives;
    std::vector<std::string> options;
    Options fixed;  // Further options, which the rule does not have. They are part of the code version.
    std::string when;
    bool scan = false;
    bool check = false;

    StageFunction function = nullptr;  // Null for a command.
    std::vector<std::string> command;
    std::vector<std::string> inputs;
    std::string standard_output;
    std::string code_version;  // For a command, its text.
};

struct OutputRule {
    std::string part;
    std::string path;
    std::string when;
    bool side = false;
    bool many = false;  // It is a set of files, and its path has a * where their names differ.
    // For a source whose name matches one of these patterns, the output is made whatever `when` says.
    std::vector<std::string> or_source;
};

struct Rule {
    std::string name;
    std::string noun;
    std::string source_kind;
    std::vector<OutputRule> outputs;
    std::vector<StageRule> stages;
    Hash version;  // Of the rule's file and all its stages' code.
};

// Options with their hash. Targets that have the same options share one of these.
struct Settings {
    Options options;
    Hash hash;
};
std::shared_ptr<const Settings> make_settings(Options options);

struct Source {
    std::string path;
    std::shared_ptr<const Settings> settings;
};

// One application of a rule: these sources, with these options, make these outputs.
struct Target {
    const Rule* rule = nullptr;
    std::vector<std::string> outputs;  // One for each of the rule's; empty for one that is not made.
    std::vector<Source> sources;
    std::shared_ptr<const Settings> settings;
    std::string alias;    // Another name on the command line.
    std::string problem;  // If there is one, the target fails with it.

    // The first output that is made.
    const std::string& name() const;
};

bool contains(const std::vector<std::string>& names, std::string_view name);

}  // namespace difbuild
