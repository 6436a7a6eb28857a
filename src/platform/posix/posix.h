// The parts that posix/system.cpp puts together.
#pragma once

#include "platform/system.h"

namespace difbuild::posix {

std::unique_ptr<Disk> open_disk(const std::string& folder);
// As Processes::run.
ProcessResult run_process(const ProcessRequest& request, const std::function<bool()>& cancelled);

}  // namespace difbuild::posix
