#include "project/rules/rule_book.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "base/data/serial.h"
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

// A built-in stage may have come to use more parts and options since the project's rule was written. It gets
// them as its built-in rule lists them. An option that the project's rule does not have keeps its default.
void bring_up_to_date(StageRule& stage, const RuleFile& own, const StageRule& model,
                      const RuleFile& built_in) {
    const auto add_missing = [](std::vector<std::string>& names, const std::vector<std::string>& wanted) {
        for (const std::string& name : wanted) {
            if (!contains(names, name)) names.push_back(name);
        }
    };
    add_missing(stage.needs, model.needs);
    add_missing(stage.gives, model.gives);
    for (const std::string& name : model.options) {
        const OptionRule &usual = *built_in.option(name), *namesake = own.option(name);
        if (namesake != nullptr && namesake->type == usual.type) {
            add_missing(stage.options, {name});
        } else if (!contains(stage.options, name)) {
            stage.fixed.set({name, usual.default_items});
        }
    }
    stage.code_version = to_hex(hash_of(stage.code_version + model.code_version + encode(stage.fixed)));
}

void bring_up_to_date(RuleFile& own) {
    for (StageRule& stage : own.rule.stages) {
        if (stage.function == nullptr) continue;
        for (const std::string& name : built_in_rule_names()) {
            const RuleFile& built_in = *built_in_rule(name);
            const auto model = std::ranges::find(built_in.rule.stages, stage.function, &StageRule::function);
            if (model == built_in.rule.stages.end()) continue;
            bring_up_to_date(stage, own, *model, built_in);
            own.rule.version = hash_of(to_hex(own.rule.version) + to_hex(built_in.rule.version));
            break;
        }
    }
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
    bring_up_to_date(own_.emplace(name, parse_rule_file(text, path)).first->second);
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
