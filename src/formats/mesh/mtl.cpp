#include "formats/mesh/mtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/lines.h"

namespace difbuild::mesh {
namespace {

// Each of these is followed by one word, which an interior has no use for.
constexpr std::array<std::string_view, 10> other_options{
    "-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-imfchan", "-texres", "-type", "-colorspace"};

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" \t"));
}

std::string_view after_first_word(std::string_view text) {
    return trim(text.substr(first_word(text).size()));
}

// Takes up to three numbers, of which the first two replace those of `pair`.
void take_numbers(std::string_view& text, Uv& pair) {
    const std::array places{&pair.u, &pair.v};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::optional<double> number = parse_number(first_word(text));
        if (!number) return;
        if (i < places.size()) *places[i] = *number;
        text = after_first_word(text);
    }
}

// The options come first, and the rest is the image's name, which may hold blanks.
DiffuseMap read_diffuse_map(std::string_view text) {
    DiffuseMap map;
    for (Uv unused;;) {
        const std::string_view option = first_word(text);
        if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
            text = after_first_word(text);
            take_numbers(text, option == "-s" ? map.scale : option == "-o" ? map.offset : unused);
        } else if (std::ranges::count(other_options, option) > 0) {
            text = after_first_word(after_first_word(text));
        } else {
            break;
        }
    }
    const bool quoted = text.size() > 2 && text.front() == '"' && text.back() == '"';
    map.image = quoted ? text.substr(1, text.size() - 2) : text;
    return map;
}

}  // namespace

std::map<std::string, DiffuseMap> read_mtl(std::string_view text) {
    std::map<std::string, DiffuseMap> maps;
    DiffuseMap* current = nullptr;  // Null in a second material of one name, since the first counts.
    std::size_t count = 0;
    for_each_line(text, [&](int /*number*/, std::string_view line) {
        const std::string_view word = first_word(line);
        if (current != nullptr && equal_ignoring_case(word, "map_Kd"))
            *current = read_diffuse_map(after_first_word(line));
        if (!equal_ignoring_case(word, "newmtl")) return;
        if (++count > max_materials) {
            throw Error(fmt::format(
                "its .mtl is over the limit of {} materials; delete those that are not used", max_materials));
        }
        const auto [material, added] = maps.try_emplace(std::string(after_first_word(line)));
        current = added ? &material->second : nullptr;
    });
    return maps;
}

}  // namespace difbuild::mesh
