// The parts that windows/system.cpp puts together, each as System or Processes describes it.
#pragma once

#include "platform/system.h"

namespace difbuild::win32 {

std::unique_ptr<Disk> open_disk(const std::string& folder);
std::unique_ptr<Watcher> make_watcher(const std::string& folder, Watcher::Listener listener);
ProcessResult run_process(const ProcessRequest& request, const std::function<bool()>& cancelled);
std::string variable(const char* name);
std::string temporary_folder();
std::int64_t now();

// From Windows' ticks of 100 ns since 1601. Wraps around for dates centuries away, which still tells them
// apart.
inline std::int64_t nanoseconds_since_1970(std::uint64_t ticks) {
    return static_cast<std::int64_t>((ticks - 116'444'736'000'000'000) * 100);
}

}  // namespace difbuild::win32
