// YAML as a plain tree that remembers lines and columns, without yaml-cpp's headers. Every check here throws
// an Error that names the place.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// The parser may hold 250 bytes for each byte of the file before it hands over the first value.
constexpr std::size_t max_yaml_size = std::size_t{2} << 20;
constexpr std::size_t max_yaml_depth = 64;
constexpr std::size_t max_yaml_values = 1'000'000;  // With every alias written out.

struct Yaml {
    enum class Kind : std::uint8_t { null, scalar, list, map };

    Kind kind = Kind::null;
    std::string scalar;
    std::vector<Yaml> children;  // A list's items or a map's values, in order.
    std::string key;             // In a map, the key of this value.
    std::shared_ptr<const std::string> file;
    int line = 0;
    int column = 0;
    int key_line = 0;
    int key_column = 0;

    [[noreturn]] void fail(const std::string& message) const;
    [[noreturn]] void fail_at_key(const std::string& message) const;

    const std::string& text() const;
    // The text, unless double quotes have turned a backslash in it into an escape.
    const std::string& path() const;
    bool flag() const;
    double number() const;
    std::int64_t integer() const;
    // The choice that the text names, in any case, as `choices` spells it.
    std::string choice(std::span<const std::string> choices) const;
    // A null is an empty list or map.
    const std::vector<Yaml>& list() const;
    const std::vector<Yaml>& map() const;
    // A list, or a single value that stands for a list of one.
    std::span<const Yaml> one_or_more() const;
    std::vector<std::string> texts() const;

    // Of a map. A key with no value counts as absent.
    const Yaml* find(std::string_view name) const;
    const Yaml& at(std::string_view name) const;
    // Refuses any other key, naming the nearest of these.
    void allow_keys(const std::vector<std::string>& keys) const;
};

// One document. Aliases and `<<` are written out, and a repeated key is an error.
Yaml parse_yaml(std::string_view text, const std::string& file);

// The one of `choices` that the word names in any case. If two differ in case only, the exact one wins.
std::optional<std::string> find_choice(std::string_view word, std::span<const std::string> choices);

// "did you mean 'x'?" if one of `known` is near `word`, else the list of them.
std::string suggest(std::string_view word, std::span<const std::string> known);

}  // namespace difbuild
