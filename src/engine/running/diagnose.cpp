#include "engine/running/diagnose.h"

#include <fmt/core.h>

namespace difbuild {

Diagnostic diagnose(const std::exception& exception, const std::string& file) {
    if (const auto* error = dynamic_cast<const Error*>(&exception)) return error->diagnostic();
    if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
        return {Severity::error, "out of memory; try fewer jobs with -j", file};
    }
    return {Severity::error, fmt::format("internal error: {}; please report this", exception.what()), file};
}

}  // namespace difbuild
