// What is remembered of a target between builds.
#pragma once

#include "engine/cache/result.h"
#include "engine/files/file_tree.h"
#include "engine/graph/rule.h"

namespace difbuild {

// All that a build with nothing to do reads of a target. If the target's definition and the digest of these
// files and folders are the same, no query can have a new answer.
struct Summary {
    Hash definition;
    Hash digest;                // Of all but other targets' outputs. Zero after a failure.
    Hash full_digest;           // Of those too.
    std::vector<NodeId> files;  // Inputs and outputs.
    std::vector<NodeId> folders;
    std::vector<NodeId> side_outputs;  // Those that it gave.
    std::vector<std::string> members;  // The paths that it gave in its sets of outputs.
};

// One thing in a stage's key. The same list is hashed and explained, so the two cannot disagree.
struct KeyInput {
    // A `shape` only keeps keys apart, as by marking where the inputs of one source begin.
    enum class Kind : std::uint8_t { code, setting, file, part, shape };
    Kind kind = Kind::code;
    std::string name;
    std::string value;
    std::string where;  // The source or item that it belongs to. Not hashed.
};

// How one stage last ran on one scope. `explain` compares it with the present.
struct StageRecord {
    std::string stage;
    std::string scope;  // A source's path, with an item's place after it; empty for the target.
    Hash key;
    std::vector<KeyInput> key_inputs;
    Trace trace;
    std::vector<Fact> facts;
    std::vector<Dependency> dependencies;  // Without `tried`.
};

using Record = std::vector<StageRecord>;

std::uint64_t record_id(const Target& target);
Hash definition_of(const Target& target);
// Empty if there is none.
Record load_record(State& state, const Target& target);
void store_record(State& state, const Target& target, const Record& record);

// Adds a file's hash or a folder's digest to a Summary's digest; the order does not matter.
void add_to_digest(Hash& digest, NodeId id, const Hash& content);
std::string bytes_of(const Hash& hash);

}  // namespace difbuild
