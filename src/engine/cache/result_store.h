// Where results are found again: in memory, in the project's state, or in a cache that a team shares.
#pragma once

#include "engine/cache/result_memory.h"
#include "engine/state/state.h"

namespace difbuild {

// A store beyond this project. Both calls are thread-safe and throw nothing. The engine verifies what it
// gets, and nothing in an entry names an output. An entry that lists traces is replaced as more become known.
class SharedCache {
public:
    virtual ~SharedCache() = default;
    virtual std::optional<Bytes> get(const Hash& key) = 0;
    virtual void put(const Hash& key, ByteView entry) = 0;
    virtual void report_damaged(const Hash& key) = 0;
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
    // The result can be found at once, but is written only by `flush`, so that no output waits for that.
    void put(const std::shared_ptr<Result>& result);
    // Writes what was put, if that is at least so many bytes. It cannot be cancelled.
    void flush(std::uint64_t at_least = 0);
    // Stores a result that is kept here in the shared cache. Throws Outdated if its bytes have been lost.
    void publish(Result& result);
    void add_trace(const Hash& key, const Trace& trace);
    // Throws Outdated if the bytes have been lost.
    Body& body(Result& result, std::size_t part);

private:
    void write(const Result& result);
    void keep(const Result& result, ByteView packed_head);
    std::vector<Trace> merge_traces(const Hash& key, std::vector<Trace> latest);

    State& state_;
    ResultMemory* memory_;
    SharedCache* shared_;
    std::mutex mutex_;
    std::unordered_map<Hash, std::shared_ptr<Result>> unwritten_;
    std::vector<std::shared_ptr<Result>> queue_;  // Those of them that no thread has begun to write.
    std::uint64_t queued_size_ = 0;
};

}  // namespace difbuild
