#include "project/rules/option_rule.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

using Type = OptionRule::Type;

std::string parse_item(const OptionRule& option, const Yaml& item) {
    switch (option.type) {
        case Type::flag: return item.flag() ? "true" : "false";
        case Type::text: return item.text();
        case Type::choice: return item.choice(option.choices);
        case Type::path: return normal_path(item.path()).empty() ? "." : normal_path(item.path());
        case Type::integer:
        case Type::number: break;
    }
    std::string text =
        option.type == Type::integer ? std::to_string(item.integer()) : fmt::format("{}", item.number());
    if (option.min && item.number() < *option.min)
        item.fail(fmt::format("'{}' must be at least {}", option.name, *option.min));
    if (option.max && item.number() > *option.max)
        item.fail(fmt::format("'{}' must be at most {}", option.name, *option.max));
    return text;
}

}  // namespace

Options::Value OptionRule::parse(const Yaml& value) const {
    Options::Value parsed{name};
    if (value.kind == Yaml::Kind::null) return parsed;
    for (const Yaml& item : list ? value.one_or_more() : std::span(&value, 1))
        parsed.items.push_back(parse_item(*this, item));
    return parsed;
}

Options::Value OptionRule::parse(const std::vector<std::string>& words) const {
    Options::Value parsed{name};
    const bool commas_separate = list && type != Type::text && type != Type::path;
    try {
        for (const std::string& word : words) {
            if (!list) parsed.items.clear();
            for (const std::string_view item :
                 commas_separate ? split(word, ",") : std::vector<std::string_view>{word}) {
                const Yaml value{.kind = Yaml::Kind::scalar, .scalar = std::string(item), .key = name};
                parsed.items.push_back(parse_item(*this, value));
            }
        }
    } catch (const Error& error) {
        throw Error(fmt::format("--{}: {}", name, error.diagnostic().message));
    }
    return parsed;
}

OptionRule parse_option_rule(const Yaml& declaration) {
    declaration.allow_keys({"type", "list", "choices", "min", "max", "default", "required", "short", "help"});
    const std::vector<std::string> types{"bool", "integer", "number", "text", "choice", "path"};
    OptionRule option{declaration.key};
    option.type =
        static_cast<Type>(std::ranges::find(types, declaration.at("type").choice(types)) - types.begin());
    if (option.type == Type::choice) option.choices = declaration.at("choices").texts();
    if (const Yaml* list = declaration.find("list")) option.list = list->flag();
    if (const Yaml* required = declaration.find("required")) option.required = required->flag();
    if (const Yaml* min = declaration.find("min")) option.min = min->number();
    if (const Yaml* max = declaration.find("max")) option.max = max->number();
    if (const Yaml* help = declaration.find("help")) option.help = help->text();
    if (const Yaml* letter = declaration.find("short")) {
        option.letter = letter->text();
        if (option.letter.size() != 1) letter->fail("'short' takes a single letter");
    }
    if (const Yaml* value = declaration.find("default")) option.default_items = option.parse(*value).items;
    return option;
}

}  // namespace difbuild
