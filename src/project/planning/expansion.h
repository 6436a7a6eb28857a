// From one entry of the manifest, and the sources found for it, to its targets.
#pragma once

#include "project/manifest/manifest.h"

namespace difbuild {

// Throws an Error at the entry's place.
[[noreturn]] void fail(const Entry& entry, const std::string& message);

class Patterns {
public:
    explicit Patterns(std::vector<std::string> patterns);
    // The first that matches, if any does.
    const std::string* matching(std::string_view path) const;
    const std::vector<std::string>& all() const { return patterns_; }

private:
    std::vector<std::string> patterns_;
    // Most patterns end in a fixed text, which rules out most paths at once.
    std::vector<std::string> endings_;
    std::vector<std::string> folders_;  // The NAME of **/NAME/**.
};

class Expansion {
public:
    explicit Expansion(const Entry& of);
    // From `sources`, or those that the entry lists. Throws Error.
    void make_targets();
    // Where the outputs of this source go.
    std::string folder_for(std::string_view source) const;

    const Entry& entry;
    Patterns patterns;
    Patterns exclusions;
    std::vector<std::string> sources;  // Sorted.
    std::vector<Target> targets;
    bool changed = true;  // Whether `targets` is behind `sources`.

private:
    void add_target(std::vector<Source> target_sources, std::string model);
};

}  // namespace difbuild
