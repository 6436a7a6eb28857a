// What one run of a stage left behind.
//
// A stage's key covers what its rule declares for it. Which files it will ask about is known only once it has
// run, so those queries and their answers are kept apart, as a trace. The trace is stored under the key, and
// the result under the hash of the key and the trace. A later build asks the queries of each stored trace
// again, and if one trace still gets all its answers, that trace's result is used.
#pragma once

#include <mutex>

#include "engine/cache/body.h"

namespace difbuild {

struct Query {
    enum class Kind : std::uint8_t { find, match, read, dependencies };
    Kind kind = Kind::find;
    std::string subject;                                            // A folder, a pattern or a file.
    std::string name;                                               // For `find`.
    std::string answer;                                             // The path found, or a hash's bytes.
    friend auto operator<=>(const Query&, const Query&) = default;  // NOLINT(modernize-use-nullptr)
};
using Trace = std::vector<Query>;
// The answer to a look-up that threw, as in a folder that cannot be listed. A stage may catch that Error and
// carry on, and its result then holds only while the look-up still fails.
inline constexpr std::string_view failed_lookup{"\0", 1};

// A scope, as seen from the one that the stage ran on.
struct Address {
    std::int32_t source = -1;  // An index into the target's sources; -1 for the stage's own scope.
    std::string list;          // Empty unless it is an item.
    std::uint32_t item = 0;
};

// See Stage::fact.
struct Fact {
    std::string subject;
    std::string value;
};

// All of a result but its parts' bytes, which most builds never need.
struct ResultHeader {
    struct Part {
        Address at;
        std::string name;
        Hash hash;
        std::uint64_t size = 0;
        bool is_folder = false;
    };
    struct Report {
        Address at;
        Diagnostic diagnostic;
    };
    std::vector<Address> new_lists;  // Each `item` is the list's length.
    std::vector<Part> parts;
    std::vector<Report> reports;
    std::vector<Dependency> dependencies;
    std::vector<Fact> facts;
};

struct Result {
    Hash key;
    ResultHeader head;
    std::mutex mutex;
    std::vector<std::shared_ptr<Body>> bodies;  // One for each of `head.parts`. Empty until they are loaded.
};

// Thrown when something that a target relied on has changed or gone during the build. The target starts
// again.
struct Outdated {
    std::string path;  // Empty for a stored result.
};

// Roughly, in bytes.
inline std::uint64_t size_of(const ResultHeader& head) {
    std::uint64_t size = 1024;
    for (const ResultHeader::Part& part : head.parts) size += part.size;
    return size;
}

}  // namespace difbuild
