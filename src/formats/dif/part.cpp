#include "formats/dif/part.h"

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::dif {
namespace {

constexpr std::string_view mark = "difbuild part ";
// Far more than any map is cut into. It bounds the work that a damaged mark can ask for.
constexpr std::int64_t max_parts = 9999;

}  // namespace

void mark_as_part(File& file, PartNumber part) {
    file.levels.at(0).lighting.names += fmt::format("{}{}/{}", mark, part.number, part.count) + '\0';
}

std::optional<PartNumber> part_number(const File& file) {
    if (file.levels.empty()) return std::nullopt;
    const Lighting& lighting = file.levels[0].lighting;
    const std::size_t start = lighting.names.rfind(mark);
    if (start == Bytes::npos || !lighting.names.ends_with('\0')) return std::nullopt;
    for (const AnimatedLight& light : lighting.lights) {
        if (lighting.names.find('\0', light.name_offset) > start) return std::nullopt;
    }
    const std::vector<std::string_view> words = split(lighting.names.c_str() + start + mark.size(), "/");
    if (words.size() != 2) return std::nullopt;
    const auto number = parse_integer(words[0]), count = parse_integer(words[1]);
    if (!number || !count || *number < 1 || *number > *count || *count > max_parts) return std::nullopt;
    return PartNumber{static_cast<std::uint32_t>(*number), static_cast<std::uint32_t>(*count)};
}

std::string part_path(std::string_view first, std::uint32_t number) {
    if (number == 1) return std::string(first);
    return join_path(folder_of(first), fmt::format("{}-{}.dif", stem_of(first), number));
}

}  // namespace difbuild::dif
