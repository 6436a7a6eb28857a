// The real programs, run as a user runs them.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/folder.h"

namespace difbuild::test {

using Words = std::vector<std::string>;

// One line of --json. A string is its text, a list its items with a line feed after each, and anything else
// as JSON writes it.
struct Event {
    std::map<std::string, std::string> fields;
    // Empty if there is no such field.
    std::string operator[](const std::string& key) const;
};

struct Run {
    int status = -1;  // 128 plus the signal, if one ended it.
    std::string out;
    std::string err;

    // Throws if a line of `out` is not a JSON object.
    std::vector<Event> events(const std::string& kind) const;
    // Sorted, with blanks between: the names of the stages with this status, each once; or the outputs'
    // paths.
    std::string stages(const std::string& status = "ran") const;
    std::string outputs(const std::string& status = "written") const;
    // Whether `out` or `err` holds the text.
    bool says(const std::string& text) const;
};

// Under Wine, a program whose name does not end in .exe is taken to be Linux's; see tools/on_linux.cpp.
struct Launch {
    std::string folder;
    Words words;            // The first is a path, or a name to find through PATH.
    Words environment;      // NAME=VALUE, added to ours.
    bool terminal = false;  // Both streams go to one pseudo-terminal, and come back as `out`.
};

// On Linux, for the child of a fork: runs the program in its place, with these descriptors as stdout and
// stderr.
[[noreturn]] void become(Launch launch, int out, int err);

class Child;

// Killed with this object, if it still runs. Every wait throws after a minute.
class Process {
public:
    explicit Process(const Launch& launch);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // What it has printed since the last call, up to the end of the first line with this text on either
    // stream.
    Run wait_for(const std::string& text);
    // The rest, once it has ended.
    Run finish();
    // On Windows SIGINT is Ctrl-C, and any other ends the program at once.
    void signal(int number) const;
    // So that several edits reach it as one, however slow the test is.
    void while_paused(const std::function<void()>& work) const;
    int id() const;

private:
    bool read_more(bool block);

    std::unique_ptr<Child> child_;
    Run pending_;
};

Run run(const Launch& launch);
// `difbuild` with these arguments, in the folder.
Launch difbuild_in(const Folder& folder, Words arguments = {});
Run difbuild(const Folder& folder, Words arguments = {});
// The same with --json.
Run difbuild_json(const Folder& folder, Words arguments = {});

}  // namespace difbuild::test
