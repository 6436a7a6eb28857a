#pragma once

#include <mutex>

#include "base/data/hash_stream.h"
#include "engine/stage.h"

namespace difbuild {

// The content of a part, as bytes, as a value, or as both. Each form is made from the other only when it is
// asked for, so a value that passes from stage to stage is never decoded. Thread-safe.
class Body {
public:
    explicit Body(Bytes bytes) : bytes_(std::move(bytes)) {}
    explicit Body(PartValue value) : given_(std::move(value)) {}

    // Valid as long as this.
    ByteView bytes();
    // For the last user of this.
    Bytes take_bytes();
    // Throws Error if the bytes are too few.
    std::shared_ptr<const void> value(const std::type_info& type, PartDecoder decode);
    template <class T>
    const T& view() {
        return *static_cast<const T*>(value(typeid(T), decode_part<T>).get());
    }

    Fingerprint fingerprint() const;
    // These two give the bytes without keeping them.
    void write(ByteSink& sink) const;
    Bytes encoded() const;

private:
    const PartValue given_;
    std::mutex mutex_;
    std::optional<Bytes> bytes_;
    std::vector<std::pair<const std::type_info*, std::shared_ptr<const void>>> decoded_;
};

}  // namespace difbuild
