#include "cli/building/one_shot.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "platform/disk_view.h"

namespace difbuild {
namespace {

// Paths may be spelled in any way here, so the project's own check by name is not enough.
void refuse_to_replace_source(const Disk& disk, const Target& target) {
    for (const std::string& output : target.outputs) {
        for (const Source& source : target.sources) {
            if (!output.empty() && disk.real_path(output) == disk.real_path(source.path))
                throw Error("the output would replace this source; give it another name", source.path);
        }
    }
}

// The rule's options as the command line has them. A project's own rule may use a letter or a name that every
// command has; it then does without that letter, and an option of such a name can only be set in the
// manifest.
std::vector<OptionRule> command_line_options(const RuleFile& rule) {
    std::set<std::string> taken{"o", "C", "j", "h", "jobs", "json", "help", "version"};
    std::vector<OptionRule> options;
    for (OptionRule option : rule.options) {
        const bool is_toggle = option.type == OptionRule::Type::flag;
        if (taken.contains(option.name) || (is_toggle && !taken.insert("no-" + option.name).second)) continue;
        taken.insert(option.name);
        const bool is_letter =
            !option.letter.empty() && std::isalnum(static_cast<unsigned char>(option.letter[0])) != 0;
        if (!is_letter || !taken.insert(option.letter).second) option.letter.clear();
        option.required = option.required && option.default_items.empty();
        options.push_back(std::move(option));
    }
    return options;
}

// The rule runs in `folder`, and `path_of` turns a path from the command line into one from there.
int run_once(const RuleFile& rule, const Invocation& invocation, const std::string& folder,
             const std::function<std::string(const std::string&)>& path_of) {
    Console console(invocation);
    Options options = rule.defaults();
    for (const OptionRule& option : command_line_options(rule)) {
        std::vector<std::string> words = invocation.values("--" + option.name);
        if (option.type == OptionRule::Type::path) std::ranges::transform(words, words.begin(), path_of);
        if (!words.empty()) options.set(option.parse(words));
    }
    Entry entry{.rule = &rule, .settings = make_settings(std::move(options)), .anywhere = true};
    for (const std::string& source : invocation.values("SOURCE"))
        entry.listed.push_back({normal_path(path_of(source)), entry.settings});
    if (!invocation.value("--output").empty())
        entry.output = escape_placeholders(path_of(invocation.value("--output")));

    Project project(invocation.system, folder, std::move(entry));
    refuse_to_replace_source(project.graph().tree.disk(), project.graph().targets.items.front());
    Reporter reporter(console);
    project.build(project.all_targets(), project.settings(Mode::build), reporter);
    Cancellation::throw_if_due();
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

// All but its `run`.
Command describe(const RuleFile& rule) {
    Command command{rule.rule.name, rule.summary, rule.examples};
    if (!rule.source_key.empty())
        command.arguments.push_back(
            {"SOURCE", "The " + rule.source_key, rule.numbered ? Argument::values : Argument::value, true});
    command.arguments.push_back(
        {"-o,--output", "The file to write; by default " + rule.rule.outputs.front().path});
    for (const OptionRule& option : command_line_options(rule))
        command.arguments.push_back(argument_for(option));
    command.runs_stages = true;
    return command;
}

// Throws Error.
Command command_for_file(const Disk& root, const std::string& path) {
    const auto rule = std::make_shared<const RuleFile>(parse_rule_file(root.read(path), path));
    Command command = describe(*rule);
    // Its commands name their tools from the project's root, so it runs there.
    command.run = [rule](const Invocation& invocation) {
        const Workspace workspace(Invocation{invocation.system, invocation.folder});
        return run_once(*rule, invocation, workspace.root(),
                        [&](const std::string& word) { return workspace.path_of(word); });
    };
    return command;
}

std::unique_ptr<Disk> open_root(const Invocation& place) {
    return place.system.open_disk(find_root(*place.open_disk(), place.folder));
}

std::vector<std::string> own_rule_paths(const Disk& root) {
    DiskView files(root);
    std::vector<std::string> paths =
        find_rule_files([&](const std::string& pattern) { return files.match(pattern); });
    std::erase_if(paths, [](const std::string& path) { return is_reserved_rule_name(stem_of(path)); });
    return paths;
}

}  // namespace

int run_rule_once(const RuleFile& rule, const Invocation& invocation) {
    return run_once(rule, invocation, invocation.folder, std::identity());
}

std::optional<Command> one_shot_command(const std::string& name) {
    const RuleFile* rule = name == interior_rule || name == bundle_rule ? nullptr : built_in_rule(name);
    if (rule == nullptr) return std::nullopt;
    Command command = describe(*rule);
    command.run = [rule](const Invocation& invocation) { return run_rule_once(*rule, invocation); };
    return command;
}

std::optional<Command> own_rule_command(const Invocation& place, const std::string& name) {
    const std::unique_ptr<Disk> root = open_root(place);
    for (const std::string& path : own_rule_paths(*root)) {
        if (stem_of(path) == name) return command_for_file(*root, path);
    }
    return std::nullopt;
}

std::vector<Command> own_rule_commands(const Invocation& place) {
    const std::unique_ptr<Disk> root = open_root(place);
    std::vector<Command> commands;
    for (const std::string& path : own_rule_paths(*root)) {
        try {
            commands.push_back(command_for_file(*root, path));
        } catch (const Error&) {
            continue;  // A build will report it.
        }
    }
    return commands;
}

}  // namespace difbuild
