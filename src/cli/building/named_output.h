// A file that the command line asks for beside the build's own outputs: a trace, a depfile, a picture.
#pragma once

#include "cli/building/workspace.h"

namespace difbuild {

class NamedOutput {
public:
    // Throws Error if it would replace an input, so make this before anything is written. `kind` is what
    // input_kind would call the new file, if anything: the user's file of that kind is an input only if the
    // project reads it.
    NamedOutput(const Workspace& workspace, const std::string& word, const char* kind = nullptr);

    // Relative to the root.
    const std::string& path() const { return path_; }
    // Throws Error.
    void write(ByteView bytes, Console& console) const;

private:
    Disk& disk_;
    std::string path_;
};

}  // namespace difbuild
