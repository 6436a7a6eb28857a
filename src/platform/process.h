#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild {

struct ProcessResult {
    int status = 0;
    int signal = 0;  // The one that ended it, if any.
    Bytes output;
    Bytes errors;

    bool succeeded() const { return status == 0 && signal == 0; }
    // "exited with status 3" or "was ended by signal 9".
    std::string describe_end() const;
};

// Runs a program, without a shell or input, in the current folder. Once `cancelled` returns true, it is ended
// with its children. Throws Error if it cannot be started.
ProcessResult run_process(const std::vector<std::string>& arguments, const std::function<bool()>& cancelled);

}  // namespace difbuild
