// A project in memory, with two toy rules. Their sources are lines of text:
//
//   # a comment     is dropped by the stage `strip`
//   error, warning  makes `strip` report one
//   use NAME        is replaced by `expand` with that file, from the source's folder or else the root
//   try NAME        is the same, but `expand` catches any Error and carries on
//   all PATTERN     is replaced with the name and content of each file that matches
//
// The rule `text` then joins its sources into NAME.out. The rule `pages` writes its first line there, and
// each further line to NAME-2.out, NAME-3.out and so on; a line "FILE=TEXT" chooses its file's name.
#pragma once

#include "engine/build.h"
#include "memory_disk.h"

namespace difbuild::test {

using Names = std::vector<std::string>;

Rule text_rule();
Rule pages_rule();

// What a build told its observer. The lists are sorted, with blanks between their items.
struct BuildLog {
    std::string ran;     // Each as "TARGET:STAGE".
    std::string cached;  // The same.
    std::string written;
    std::string removed;
    std::string failed;  // Targets.
    std::string orphans;
    std::string causes;  // In a plan.
    std::string messages;

    bool says(std::string_view text) const { return messages.find(text) != std::string::npos; }
};

class Sandbox {
public:
    // A target named after its first source, as "a.out" is after "a.src".
    void add(const Rule& rule, const Names& sources);
    void add(const std::string& source, ByteView content) { add(text, source, content); }
    void add(const Rule& rule, const std::string& source, ByteView content);
    // For every target and source.
    void set_option(const std::string& name, Names items);

    // Some seconds pass before and after it, so that every stamp can be trusted.
    BuildLog build(const Names& wanted = {});
    // While the clock stands still. With no names, it builds every target.
    BuildLog build_at_once(const Names& wanted = {});

    ManualClock clock;
    MemoryDisk disk{clock};
    Rule text = text_rule();
    Rule pages = pages_rule();
    Options options{{{"prefix", {}}, {"suffix", {}}, {"unused", {}}}};
    std::vector<Target> targets;
    BuildSettings settings{.size_limit = std::uint64_t{1} << 30};
    int threads = 1;
    // Is called with "TARGET:STAGE" just before a stage runs.
    std::function<void(const std::string&)> before_stage;
};

}  // namespace difbuild::test
