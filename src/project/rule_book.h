#pragma once

#include <map>

#include "project/rule_file.h"

namespace difbuild {

// The two rules that have a section of the manifest to themselves.
inline constexpr std::string_view interior_rule = "interior";
inline constexpr std::string_view bundle_rule = "bundle";

// Parsed when it is first wanted, since most runs need only one. Null if there is none of this name.
const RuleFile* built_in_rule(std::string_view name);
std::vector<std::string> built_in_rule_names();

// A project's own rules, and the built-in ones.
class RuleBook {
public:
    // Throws Error.
    void add(std::string_view text, const std::string& path);
    const RuleFile* find(std::string_view name) const;
    std::vector<std::string> names() const;
    // Those that find their own sources.
    std::vector<const RuleFile*> matching() const;

private:
    std::map<std::string, RuleFile, std::less<>> own_;
};

}  // namespace difbuild
