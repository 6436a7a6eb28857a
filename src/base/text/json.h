// JSON, by nlohmann-json. A source that builds a value includes <nlohmann/json.hpp> itself.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace difbuild {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

constexpr std::size_t max_json_values = 2'000'000;  // An array or an object counts as two.
constexpr std::size_t max_json_depth = 64;

// Which limit the text is past, if any. Ask before parsing it: the library sets none, and copies and writes
// values by recursion. Other mistakes are left to the parser.
enum class JsonExcess : std::uint8_t { none, values, depth };
JsonExcess json_excess(std::string_view text);

// On one line, unless there is an indent. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value, int indent = -1);
// For people to read: an array or object stays on one line if it has at most `width` characters.
std::string json_text_wrapped(const Json& value, std::size_t width);
// For comparing line by line: each item of the outermost arrays has a line to itself.
std::string json_text_by_rows(const Json& value);
// The text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace difbuild
