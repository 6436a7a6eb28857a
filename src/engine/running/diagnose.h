#pragma once

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// What to tell the user about an exception. Any but an Error or a lack of memory is worded as a mistake of
// ours.
Diagnostic diagnose(const std::exception& exception, const std::string& file);

}  // namespace difbuild
