#include "engine/cache/result_store.h"

#include <algorithm>

#include "base/threads/parallel.h"
#include "engine/cache/compression.h"
#include "engine/cache/shared_entry.h"

namespace difbuild {
namespace {

using Section = State::Section;
using Bodies = std::vector<std::shared_ptr<Body>>;

// Enough to switch between a few branches, or to undo a few edits, without running the stage.
constexpr std::size_t traces_kept = 8;
// From this size a result is kept as it is, in a file. Compressing the cottage's took a sixth of its build.
constexpr std::uint64_t smallest_large = std::uint64_t{64} << 10;
// Copying a result this large is no quicker than most ways to make it.
constexpr std::uint64_t largest_stored = std::uint64_t{512} << 20;

struct StoredHead {
    Hash key;
    std::optional<ResultHeader> head;
    std::vector<Trace> traces;
};

Bytes pack_bodies(const Bodies& bodies) {
    std::vector<Bytes> packed;
    packed.reserve(bodies.size());
    for (const auto& body : bodies) packed.push_back(compress(body->encoded()));
    return encode(packed);
}

// Throws Error.
std::shared_ptr<Body> verified(Bytes bytes, const ResultHeader::Part& part) {
    if (hash_of(bytes) != part.hash) throw Error("a part is damaged");
    return std::make_shared<Body>(std::move(bytes));
}

// Throws Error.
Bodies unpack_bodies(const ResultHeader& head, ByteView packed) {
    const auto each = decode<std::vector<Bytes>>(packed);
    if (each.size() != head.parts.size()) throw Error("parts are missing");
    Bodies bodies;
    for (std::size_t i = 0; i < each.size(); ++i)
        bodies.push_back(verified(decompress(each[i]), head.parts[i]));
    return bodies;
}

// Throws Error.
Bodies load_bodies(State& state, const Result& result) {
    if (size_of(result.head) < smallest_large)
        return unpack_bodies(result.head, state.get(Section::bodies, result.key.low).value_or(""));
    const Bytes file = state.get_large(result.key.low);
    ByteReader reader(file);
    Bodies bodies;
    for (const ResultHeader::Part& part : result.head.parts)
        bodies.push_back(verified(Bytes(reader.take(part.size)), part));
    return bodies;
}

bool store_large(State& state, const Result& result) {
    return state.put_large(result.key.low, [&](const ByteSink::Drain& put) {
        ByteSink sink(put);
        for (const auto& body : result.bodies) body->write(sink);
        sink.flush();
    });
}

// Throws Error.
ResultStore::Entry unpack_head(const Hash& key, ByteView packed) {
    auto stored = decode<StoredHead>(decompress(packed));
    if (stored.key != key) throw Error("this is another key's entry");
    ResultStore::Entry entry{.traces = std::move(stored.traces)};
    if (stored.head) {
        entry.result = std::make_shared<Result>();
        entry.result->key = key;
        entry.result->head = std::move(*stored.head);
    }
    return entry;
}

Bytes shared_entry(Bytes head, Bytes bodies) {
    const Hash checksum = hash_of(head);
    return encode(SharedEntry{checksum, std::move(head), std::move(bodies)});
}

}  // namespace

ResultStore::Entry ResultStore::get(const Hash& key) {
    Entry entry{.result = memory_ != nullptr ? memory_->find(key) : nullptr};
    if (const std::lock_guard lock(mutex_); !entry.result && unwritten_.contains(key))
        entry.result = unwritten_.at(key);
    if (!entry.result) {
        const std::optional<Bytes> packed = state_.get(Section::heads, key.low);
        if (!packed) return {};
        try {
            entry = unpack_head(key, *packed);
        } catch (const Error&) {
            return {};
        }
        if (entry.result && memory_ != nullptr) memory_->keep(entry.result);
    }
    state_.touch(key.low);
    return entry;
}

ResultStore::Entry ResultStore::get_shared(const Hash& key) {
    const std::optional<Bytes> bytes = shared_ != nullptr ? shared_->get(key) : std::nullopt;
    if (!bytes) return {};
    try {
        const auto packed = decode<SharedEntry>(*bytes);
        if (packed.checksum != hash_of(packed.head)) throw Error("the head is damaged");
        Entry entry = unpack_head(key, packed.head);
        if (!entry.result) return {.traces = merge_traces(key, std::move(entry.traces))};
        entry.result->bodies = unpack_bodies(entry.result->head, packed.bodies);
        keep(*entry.result, packed.head);
        return entry;
    } catch (const Error&) {
        shared_->report_damaged(key);
        return {};
    }
}

void ResultStore::keep(const Result& result, ByteView packed_head) {
    if (!state_.writable()) return;
    const std::uint64_t id = result.key.low;
    if (size_of(result.head) < smallest_large) {
        state_.put(Section::bodies, id, pack_bodies(result.bodies));
    } else if (!store_large(state_, result)) {
        return;
    }
    state_.touch(id);
    state_.put(Section::heads, id, packed_head);
}

void ResultStore::put(const std::shared_ptr<Result>& result) {
    if (memory_ != nullptr) memory_->keep(result);
    if (!state_.writable() || size_of(result->head) > largest_stored) return;
    const std::lock_guard lock(mutex_);
    unwritten_[result->key] = result;
    queue_.push_back(result);
    queued_size_ += size_of(result->head);
}

void ResultStore::flush(std::uint64_t at_least) {
    std::vector<std::shared_ptr<Result>> results;
    if (const std::lock_guard lock(mutex_); queued_size_ >= at_least) {
        results.swap(queue_);
        queued_size_ = 0;
    }
    const Cancellation never(nullptr);
    parallel_for(results.size(), 1, [&](std::size_t i) {
        write(*results[i]);
        const std::lock_guard lock(mutex_);
        unwritten_.erase(results[i]->key);
    });
}

void ResultStore::write(const Result& result) {
    Bytes head = compress(encode(StoredHead{result.key, result.head}));
    keep(result, head);
    if (shared_ != nullptr)
        shared_->put(result.key, shared_entry(std::move(head), pack_bodies(result.bodies)));
}

void ResultStore::publish(Result& result) {
    if (!result.head.parts.empty()) body(result, 0);
    shared_->put(result.key, shared_entry(compress(encode(StoredHead{result.key, result.head})),
                                          pack_bodies(result.bodies)));
}

std::vector<Trace> ResultStore::merge_traces(const Hash& key, std::vector<Trace> latest) {
    for (Trace& trace : get(key).traces) {
        const bool known = std::find(latest.begin(), latest.end(), trace) != latest.end();
        if (!known && latest.size() < traces_kept) latest.push_back(std::move(trace));
    }
    state_.touch(key.low);
    state_.put(Section::heads, key.low, compress(encode(StoredHead{key, {}, latest})));
    return latest;
}

void ResultStore::add_trace(const Hash& key, const Trace& trace) {
    if (!state_.writable()) return;
    std::vector<Trace> traces = merge_traces(key, {trace});
    if (shared_ != nullptr)
        shared_->put(key, shared_entry(compress(encode(StoredHead{key, {}, std::move(traces)})), {}));
}

Body& ResultStore::body(Result& result, std::size_t part) {
    const std::lock_guard lock(result.mutex);
    if (result.bodies.empty()) {
        try {
            result.bodies = load_bodies(state_, result);
        } catch (const Error&) {
            if (memory_ != nullptr) memory_->forget(result.key);
            state_.erase(Section::heads, result.key.low);
            throw Outdated{};
        }
    }
    return *result.bodies[part];
}

}  // namespace difbuild
