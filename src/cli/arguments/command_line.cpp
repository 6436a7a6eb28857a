#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <sstream>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/one_shot.h"
#include "cli/building/sharing.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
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

// The commands of version 0.1, which always mean themselves. Any other gives way to a project's own folder,
// bundle or rule of its name, so that an update of difbuild cannot change what a project's scripts do. Never
// add to this list.
bool is_reserved_command(std::string_view name) {
    return contains({"cache", "check", "clean", "deps", "detail-map", "explain", "graph", "init", "inspect",
                     "minimap", "preview", "randomize", "schema", "tileset", "users", "watch"},
                    name);
}

// For -C.
void move_to(Invocation& invocation, const std::string& folder) {
    const std::unique_ptr<Disk> disk = invocation.open_disk();
    if (!disk->stamp(folder).is_folder)
        throw Error("cannot enter this folder, because there is none; check the path after -C", folder);
    invocation.folder = disk->real_path(folder);
}

// Where the -C options lead, for use before it is known which command is to read the words.
Invocation starting_place(System& system, const std::vector<std::string>& words) {
    Invocation place{system, system.current_folder()};
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        if (!word->starts_with("-C")) continue;
        if (word->size() > 2) {
            move_to(place, normal_path(word->substr(2)));
        } else if (std::next(word) != words.end()) {
            move_to(place, normal_path(*++word));
        }
    }
    return place;
}

std::string help_footer(const Command& command, const Invocation& place) {
    std::string text;
    if (command.name.empty()) {
        text += "Commands, each with its own --help:\n";
        std::vector<Command> commands = listed_commands();
        for (const std::string& name : built_in_rule_names()) {
            const auto rule = one_shot_command(name);
            if (rule && std::ranges::count(commands, name, &Command::name) == 0) commands.push_back(*rule);
        }
        for (Command& own : own_rule_commands(place)) {
            if (is_reserved_command(own.name)) continue;
            std::erase_if(commands, [&](const Command& other) { return other.name == own.name; });
            commands.push_back(std::move(own));
        }
        for (const Command& other : commands) text += fmt::format("  {:<13} {}\n", other.name, other.summary);
        text += '\n';
    }
    if (!command.examples.empty()) text += "Examples:";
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
std::optional<Invocation> parse(System& system, const Command& command,
                                const std::vector<std::string>& words) {
    const std::string name = command.name.empty() ? "difbuild" : "difbuild " + command.name;
    const std::vector<Argument> arguments = arguments_of(command);
    CLI::App app(command.summary, name);
    app.allow_windows_style_options(false)->footer([&] {
        return help_footer(command,
                           command.name.empty() ? starting_place(system, words) : Invocation{system});
    });
    app.formatter(std::make_shared<HelpFormatter>())->get_formatter()->column_width(36);
    app.set_version_flag("--version", "difbuild " DIFBUILD_VERSION, "Print the version and exit");
    std::vector<CLI::Option*> options;
    std::vector<std::string> names;
    for (const Argument& argument : arguments) {
        options.push_back(declare(app, argument));
        names.emplace_back(split(argument.names, ",").back());
    }
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) {
            std::ostringstream text;
            app.exit(error, text, text);
            system.terminal().write(Terminal::Stream::output, text.str());
            return std::nullopt;
        }
        const std::vector<std::string> unknown = app.remaining();
        const auto nearest = unknown.empty() ? std::nullopt : nearest_word(unknown.front(), names);
        throw Error(nearest
                        ? fmt::format("there is no option {}; did you mean {}?", unknown.front(), *nearest)
                        : fmt::format("{}; see `{} --help`", error.what(), name));
    }
    Invocation invocation{system, system.current_folder()};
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

// Whether the words make sense as a plain build, in which this one names some of the project's targets.
bool is_target_of_build(const Invocation& place, const std::vector<std::string>& words,
                        const std::string& word) {
    if (contains(words, "--help") || contains(words, "-h") || contains(words, "--version")) return false;
    bool is_folder = false;
    try {
        const std::optional<Invocation> build = parse(place.system, build_command(), words);
        if (!build) return false;
        const Workspace workspace(Invocation{place.system, place.folder, build->given});
        is_folder = workspace.disk().stamp(workspace.path_of(word)).exists();
        // Listing the targets would search every folder below, so do not where there is no sign of a project.
        if (!is_folder && !workspace.disk().stamp(manifest_name).exists() &&
            !workspace.disk().stamp(state_folder).exists())
            return false;
        const std::unique_ptr<Project> project = workspace.open_without_state();
        is_folder = false;
        return !workspace.select(*project, {word}).empty();
    } catch (const Error&) {
        // If it is the manifest that is at fault, a build will say so.
        return is_folder;
    }
}

// The command that the first operand names, which is then removed from the words; or else the plain build.
Command take_command(System& system, std::vector<std::string>& words) {
    Command build = build_command();
    const auto word = first_operand(words, arguments_of(build));
    // A path names no command, which spares looking for the project's rules.
    if (word == words.end() || word->find('/') != std::string::npos ||
        (on_windows && word->find('\\') != std::string::npos))
        return build;
    std::optional<Command> named = find_command(*word);
    if (!is_reserved_command(*word)) {
        const Invocation place = starting_place(system, words);
        if (std::optional<Command> own = own_rule_command(place, *word)) named = std::move(own);
        if (named && is_target_of_build(place, words, *word)) return build;
    }
    if (!named) return build;
    words.erase(word);
    return std::move(*named);
}

}  // namespace

int run_difbuild(System& system, std::vector<std::string> words, Leftovers* leftovers) {
    const bool json = contains(words, "--json");
    int error_status = exit_bad_usage;
    try {
        const Command command = take_command(system, words);
        std::optional<Invocation> invocation = parse(system, command, words);
        if (!invocation) return exit_done;
        invocation->leftovers = leftovers;
        const auto jobs = parse_integer(invocation->value("--jobs", "0"));
        if (!jobs || *jobs < 0 || *jobs > most_jobs)
            throw Error(fmt::format("-j takes a whole number up to {}", most_jobs));
        if (std::ranges::none_of(command.arguments,
                                 [](const Argument& own) { return has_name(own, "-C"); })) {
            for (const std::string& folder : invocation->values("-C"))
                move_to(*invocation, normal_path(folder));
        }
        error_status = command.error_status;
        if (command.uses_project || command.runs_stages) system.catch_interrupts();
        const Cancellation::Test interrupted = [&] { return system.interrupted(); };
        const Cancellation cancellation(&interrupted);
        int status = exit_done;
        with_threads(
            static_cast<int>(*jobs), [&] { status = command.run(*invocation); }, prepare_heap);
        return status;
    } catch (const Cancelled&) {
        Console console(system, json);
        console.remark("difbuild: interrupted");
        console.done(false);
        return exit_interrupted;
    } catch (const std::exception& exception) {
        Console console(system, json);
        console.diagnostic(diagnose(exception, {}));
        console.done(false);
        return dynamic_cast<const Error*>(&exception) != nullptr ? error_status : exit_failed;
    }
}

}  // namespace difbuild
