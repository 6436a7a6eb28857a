// The rules that a project can use: those built into difbuild, and its own.
#pragma once

#include <map>

#include "project/rules/rule_file.h"

namespace difbuild {

// The two rules that have a section of the manifest to themselves.
inline constexpr std::string_view interior_rule = "interior";
inline constexpr std::string_view bundle_rule = "bundle";

// A built-in rule is parsed when it is first wanted, since most runs need only one. Null if there is none of
// this name.
const RuleFile* built_in_rule(std::string_view name);
std::vector<std::string> built_in_rule_names();
// Whether a project's own rule may not have this name. Only the first release's rules are reserved. Any later
// one gives way to a project's rule of its name, so that an update of difbuild cannot break that project.
bool is_reserved_rule_name(std::string_view name);

// The paths of a project's own rule files, given a function that finds the files that match a pattern.
std::vector<std::string> find_rule_files(
    const std::function<std::vector<std::string>(const std::string&)>& match);

class RuleBook {
public:
    // Adds a rule of the project's own, named after its file. Throws Error.
    void add(std::string_view text, const std::string& path);
    // Null if there is no such rule.
    const RuleFile* find(std::string_view name) const;
    std::vector<std::string> names() const;
    // The rules that have a `match`, and so find sources without an entry in the manifest.
    std::vector<const RuleFile*> matching() const;

private:
    std::map<std::string, RuleFile, std::less<>> own_;
};

}  // namespace difbuild
