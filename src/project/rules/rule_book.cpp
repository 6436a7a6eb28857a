#include "project/rules/rule_book.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "base/text/paths.h"
#include "project/rules/embedded.h"

namespace difbuild {
namespace {

struct BuiltIn {
    std::string_view name;
    EmbeddedFile file;
    std::once_flag parsed;
    RuleFile rule;

    explicit BuiltIn(const EmbeddedFile& embedded) : name(stem_of(embedded.path)), file(embedded) {}
};

std::deque<BuiltIn>& built_ins() {
    static std::deque<BuiltIn> all = [] {
        std::deque<BuiltIn> rules;
        for (const EmbeddedFile& file : embedded_files()) {
            if (folder_of(file.path) == "rules") rules.emplace_back(file);
        }
        return rules;
    }();
    return all;
}

}  // namespace

const RuleFile* built_in_rule(std::string_view name) {
    for (BuiltIn& one : built_ins()) {
        if (one.name != name) continue;
        std::call_once(one.parsed, [&] { one.rule = parse_rule_file(one.file); });
        return &one.rule;
    }
    return nullptr;
}

std::vector<std::string> built_in_rule_names() {
    std::vector<std::string> names;
    for (const BuiltIn& one : built_ins()) names.emplace_back(one.name);
    return names;
}

bool is_reserved_rule_name(std::string_view name) {
    // The rules of version 0.1. Never add to this list.
    return contains({"bundle", "detail-map", "interior", "minimap", "randomize", "tileset"}, name);
}

std::vector<std::string> find_rule_files(
    const std::function<std::vector<std::string>(const std::string&)>& match) {
    std::vector<std::string> paths;
    for (const char* pattern : {"rules/*.yaml", "rules/*.yml"}) {
        for (std::string& path : match(pattern)) {
            if (!name_of(path).starts_with('.')) paths.push_back(std::move(path));
        }
    }
    return paths;
}

void RuleBook::add(std::string_view text, const std::string& path) {
    const std::string name(stem_of(path));
    if (own_.contains(name) || is_reserved_rule_name(name))
        throw Error("there is already a rule '" + name + "'; rename this file", path);
    own_.emplace(name, parse_rule_file(text, path));
}

const RuleFile* RuleBook::find(std::string_view name) const {
    const auto found = own_.find(name);
    return found != own_.end() ? &found->second : built_in_rule(name);
}

std::vector<std::string> RuleBook::names() const {
    std::vector<std::string> names = built_in_rule_names();
    for (const auto& [name, rule] : own_) {
        if (!contains(names, name)) names.push_back(name);
    }
    return names;
}

std::vector<const RuleFile*> RuleBook::matching() const {
    std::vector<const RuleFile*> rules;
    for (const auto& [name, rule] : own_) {
        if (!rule.match.empty()) rules.push_back(&rule);
    }
    for (const BuiltIn& one : built_ins()) {
        if (one.file.text.find("\nmatch:") != std::string_view::npos && !own_.contains(one.name))
            rules.push_back(built_in_rule(one.name));
    }
    return rules;
}

}  // namespace difbuild
