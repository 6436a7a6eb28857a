// What one run of a stage left behind.
//
// A stage's key covers what it declared. If it also asked about files, the queries and their answers are a
// trace, which is stored under that key, and the result under the hash of both. To find a result, each
// trace's queries are asked again.
#pragma once

#include <mutex>

#include "base/data/hash.h"
#include "engine/stage.h"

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

// A scope, as seen from the one that the stage ran on.
struct Address {
    std::int32_t source = -1;
    std::string list;  // Empty unless it is an item.
    std::uint32_t item = 0;
};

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
    std::vector<Bytes> bodies;  // Empty until loaded.
};

// Something that a target relied on has changed or gone during the build, so the target starts again.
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
