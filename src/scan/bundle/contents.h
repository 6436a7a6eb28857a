// The files of a bundle while it is put together.
#pragma once

#include <map>

#include "scan/bundle.h"

namespace difbuild::scan {

class BundleContents {
public:
    explicit BundleContents(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    // Reports a name that cannot be unpacked, or that another file has. Throws Error past the limit of size.
    void add(BundledFile file);
    // As the game would, it ignores case. Null if there is none.
    const BundledFile* find(std::string_view path) const;
    std::vector<std::string> paths() const;
    // Sorted by path.
    std::vector<BundledFile> finish();

private:
    Diagnostics& diagnostics_;
    std::map<std::string, BundledFile> files_;  // By path in lower case.
    std::uint64_t size_ = 0;
};

}  // namespace difbuild::scan
