#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild {

// The files as a scanner or a stage sees them. Inside a build every question and its answer is recorded as
// an input. Paths use '/'; in a project they are relative to the root, which is the folder "".
class FileView {
public:
    virtual ~FileView() = default;

    // The path, in its real spelling, of the file `name` in `folder`. Case is ignored in `name`, which may
    // itself hold folders; of several that differ in case only, an exact match wins, then the first in order.
    virtual std::optional<std::string> find(const std::string& folder, std::string_view name) = 0;
    // The sorted paths of the files that match: * and ? within a name, ** across folders, case ignored.
    virtual std::vector<std::string> match(const std::string& pattern) = 0;
    // Valid as long as this view. Throws Error.
    virtual ByteView read(const std::string& path) = 0;
};

}  // namespace difbuild
