#include "engine/graph/options.h"

#include <stdexcept>

#include "base/text/text.h"

namespace difbuild {

const Options::Value* Options::find(std::string_view name) const {
    for (const Value& value : values) {
        if (value.name == name) return &value;
    }
    return nullptr;
}

std::optional<bool> Options::holds(std::string_view condition) const {
    const std::size_t equals = condition.find('=');
    const Value* option = find(condition.substr(0, equals));
    if (option == nullptr) return std::nullopt;
    if (option->items.empty()) return false;
    const std::string& value = option->items.front();
    return equals == std::string_view::npos ? value != "false" : value == condition.substr(equals + 1);
}

void Options::set(Value value) {
    if (const Value* old = find(value.name)) {
        values[old - values.data()] = std::move(value);
    } else {
        values.push_back(std::move(value));
    }
}

const std::vector<std::string>& Options::list(std::string_view name) const {
    if (const Value* value = find(name)) return value->items;
    throw std::logic_error("the rule does not list '" + std::string(name) + "' among this stage's options");
}

const std::string& Options::text(std::string_view name) const {
    static const std::string unset;
    const std::vector<std::string>& items = list(name);
    return items.empty() ? unset : items.front();
}

double Options::number(std::string_view name) const {
    return parse_number(text(name)).value_or(0);
}

std::int64_t Options::integer(std::string_view name) const {
    return parse_integer(text(name)).value_or(0);
}

std::vector<double> Options::numbers(std::string_view name) const {
    std::vector<double> result;
    for (const std::string& item : list(name)) result.push_back(parse_number(item).value_or(0));
    return result;
}

}  // namespace difbuild
