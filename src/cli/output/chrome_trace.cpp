#include "cli/output/chrome_trace.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text/json.h"

namespace difbuild {

std::string chrome_trace(const std::vector<TraceSpan>& spans) {
    std::map<std::thread::id, std::size_t> threads;
    Json events = Json::array();
    for (const TraceSpan& span : spans) {
        events.push_back({{"name", span.stage},
                          {"cat", span.status},
                          {"ph", "X"},
                          {"ts", span.start_ns / 1000},
                          {"dur", span.duration_ns / 1000},
                          {"pid", 1},
                          {"tid", threads.try_emplace(span.thread, threads.size()).first->second},
                          {"args", {{"target", span.target}, {"source", span.source}}}});
    }
    return json_text({{"traceEvents", events}}) + '\n';
}

}  // namespace difbuild
