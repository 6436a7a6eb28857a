#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/building.h"
#include "cli/building/one_shot.h"
#include "cli/building/sharing.h"
#include "platform/heap.h"

namespace difbuild {

#define COMMAND(name) Command name();
#include "cli/arguments/commands.inc"
#undef COMMAND

namespace {

constexpr int most_jobs = 1024;

std::vector<Command> listed_commands() {
#define COMMAND(name) name(),
    return {
#include "cli/arguments/commands.inc"  // NOLINT(readability-duplicate-include)
    };
#undef COMMAND
}

bool has_name(const Argument& argument, std::string_view name) {
    return std::ranges::count(split(argument.names, ","), name) > 0;
}

std::vector<Argument> arguments_of(const Command& command) {
    std::vector<Argument> arguments = command.arguments;
    const auto add = [&](const Argument& common) {
        const std::string_view first = split(common.names, ",").front();
        if (std::ranges::none_of(arguments, [&](const Argument& own) { return has_name(own, first); }))
            arguments.push_back(common);
    };
    add({"-C", "Work as if started in this folder"});
    add({"-j,--jobs", "How many things to do at once; by default one for each core"});
    add({"--json", "Print events as JSON, one object a line", Argument::flag});
    if (!command.uses_project) return arguments;
    add({"--profile", "Use this profile of the manifest"});
    for (const Argument& argument : cache_arguments()) add(argument);
    if (const RuleFile* interior = built_in_rule(interior_rule)) {
        for (const OptionRule& option : interior->options) {
            if (!option.help.empty()) add(argument_for(option));
        }
    }
    return arguments;
}

// The first word that is neither an option nor an option's value.
std::vector<std::string>::iterator first_operand(std::vector<std::string>& words,
                                                 const std::vector<Argument>& arguments) {
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        if (!word->starts_with('-')) return word;
        const bool takes_value = std::ranges::any_of(arguments, [&](const Argument& argument) {
            return (argument.kind == Argument::value || argument.kind == Argument::values) &&
                   has_name(argument, *word);
        });
        if (takes_value && ++word == words.end()) break;
    }
    return words.end();
}

std::optional<Command> find_command(const std::string& name) {
    for (Command& command : listed_commands()) {
        if (command.name == name) return std::move(command);
    }
    return one_shot_command(name);
}

std::string help_footer(const Command& command) {
    std::string text;
    if (command.name.empty()) {
        text += "Commands, each with its own --help:\n";
        std::vector<Command> commands = listed_commands();
        for (const std::string& name : built_in_rule_names()) {
            const auto rule = one_shot_command(name);
            if (rule && std::ranges::count(commands, name, &Command::name) == 0) commands.push_back(*rule);
        }
        for (const Command& other : commands) text += fmt::format("  {:<12}{}\n", other.name, other.summary);
        text += '\n';
    }
    text += "Examples:";
    for (const std::string& example : command.examples) text += "\n  " + example;
    return text;
}

// "-j, --jobs" and "--preview, --no-preview", as help2man and people expect them.
class HelpFormatter : public CLI::Formatter {
    // Two blanks at least before the text, even after a name that all but fills its column.
    std::string make_option_opts(const CLI::Option* option) const override {
        return Formatter::make_option_opts(option) + ' ';
    }
    std::string make_option_name(const CLI::Option* option, bool positional) const override {
        const std::string names = Formatter::make_option_name(option, positional);
        return fmt::format("{}",
                           fmt::join(split(std::string_view(names).substr(0, names.find('{')), ","), ", "));
    }
};

CLI::Option* declare(CLI::App& app, const Argument& argument) {
    if (argument.kind == Argument::flag)
        return app.add_flag(argument.names, argument.help)->disable_flag_override();
    if (argument.kind == Argument::toggle) {
        const std::string_view name = split(argument.names, ",").back().substr(2);
        return app.add_flag(fmt::format("{},--no-{}{{false}}", argument.names, name), argument.help);
    }
    const bool positional = !argument.names.starts_with('-');
    CLI::Option* option = app.add_option(argument.names, argument.help)->required(argument.required);
    option->type_name(!argument.choices.empty() ? join(argument.choices, "|") : positional ? "" : "VALUE");
    if (positional && argument.kind == Argument::values) option->expected(1, -1)->allow_extra_args();
    return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// Nothing if help or the version was asked for, and printed.
std::optional<Invocation> parse(const Command& command, std::vector<std::string> words) {
    const std::string name = command.name.empty() ? "difbuild" : "difbuild " + command.name;
    const std::vector<Argument> arguments = arguments_of(command);
    CLI::App app(command.summary, name);
    app.allow_windows_style_options(false)->footer([&] { return help_footer(command); });
    app.formatter(std::make_shared<HelpFormatter>())->get_formatter()->column_width(36);
    app.set_version_flag("--version", "difbuild " DIFBUILD_VERSION, "Print the version and exit");
    std::vector<CLI::Option*> options;
    std::vector<std::string> names;
    for (const Argument& argument : arguments) {
        options.push_back(declare(app, argument));
        names.emplace_back(split(argument.names, ",").back());
    }
    std::reverse(words.begin(), words.end());
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) {
            app.exit(error);
            return std::nullopt;
        }
        const std::vector<std::string> unknown = app.remaining();
        const auto nearest = unknown.empty() ? std::nullopt : nearest_word(unknown.front(), names);
        throw Error(nearest
                        ? fmt::format("there is no option {}; did you mean {}?", unknown.front(), *nearest)
                        : fmt::format("{}; see `{} --help`", error.what(), name));
    }
    Invocation invocation;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::vector<std::string>& choices = arguments[i].choices;
        for (const std::string& value : options[i]->results()) {
            if (!choices.empty() && !contains(choices, value)) {
                throw Error(fmt::format("{} cannot be '{}'; {}", names[i], value, suggest(value, choices)));
            }
            invocation.given[names[i]].push_back(value);
        }
    }
    return invocation;
}

}  // namespace

int run_difbuild(std::vector<std::string> words) {
    const bool json = contains(words, "--json");
    int error_status = exit_bad_usage;
    try {
        Command command = build_command();
        if (const auto word = first_operand(words, arguments_of(command)); word != words.end()) {
            if (std::optional<Command> named = find_command(*word)) {
                command = std::move(*named);
                words.erase(word);
            }
        }
        const std::optional<Invocation> invocation = parse(command, std::move(words));
        if (!invocation) return exit_done;
        const auto jobs = parse_integer(invocation->value("--jobs", "0"));
        if (!jobs || *jobs < 0 || *jobs > most_jobs)
            throw Error(fmt::format("-j takes a whole number up to {}", most_jobs));
        if (std::ranges::none_of(command.arguments,
                                 [](const Argument& own) { return has_name(own, "-C"); })) {
            for (const std::string& folder : invocation->values("-C")) enter_folder(normal_path(folder));
        }
        error_status = command.error_status;
        int status = exit_done;
        with_threads(
            static_cast<int>(*jobs), [&] { status = command.run(*invocation); }, prepare_heap);
        return status;
    } catch (const std::exception& exception) {
        Console console(json);
        console.diagnostic(diagnose(exception, {}));
        console.done(false);
        return dynamic_cast<const Error*>(&exception) != nullptr ? error_status : exit_failed;
    }
}

}  // namespace difbuild
