#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild {

struct ProcessRequest {
    std::vector<std::string> arguments;  // The first is the program: a path from `folder`, or a name on PATH.
    std::string folder;                  // Absolute.
    std::vector<std::string> environment;  // NAME=VALUE, in addition to ours.
};

struct ProcessResult {
    int status = 0;
    int signal = 0;  // The one that ended it, if any.
    Bytes output;
    Bytes errors;

    bool succeeded() const { return status == 0 && signal == 0; }
    // "exited with status 3" or "was ended by signal 9".
    std::string describe_end() const;
};

// Thread-safe.
class Processes {
public:
    virtual ~Processes() = default;
    // Runs a program, without a shell or input. Once `cancelled` returns true, it is ended with its children.
    // Throws Error if it cannot be started.
    virtual ProcessResult run(const ProcessRequest& request, const std::function<bool()>& cancelled) = 0;
};

}  // namespace difbuild
