#include "map2dif/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"

namespace difbuild::map2dif {
namespace {

struct Flag {
    char letter;  // 0 if there is none.
    std::string_view name;
    std::string_view
        value;  // Empty for a switch; "a|b" for choices, the first being the default; "N" for a count.
    std::string_view help;
};

constexpr std::array<Flag, 22> flags{{
    {'o', "output-dir", "DIR", "Where the .dif goes; by default beside the map"},
    {'t', "textures", "DIR", "Where the texture search starts; by default beside the map"},
    {'s', "no-search-parents", "", "Do not look for textures in parent folders"},
    {'d', "only", "", "Only the named map, not the other levels of its set"},
    {'l', "low-detail", "", "Skip the lights and leave every lightmap white; implies -d"},
    {'h', "exhaustive-bsp", "", "Rate every plane for a smaller BSP"},
    {'e', "extrude", "", "Sweep the brushes by a player's size, to see where one fits"},
    {'g', "nav-graph", "", "Also write NAME.flr, for the navigation graph"},
    {'p', "preview", "", "Store a picture in the .dif"},
    {'n', "noisy", "", "Print each count against its limit"},
    {'q', "quake", "2|1|3", "Never needed: the dialect is read off the faces"},
    {'j', "jobs", "N", "Threads; by default one for each core"},
    {0, "target", "tge|tribes2|mbg|mbu|t3d", "The engine that will load it"},
    {0, "missing-textures", "error|placeholder", "What a texture that is not found leads to"},
    {0, "sealed-rooms", "drop|keep", "Whether a room without a portal is drawn"},
    {0, "lighting", "classic|smooth", "As the original lights, or with soft shadows and bounce"},
    {0, "long-properties", "auto|keep|cut|cut-silently",
     "Whether properties are cut to 31 characters; auto cuts them for engines that would crash"},
    {0, "quirks", "keep|mend",
     "Whether special/NULL and textures seen edge on are drawn as the original draws them"},
    {0, "min-pixels", "N", "Replaces the map's min_pixels"},
    {0, "timings", "", "Print the time that each stage took"},
    {'v', "version", "", "Print the version, and go on if a map is named"},
    {0, "help", "", "Print this"},
}};

bool has_choices(const Flag& flag) {
    return flag.value.find('|') != std::string_view::npos;
}

const Flag& long_flag(std::string_view name) {
    std::vector<std::string> names;
    for (const Flag& flag : flags) {
        if (flag.name == name) return flag;
        names.emplace_back(flag.name);
    }
    const auto meant = nearest_word(name, names);
    throw Error(fmt::format("unknown option --{}; {}", name,
                            meant ? "did you mean --" + *meant + "?" : "see map2dif --help"));
}

void check(const Flag& flag, std::string_view value) {
    const auto choices = split(flag.value, "|");
    const auto count = parse_integer(value);
    if (has_choices(flag) && std::find(choices.begin(), choices.end(), lower(value)) == choices.end())
        throw Error(fmt::format("--{} is '{}'; write one of {}", flag.name, value, flag.value));
    if (flag.value == "N" && (!count || *count < 0 || *count > INT32_MAX))
        throw Error(fmt::format("--{} is '{}'; write a whole number, 0 or more", flag.name, value));
}

}  // namespace

CommandLine read_command_line(std::span<const std::string_view> arguments) {
    CommandLine line;
    for (const Flag& flag : flags) {
        line.options.set({std::string(flag.name)});
        if (has_choices(flag))
            line.options.set({std::string(flag.name), {std::string(split(flag.value, "|")[0])}});
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (argument.size() < 2 || argument[0] != '-') {
            line.maps.emplace_back(argument);
            continue;
        }
        const Flag* flag = nullptr;
        std::optional<std::string_view> value;
        if (argument[1] == '-') {
            const std::size_t equals = std::min(argument.find('='), argument.size());
            flag = &long_flag(argument.substr(2, equals - 2));
            if (equals < argument.size()) value = argument.substr(equals + 1);
        } else {
            const char letter = lower(argument)[1];
            flag = std::find_if(flags.begin(), flags.end(),
                                [&](const Flag& other) { return other.letter == letter; });
            if (letter == 'j' && parse_integer(argument.substr(2))) value = argument.substr(2);
        }
        if (flag == flags.end()) {
            line.ignored.emplace_back(argument);
            continue;
        }
        if (flag->value.empty() && value) throw Error(fmt::format("--{} takes no value", flag->name));
        if (!flag->value.empty() && !value) {
            if (++i == arguments.size())
                throw Error(fmt::format("{} needs a value: {}", argument, flag->value));
            value = arguments[i];
        }
        check(*flag, value.value_or(""));
        line.options.set(
            {std::string(flag->name),
             {has_choices(*flag) ? lower(value.value_or("")) : std::string(value.value_or("true"))}});
    }
    return line;
}

std::string usage() {
    std::string text =
        "Compiles a .map, with the other detail levels of its set, into a Torque .dif.\n\n"
        "Usage: map2dif [OPTIONS] FILE.map\n\nOptions:\n";
    for (const Flag& flag : flags) {
        const std::string names = fmt::format(
            "{} --{} {}", flag.letter != 0 ? fmt::format("-{},", flag.letter) : "   ", flag.name, flag.value);
        text += fmt::format("  {:<42} {}\n", names, flag.help);
    }
    return text +
           "\nExamples:\n"
           "  map2dif data/interiors/cottage/cot_0.map\n"
           "  map2dif -o base/interiors -t base/textures src/hut.map\n"
           "  map2dif -h --target mbg --lighting smooth level.map\n";
}

}  // namespace difbuild::map2dif
