// difbuild.yaml, as docs/manifest.md describes it.
#pragma once

#include "project/rules/rule_book.h"

namespace difbuild {

class TeamCache;

inline constexpr const char* manifest_name = "difbuild.yaml";
// One for each digit of a numbered set.
inline constexpr std::size_t most_levels = 10;

// Asks one rule for one or more targets.
struct Entry {
    const RuleFile* rule = nullptr;
    std::vector<std::string> patterns;  // Each file that matches makes a target, or joins a numbered set.
    std::vector<std::string> exclude;
    std::vector<Source> listed;  // Or else these make one target.
    std::string output;          // In place of the rule's first, with the same placeholders.
    std::optional<std::string> output_folder;
    std::shared_ptr<const Settings> settings;
    std::string alias;
    Diagnostic place;        // Where it is written.
    bool implied = false;    // By the rule's `match`.
    bool anywhere = false;   // Its outputs may lie outside the root.
    bool requested = false;  // By the command line. It takes its output from any entry that follows.
};

// What the command line adds to the manifest.
struct Overrides {
    std::string profile;
    std::vector<Options::Value> interior_options;
    std::shared_ptr<TeamCache> cache;
    std::vector<std::string> named_files;  // The targets on the command line that are files.
    bool names_only_maps = false;          // The command line has targets, and each is a .map that is there.
};

struct Manifest {
    std::vector<Entry> entries;
    std::vector<std::string> allowed_outputs;
    std::uint64_t cache_size = std::uint64_t{2} << 30;
    std::string game_stamp;
    Diagnostic game_stamp_place;
    std::vector<std::string> named_files;  // These two are as in Overrides.
    bool names_only_maps = false;
    std::vector<std::string> after_build;
};

// The text is empty if there is no manifest. Throws an Error that names the place.
Manifest parse_manifest(std::string_view text, const RuleBook& rules, const Overrides& overrides);

// The keys that are allowed at the top; the schema is tested against them.
std::vector<std::string> manifest_keys();
// Throws Error if a required option is unset.
void check_required(const RuleFile& rule, const Options& options, const Diagnostic& place);

}  // namespace difbuild
