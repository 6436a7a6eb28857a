#include "platform/processes.h"

#include <fmt/core.h>

namespace difbuild {

std::string ProcessResult::describe_end() const {
    return signal != 0 ? fmt::format("was ended by signal {}", signal)
                       : fmt::format("exited with status {}", status);
}

}  // namespace difbuild
