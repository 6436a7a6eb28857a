#include "engine/state/record.h"

#include "engine/cache/compression.h"

namespace difbuild {

std::uint64_t record_id(const Target& target) {
    return hash_of(target.name()).low;
}

Hash definition_of(const Target& target) {
    Bytes text;
    text.reserve(512);
    append(text, target.rule->version);
    append(text, target.settings->hash);
    serial::write(text, target.outputs);
    serial::write(text, target.problem);
    for (const Source& source : target.sources) {
        serial::write(text, source.path);
        append(text, source.settings->hash);
    }
    return hash_of(text);
}

Record load_record(State& state, const Target& target) {
    const std::optional<Bytes> packed = state.get(State::Section::records, record_id(target));
    return packed ? decode<Record>(decompress(*packed)) : Record{};
}

void store_record(State& state, const Target& target, const Record& record) {
    if (state.writable()) state.put(State::Section::records, record_id(target), compress(encode(record)));
}

void add_to_digest(Hash& digest, NodeId id, const Hash& content) {
    digest.low += mix(mix(id, content.low), content.high);
    digest.high += mix(mix(id, content.high), ~content.low);
}

std::string bytes_of(const Hash& hash) {
    return encode(hash);
}

}  // namespace difbuild
