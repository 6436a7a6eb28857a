#include "formats/battlefield/con_script.h"

#include <fmt/core.h>

#include <span>

#include "base/diagnostics/diagnostic.h"
#include "base/text/lines.h"

namespace difbuild::battlefield {
namespace {

template <std::size_t Count>
std::optional<std::array<double, Count>> numbers(std::span<const std::string_view> words) {
    if (words.size() < Count) return std::nullopt;
    std::array<double, Count> values{};
    for (std::size_t i = 0; i < Count; ++i) {
        const auto value = parse_number(trim(words[i]));
        if (!value) return std::nullopt;
        values[i] = *value;
    }
    return values;
}

template <std::size_t Count>
std::array<double, Count> arguments(std::span<const std::string_view> words, int line) {
    if (const auto values = numbers<Count>(words.subspan(1))) return *values;
    throw Error(fmt::format("{} needs {}; correct the line", words[0], counted(Count, "number")), {}, line);
}

}  // namespace

std::optional<Position> parse_position(std::string_view text) {
    const auto parts = split(text, "/");
    return parts.size() == 3 ? numbers<3>(parts) : std::nullopt;
}

Script read_script(std::string_view text) {
    Script script;
    bool in_comment = false;
    for_each_line(text, [&](int number, std::string_view line) {
        const auto words = split(line, " \t");
        const std::string command = lower(words[0]);
        if (command == "beginrem" || command == "endrem") in_comment = command == "beginrem";
        if (in_comment) return;
        if (command == "geometrytemplate.worldsize" || command == "console.worldsize") {
            script.world_size = arguments<1>(words, number)[0];
        } else if (command == "geometrytemplate.yscale") {
            script.y_scale = arguments<1>(words, number)[0];
        } else if (command == "game.setactivecombatarea") {
            script.combat_area = arguments<4>(words, number);
        } else if (command == "object.absoluteposition" && words.size() > 1) {
            // A script may give a variable here, which we cannot follow.
            if (const auto position = parse_position(words[1])) script.objects.push_back(*position);
        }
    });
    return script;
}

}  // namespace difbuild::battlefield
