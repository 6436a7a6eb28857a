// The images that an engine cannot draw. docs/bundles.md lists them.
#pragma once

#include <optional>
#include <string>

#include "base/data/bytes.h"
#include "formats/dif/target.h"

namespace difbuild::scan {

struct ImageFault {
    std::string message;       // Starts with the path, and ends with what to do.
    bool passed_over = false;  // The game takes the file for absent, and goes on with its search.
};

// The worst, if there are several.
std::optional<ImageFault> image_fault(dif::Target target, std::string_view path, ByteView bytes);

}  // namespace difbuild::scan
