// The {NAME}s in a rule's paths and commands.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace difbuild {

// Replaces each {NAME} by what `value` returns, and {{ and }} by a brace. Throws Error for a lone brace.
std::string expand(std::string_view text, const std::function<std::string(std::string_view)>& value);
// The text that `expand` turns into this one.
std::string escape_placeholders(std::string_view text);
// A list that is a whole argument becomes several; within one, its items are joined by commas.
using Placeholders = std::map<std::string, std::vector<std::string>, std::less<>>;
std::vector<std::string> expand_arguments(std::span<const std::string> texts, const Placeholders& values);
// So that a file named -rf does not become an option.
std::vector<std::string> as_arguments(std::vector<std::string> paths);
// {dir}, {stem} and {ext} of a path; nothing for another name. The root's {dir} is ".".
std::optional<std::string_view> path_placeholder(std::string_view name, std::string_view path);

}  // namespace difbuild
