// Text is UTF-8 or any other superset of ASCII, and is passed through as it is. Case is ASCII case, as in
// the engines; nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace difbuild {

std::string lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
// The non-empty runs between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(std::span<const std::string> items, std::string_view separator);
// "1 brush", "2 brushes". The plural defaults to the singular with an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

// The whole text must be the number, and the number finite.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
// In bytes, of "500 MB", "2g" or "0".
std::optional<std::uint64_t> parse_size(std::string_view size);

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace difbuild
