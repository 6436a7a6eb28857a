// JSON, by nlohmann-json. A source that builds a value includes <nlohmann/json.hpp> itself.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace difbuild {

// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

// On one line, unless there is an indent. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value, int indent = -1);
// For people to read: an array or object stays on one line if it has at most `width` characters.
std::string json_text_wrapped(const Json& value, std::size_t width);
// For comparing line by line: each item of the outermost arrays has a line to itself.
std::string json_text_by_rows(const Json& value);
// The text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace difbuild
