#include "viewer/blobs.h"

namespace difbuild::viewer {

BlobName Blobs::add(Bytes bytes) {
    const Hash key = hash_of(bytes);
    return add_lazily(key, [kept = std::move(bytes)] { return kept; });
}

BlobName Blobs::add_lazily(const Hash& key, std::function<Bytes()> make) {
    return makers_.emplace(to_hex(key), std::make_shared<std::function<Bytes()>>(std::move(make)))
        .first->first;
}

std::optional<Bytes> Blobs::get(const BlobName& name) const {
    const auto found = makers_.find(name);
    if (found == makers_.end()) return std::nullopt;
    return (*found->second)();
}

}  // namespace difbuild::viewer
