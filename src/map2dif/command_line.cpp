#include "map2dif/command_line.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"

namespace difbuild::map2dif {
namespace {

struct Flag {
    char letter;  // 0 if there is none.
    std::string name;
    std::string value;  // Empty for a switch; "a|b" for choices; "N" for a count.
    std::string help;   // If it is empty, the rule's is shown.
};

std::string value_name(const OptionRule& option) {
    switch (option.type) {
        case OptionRule::Type::flag: return "";
        case OptionRule::Type::choice: return join(option.choices, "|");
        case OptionRule::Type::integer: return "N";
        case OptionRule::Type::path: return "DIR";
        case OptionRule::Type::number:
        case OptionRule::Type::text: break;
    }
    return "VALUE";
}

std::vector<Flag> all_flags(const RuleFile& rule) {
    std::vector<Flag> flags{
        {'o', "output-dir", "DIR", "Where the .dif goes; by default beside the map"},
        {'t', "textures", "DIR", "Where the texture search starts; by default beside the map"},
        {'s', "no-search-parents", "", "Do not look for textures in parent folders"},
        {'d', "only", "", "Only the named map, not the other levels of its set"},
        {'l', "low-detail", "", "Skip the lights and leave every lightmap white; implies -d"},
        {'h', "exhaustive-bsp"},
        {'e', "extrude"},
        {'g', "nav-graph"},
        {'p', "preview"},
        {'n', "noisy", "", "Print each count against its limit"},
        {'q', "quake", "2|1|3", "Never needed: the dialect is read off the faces"},
        {'j', "jobs", "N", "Threads; by default one for each core"}};
    // -s and -d stand for the first two of these, and the third only serves a manifest's list of levels.
    const std::vector<std::string> left_out{"search-parents", "lod-sets", "level"};
    for (const OptionRule& option : rule.options) {
        const auto known = std::ranges::find(flags, option.name, &Flag::name);
        if (known != flags.end()) {
            if (known->help.empty()) known->help = option.help;
        } else if (!option.help.empty() && !contains(left_out, option.name)) {
            flags.push_back({0, option.name, value_name(option), option.help});
        }
    }
    flags.insert(flags.end(), {{0, "timings", "", "Print the time that each stage took"},
                               {'v', "version", "", "Print the version, and go on if a map is named"},
                               {0, "help", "", "Print this"}});
    return flags;
}

const Flag& long_flag(const std::vector<Flag>& flags, std::string_view name) {
    std::vector<std::string> names;
    for (const Flag& flag : flags) {
        if (flag.name == name) return flag;
        names.push_back(flag.name);
    }
    const auto meant = nearest_word(name, names);
    throw Error(fmt::format("unknown option --{}; {}", name,
                            meant ? "did you mean --" + *meant + "?" : "see map2dif --help"));
}

void check(const Flag& flag, std::string_view value) {
    const auto choices = split(flag.value, "|");
    const auto count = parse_integer(value);
    if (choices.size() > 1 && std::ranges::count(choices, lower(value)) == 0)
        throw Error(fmt::format("--{} is '{}'; write one of {}", flag.name, value, flag.value));
    if (flag.value == "N" && (!count || *count < 0 || *count > INT32_MAX))
        throw Error(fmt::format("--{} is '{}'; write a whole number, 0 or more", flag.name, value));
}

void set(CommandLine& line, const RuleFile& rule, const std::string& name, const std::string& value) {
    line.options.set({name, {value}});
    if (name == "no-search-parents") line.rule_options.set({"search-parents", {"false"}});
    const OptionRule* option = rule.option(name);
    if (option == nullptr) return;
    std::vector<std::string> words = option->list ? line.rule_options.list(name) : std::vector<std::string>{};
    words.push_back(value);
    line.rule_options.set(option->type == OptionRule::Type::path ? Options::Value{name, words}
                                                                 : option->parse(words));
}

}  // namespace

CommandLine read_command_line(std::span<const std::string_view> arguments, const RuleFile& rule) {
    const std::vector<Flag> flags = all_flags(rule);
    CommandLine line{.rule_options = rule.defaults()};
    for (const Flag& flag : flags) line.options.set({flag.name});
    // The one default that differs from difbuild's: map2dif stands in for the original, so it draws as that
    // does.
    set(line, rule, "quirks", "keep");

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
            flag = &long_flag(flags, argument.substr(2, equals - 2));
            if (equals < argument.size()) value = argument.substr(equals + 1);
        } else {
            const char letter = lower(argument)[1];
            const auto found = std::ranges::find(flags, letter, &Flag::letter);
            if (found == flags.end()) {
                line.ignored.emplace_back(argument);
                continue;
            }
            flag = &*found;
            if (letter == 'j' && parse_integer(argument.substr(2))) value = argument.substr(2);
        }
        if (flag->value.empty() && value) throw Error(fmt::format("--{} takes no value", flag->name));
        if (!flag->value.empty() && !value) {
            if (++i == arguments.size())
                throw Error(fmt::format("{} needs a value: {}", argument, flag->value));
            value = arguments[i];
        }
        check(*flag, value.value_or(""));
        set(line, rule, flag->name, std::string(value.value_or("true")));
    }
    return line;
}

std::string usage(const RuleFile& rule) {
    std::string text =
        "Compiles a .map, with the other detail levels of its set, into a Torque .dif.\n\n"
        "Usage: map2dif [OPTIONS] FILE.map\n\nOptions:\n";
    for (const Flag& flag : all_flags(rule)) {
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
