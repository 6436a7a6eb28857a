// An option as a rule declares it. Values from manifests and command lines go through the same check.
#pragma once

#include <optional>

#include "base/text/yaml.h"
#include "engine/graph/options.h"

namespace difbuild {

struct OptionRule {
    enum class Type : std::uint8_t { flag, integer, number, text, choice, path };

    std::string name;
    Type type = Type::text;
    bool list = false;
    bool required = false;
    std::vector<std::string> choices;
    std::optional<double> min;
    std::optional<double> max;
    std::vector<std::string> default_items;
    std::string letter;
    std::string help;

    // In its one spelling. These throw Error.
    Options::Value parse(const Yaml& value) const;
    Options::Value parse(const std::vector<std::string>& words) const;
};

OptionRule parse_option_rule(const Yaml& declaration);

}  // namespace difbuild
