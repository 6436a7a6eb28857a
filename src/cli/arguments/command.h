// A subcommand of `difbuild`. To add one, define a function that returns its Command in a file of its own,
// and add a line to commands.inc.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "platform/system.h"

namespace difbuild {

enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_bad_usage = 2, exit_interrupted = 130 };

struct Argument {
    enum Kind : std::uint8_t { flag, value, values, toggle };  // A toggle --x also takes --no-x, as "false".

    std::string names;  // "-o,--output", or "TARGET" for a positional one.
    std::string help;
    Kind kind = value;
    bool required = false;
    std::vector<std::string> choices;  // Empty if any value will do.
};

// Objects that are done with, but slow to free. A program that is about to end need not free them.
using Leftovers = std::vector<std::shared_ptr<const void>>;

// The command line, parsed. An argument goes by its last name, as declared: "--output", "TARGET".
// -j has been applied by now.
struct Invocation {
    System& system;
    // Absolute: where difbuild was started, or where -C leads. Paths on the command line are relative to it.
    std::string folder;
    std::map<std::string, std::vector<std::string>> given;
    Leftovers* leftovers = nullptr;

    // The disk as seen from `folder`.
    std::unique_ptr<Disk> open_disk() const { return system.open_disk(folder); }

    bool has(const std::string& name) const { return given.contains(name); }
    std::string value(const std::string& name, const std::string& otherwise = {}) const {
        return has(name) ? given.at(name).back() : otherwise;
    }
    std::vector<std::string> values(const std::string& name) const {
        return has(name) ? given.at(name) : std::vector<std::string>{};
    }
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  // Whole command lines, for --help.
    std::vector<Argument> arguments;    // Besides -C, -j and --json, unless one of these takes their name.
    // Returns the exit status. An Error that it throws is printed, and ends the program with `error_status`.
    std::function<int(const Invocation&)> run;
    bool uses_project = false;  // If so, it also takes --profile and the compile options; see Workspace.
    // If it uses a project or sets this, Ctrl-C lets it end its work in order, and end any command that it
    // runs.
    bool runs_stages = false;
    int error_status = exit_bad_usage;
};

// The plain `difbuild`.
Command build_command();

// Parses the command line and runs what it names. Returns the exit status.
int run_difbuild(System& system, std::vector<std::string> words, Leftovers* leftovers = nullptr);

}  // namespace difbuild
