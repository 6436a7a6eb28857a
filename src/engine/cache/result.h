// What one run of a stage left behind, and where that is kept.
//
// A stage's key covers what it declared. If it also asked about files, the queries and their answers are a
// trace, which is stored under that key, and the result under the hash of both. To find a result, each
// trace's queries are asked again.
#pragma once

#include <mutex>
#include <unordered_map>

#include "engine/stage.h"
#include "engine/state/state.h"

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

// A store beyond this project. Both calls are thread-safe and throw nothing. The engine verifies what it
// gets, and nothing in an entry names an output. An entry that lists traces is replaced as more become known.
class SharedCache {
public:
    virtual ~SharedCache() = default;
    virtual std::optional<Bytes> get(const Hash& key) = 0;
    virtual void put(const Hash& key, ByteView entry) = 0;
    virtual void report_damaged(const Hash& key) = 0;
};

// Results that outlive a build, for `watch`: those that the last few builds used.
class ResultMemory {
public:
    std::shared_ptr<Result> find(const Hash& key);
    void keep(const std::shared_ptr<Result>& result);
    void forget(const Hash& key);
    // After each build.
    void age();

private:
    struct Kept {
        std::shared_ptr<Result> result;
        std::uint64_t last_use = 0;
    };
    std::mutex mutex_;
    std::unordered_map<Hash, Kept> kept_;
    std::uint64_t builds_ = 0;
    std::uint64_t size_ = 0;
};

// Thread-safe.
class ResultStore {
public:
    struct Entry {
        std::shared_ptr<Result> result;
        std::vector<Trace> traces;  // The latest first.
    };

    ResultStore(State& state, ResultMemory* memory, SharedCache* shared)
        : state_(state), memory_(memory), shared_(shared) {}

    Entry get(const Hash& key);
    // Keeps a copy of what it finds. Traces are added to those known here.
    Entry get_shared(const Hash& key);
    void put(const std::shared_ptr<Result>& result);
    // Stores a result that is kept here in the shared cache. Throws Outdated if its bytes have been lost.
    void publish(Result& result);
    void add_trace(const Hash& key, const Trace& trace);
    // Throws Outdated if the bytes have been lost.
    ByteView body(Result& result, std::size_t part);

private:
    void keep(const Result& result, ByteView packed_head);
    std::vector<Trace> merge_traces(const Hash& key, std::vector<Trace> latest);

    State& state_;
    ResultMemory* memory_;
    SharedCache* shared_;
};

Bytes compress(ByteView bytes);
// Throws Error.
Bytes decompress(ByteView bytes);

}  // namespace difbuild
