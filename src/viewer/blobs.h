// The large things that the page fetches. Each is named by a hash, so the page asks only for those that it
// does not have yet.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/data/hash.h"

namespace difbuild::viewer {

using BlobName = std::string;

// Copies share their bytes.
class Blobs {
public:
    BlobName add(Bytes bytes);
    // For one that is seldom asked for. `key` must be a hash of all that `make` depends on.
    BlobName add_lazily(const Hash& key, std::function<Bytes()> make);
    void add_all(const Blobs& others) { makers_.insert(others.makers_.begin(), others.makers_.end()); }

    std::optional<Bytes> get(const BlobName& name) const;

private:
    std::map<BlobName, std::shared_ptr<const std::function<Bytes()>>> makers_;
};

}  // namespace difbuild::viewer
