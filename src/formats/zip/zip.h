#pragma once

#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::zip {

struct Entry {
    std::string name;
    ByteView bytes;
};

// In the order given, and with a fixed date and mode, so that the same entries give the same bytes. Throws
// Error.
Bytes write(const std::vector<Entry>& entries);

}  // namespace difbuild::zip
