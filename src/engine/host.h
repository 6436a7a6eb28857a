#pragma once

#include "platform/disk.h"
#include "platform/processes.h"

namespace difbuild {

// All that the engine uses of the machine. The disk is seen from the project's root.
struct Host {
    Disk& disk;
    const Clock& clock;
    Processes& processes;
};

}  // namespace difbuild
