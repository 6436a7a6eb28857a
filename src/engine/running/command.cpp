#include "engine/running/command.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/graph/placeholders.h"
#include "platform/file_names.h"

namespace difbuild {
namespace {

// Of what a command prints, the end is what tells why it failed.
constexpr std::size_t longest_message = 8000;

std::vector<std::string> source_paths(const Job& job) {
    if (job.scope.parent != nullptr) return {job.scope.source->path};
    std::vector<std::string> paths;
    for (const Source& source : job.target.sources) paths.push_back(source.path);
    return paths;
}

Placeholders values_without_files(const Job& job) {
    Placeholders values;
    for (const std::string& name : job.stage.options) values[name] = job.scope.settings->options.list(name);
    if (job.scope.source == nullptr) return values;
    const std::string& source = job.scope.source->path;
    values["source"] = as_arguments({source});
    values["sources"] = as_arguments(source_paths(job));
    for (const char* name : {"dir", "stem", "ext"})
        values[name] = {std::string(path_placeholder(name, source).value_or(""))};
    values["dir"] = as_arguments(values["dir"]);
    return values;
}

Disk& disk_of(const Job& job) {
    return job.builder.graph.tree.disk();
}

bool is_many(const Job& job, const std::string& part) {
    return std::ranges::any_of(job.target.rule->outputs,
                               [&](const OutputRule& output) { return output.part == part && output.many; });
}

std::vector<NamedFile> files_in(const Disk& disk, const std::string& folder) {
    std::vector<NamedFile> files;
    disk.list(folder, [&](std::string_view name, FileKind) {
        files.push_back({std::string(name), disk.read(join_path(folder, name))});
    });
    std::ranges::sort(files, {}, &NamedFile::name);
    return files;
}

// A folder, for a set of outputs. A file has its output's own name, since many tools choose a format by the
// ending.
std::string scratch_file(const Job& job, const ScratchFolder& scratch, const std::string& part) {
    const std::vector<OutputRule>& outputs = job.target.rule->outputs;
    const auto output = std::ranges::find(outputs, part, &OutputRule::part);
    const std::string_view name =
        output == outputs.end() ? "" : name_of(job.target.outputs[output - outputs.begin()]);
    const std::string folder = join_path(scratch.path(), part);
    disk_of(job).make_folders(folder);
    return is_many(job, part) ? folder : join_path(folder, name.empty() ? part : name);
}

bool is_optional(const Job& job, const std::string& part) {
    const std::vector<OutputRule>& outputs = job.target.rule->outputs;
    const auto output = std::ranges::find(outputs, part, &OutputRule::part);
    return output != outputs.end() && (output->side || job.target.outputs[output - outputs.begin()].empty());
}

// The file that the command's first word names, unless that is a program on the PATH.
std::optional<std::string> program_of(const Job& job, const Placeholders& values) {
    const std::vector<std::string> words = expand_arguments({job.stage.command.data(), 1}, values);
    if (words.empty() || words.front().find_first_of(on_windows ? "/\\" : "/") == std::string::npos)
        return std::nullopt;
    const std::string word = normal_path(words.front());
    for (const std::string& file : program_files(word)) {
        if (file == word || job.inputs.hash(file) != no_file) return file;
    }
    return word;
}

std::string quote_output(ByteView printed) {
    std::string_view text = trim(printed);
    if (text.size() > longest_message) text = text.substr(text.size() - longest_message);
    std::string quoted;
    for (const std::string_view line : split(text, "\r\n")) quoted.append("\n    ").append(line);
    return quoted;
}

}  // namespace

std::vector<std::string> command_inputs(const Job& job) {
    const Placeholders values = values_without_files(job);
    std::vector<std::string> paths;
    for (const std::string& text : expand_arguments(job.stage.inputs, values)) {
        const std::string input = normal_path(text);
        if (has_wildcard(input)) {
            const std::vector<std::string> matches = job.inputs.match(input);
            paths.insert(paths.end(), matches.begin(), matches.end());
        } else if (!input.empty()) {
            paths.push_back(input);
        }
    }
    if (const auto program = program_of(job, values)) paths.push_back(*program);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

void run_command(const Job& job, Scope& scope) {
    const StageRule& stage = job.stage;
    Disk& disk = disk_of(job);
    const BuildSettings& settings = job.builder.settings;
    Placeholders values = values_without_files(job);
    std::vector<std::string> files = command_inputs(job);
    values["inputs"] = as_arguments(files);
    for (const std::string& program : expand_arguments({stage.command.data(), 1}, values)) {
        std::erase(values["inputs"], program_of(job, values).value_or(normal_path(program)));
    }
    if (contains(stage.needs, source_part)) {
        for (std::string& path : source_paths(job)) files.push_back(std::move(path));
    }
    // The command reads these by itself, so we can only make sure afterwards that they stood still.
    std::vector<Stamp> stamps;
    for (const std::string& path : files) {
        if (!job.inputs.is_on_disk(path)) throw Blocked{path};
        if (job.inputs.hash(path) == no_file) {
            throw Error(
                fmt::format("the rule '{}' reads this file, which does not exist", job.target.rule->name),
                path);
        }
        stamps.push_back(disk.stamp(path));
    }

    const ScratchFolder scratch(
        disk, job.builder.graph.state.writable() ? scratch_folder : disk.temporary_folder());
    for (const std::string& part : stage.gives) values[part] = {scratch_file(job, scratch, part)};
    for (const std::string& part : stage.needs) {
        if (part == source_part || part == source_path_part || part == output_path_part) continue;
        values[part] = {scratch_file(job, scratch, part)};
        if (!scope.has(part)) continue;
        if (!is_many(job, part)) {
            disk.write(values[part].front(), scope.part(part));
            continue;
        }
        for (const NamedFile& file : scope.get<std::vector<NamedFile>>(part))
            disk.write(join_path(values[part].front(), name_of(file.name)), file.bytes);
    }
    const std::vector<std::string> arguments = expand_arguments(stage.command, values);
    if (arguments.empty()) throw Error("the command is empty; set the option that names its program");
    ProcessResult process = job.builder.graph.state.host().processes.run(
        {arguments, disk.real_path(""), settings.environment}, settings.cancelled);
    if (settings.cancelled()) throw Cancelled{};
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!stamps[i].is_folder) job.inputs.confirm(files[i], stamps[i]);
    }

    const std::string printed =
        quote_output(stage.standard_output.empty() ? process.output + process.errors : process.errors);
    const std::string subject =
        fmt::format("'{}' (rule '{}', stage '{}')", arguments.front(), job.target.rule->name, stage.name);
    if (!process.succeeded()) throw Error(fmt::format("{} {}{}", subject, process.describe_end(), printed));
    if (!printed.empty())
        scope.diagnostics().add({Severity::note, fmt::format("{} printed:{}", subject, printed)});
    for (const std::string& part : stage.gives) {
        const std::string& path = values[part].front();
        if (part == stage.standard_output) {
            scope.give(part, process.output);
        } else if (is_many(job, part)) {
            scope.give_files(part, files_in(disk, path));
        } else if (disk.stamp(path).exists()) {
            scope.give(part, disk.read(path));
        } else if (!is_optional(job, part)) {
            throw Error(fmt::format("{} did not write the file that it was given as {{{}}}", subject, part));
        }
    }
}

}  // namespace difbuild
