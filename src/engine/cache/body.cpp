#include "engine/cache/body.h"

namespace difbuild {

ByteView Body::bytes() {
    const std::lock_guard lock(mutex_);
    if (!bytes_) bytes_ = encoded();
    return *bytes_;
}

Bytes Body::take_bytes() {
    bytes();
    return std::move(*bytes_);
}

std::shared_ptr<const void> Body::value(const std::type_info& type, PartDecoder decode) {
    if (given_.value && *given_.type == type) return given_.value;
    const ByteView source = bytes();
    const std::lock_guard lock(mutex_);
    for (const auto& [known, value] : decoded_) {
        if (*known == type) return value;
    }
    return decoded_.emplace_back(&type, decode(source)).second;
}

Fingerprint Body::fingerprint() const {
    if (!given_.value) return {hash_of(*bytes_), bytes_->size()};
    return fingerprint_of([&](ByteSink& sink) { write(sink); });
}

void Body::write(ByteSink& sink) const {
    given_.value ? given_.encode(given_.value.get(), sink) : sink.append(bytes_->data(), bytes_->size());
}

Bytes Body::encoded() const {
    Bytes all;
    ByteSink sink([&](ByteView piece) { all += piece; });
    write(sink);
    sink.flush();
    return all;
}

}  // namespace difbuild
