#include "cli/building/one_shot.h"

#include "base/text/paths.h"
#include "cli/building/building.h"

namespace difbuild {
namespace {

std::string without_placeholders(std::string_view path) {
    std::string escaped;
    for (const char c : path) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    return escaped;
}

// Paths may be spelled in any way here, so the project's own check by name is not enough.
void refuse_to_replace_source(const Target& target) {
    for (const std::string& output : target.outputs) {
        if (!output.empty() && real_path(output) == real_path(target.sources.front().path)) {
            throw Error("the output would replace this source; give it another name",
                        target.sources.front().path);
        }
    }
}

int run_once(const RuleFile& rule, const Invocation& invocation) {
    Console console(invocation.has("--json"));
    Options options = rule.defaults();
    for (const OptionRule& option : rule.options) {
        if (invocation.has("--" + option.name))
            options.set(option.parse(invocation.values("--" + option.name)));
    }
    const auto settings = make_settings(std::move(options));
    Project project(Entry{.rule = &rule,
                          .listed = {{normal_path(invocation.value("SOURCE")), settings}},
                          .output = without_placeholders(invocation.value("--output")),
                          .settings = settings,
                          .anywhere = true});
    refuse_to_replace_source(project.graph().targets.items.front());
    Reporter reporter(console);
    build_project(project, project.all_targets(), {}, reporter);
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

std::optional<Command> one_shot_command(const std::string& name) {
    const RuleFile* rule = name == interior_rule || name == bundle_rule ? nullptr : built_in_rule(name);
    if (rule == nullptr) return std::nullopt;
    Command command{name, rule->summary, rule->examples};
    command.arguments = {{"SOURCE", "The " + rule->source_key, Argument::value, true},
                         {"-o,--output", "The file to write; by default " + rule->rule.outputs.front().path}};
    for (const OptionRule& option : rule->options) command.arguments.push_back(argument_for(option));
    command.run = [rule](const Invocation& invocation) { return run_once(*rule, invocation); };
    return command;
}

}  // namespace difbuild
