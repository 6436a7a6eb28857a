#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace difbuild {

// Option values, already checked against their rule and in one spelling, so that equal values hash alike.
// Asking for a name that is not here is a mistake in the rule, and throws std::logic_error.
struct Options {
    struct Value {
        std::string name;
        std::vector<std::string> items;  // None if the option is unset; several only for a list.
        friend bool operator==(const Value&, const Value&) = default;
    };
    std::vector<Value> values;

    bool has(std::string_view name) const { return !list(name).empty(); }
    bool flag(std::string_view name) const { return text(name) == "true"; }
    // These three give "" or 0 for an option that is unset.
    const std::string& text(std::string_view name) const;
    double number(std::string_view name) const;
    std::int64_t integer(std::string_view name) const;
    const std::vector<std::string>& list(std::string_view name) const;
    std::vector<double> numbers(std::string_view name) const;

    // Of a rule's `when`: NAME holds if that option is set and not false, and NAME=VALUE if it has that
    // value. Nothing if there is no such option.
    std::optional<bool> holds(std::string_view condition) const;

    const Value* find(std::string_view name) const;
    void set(Value value);
};

}  // namespace difbuild
