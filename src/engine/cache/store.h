// Where a shared cache keeps its entries: named files, side by side, in a folder or on a web server. The two
// have one layout, so a folder can be served, and a server's folder pruned.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/data/bytes.h"
#include "platform/disk.h"

namespace difbuild {

// Thread-safe. These throw an Error that gives the cause if the store is of no use.
class Store {
public:
    virtual ~Store() = default;
    virtual std::optional<Bytes> get(const std::string& name) = 0;
    virtual void put(const std::string& name, ByteView bytes) = 0;
    // For the end of a build. Throws if the entries that seemed to be missing may rather have been refused.
    virtual void check_access() {}
};

// With `note_use`, reading an entry sets its time, which is what pruning goes by.
std::unique_ptr<Store> folder_store(Disk& disk, std::string folder, bool note_use);
// Any server that answers GET and PUT, or bazel-remote, which has a layout of its own. A token, unless it is
// empty, is sent as a bearer's.
std::unique_ptr<Store> http_store(std::string url, const std::string& token);

}  // namespace difbuild
