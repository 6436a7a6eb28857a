// What --trace writes: the stages of a build in the Trace Event Format, for chrome://tracing and Perfetto.
#pragma once

#include <string>
#include <thread>
#include <vector>

namespace difbuild {

struct TraceSpan {
    std::string stage;
    std::string status;
    std::string target;
    std::string source;
    std::int64_t start_ns = 0;  // From the start of the build.
    std::int64_t duration_ns = 0;
    std::thread::id thread;
};

std::string chrome_trace(const std::vector<TraceSpan>& spans);

}  // namespace difbuild
