#include "report.h"

#include <fmt/core.h>

namespace difbuild::bench {

void print(std::string_view work, std::string_view figure, std::string_view goal, bool met) {
    fmt::print("  {:<40} {}\n", work,
               goal.empty() ? std::string(figure)
                            : fmt::format("{:<58} {:<6} {}", figure, met ? "met" : "MISSED", goal));
}

std::string time_text(double ms) {
    return ms < 1000 ? fmt::format("{:.1f} ms", ms) : fmt::format("{:.2f} s", ms / 1000);
}

void print_time(std::string_view work, double ms, double goal) {
    print(work, time_text(ms), fmt::format("at most {} ms", goal), ms <= goal);
}

void print_memory(std::string_view work, double mb, double goal) {
    print(work, fmt::format("{:.0f} MB", mb), fmt::format("at most {} MB", goal), mb <= goal);
}

void print_speedup(std::string_view work, double ms, std::string_view peer, double peer_ms, double goal) {
    print(work,
          fmt::format("{}; {} {}; {:.2f}x as fast", time_text(ms), peer, time_text(peer_ms), peer_ms / ms),
          fmt::format("at least {}x", goal), peer_ms / ms >= goal);
}

void print_ratio(std::string_view work, std::string_view unit, double ours, double other, double goal) {
    print(work, fmt::format("{:.0f} against {:.0f}{}; {:.2f}x", ours, other, unit, ours / other),
          fmt::format("at most {}x", goal), ours / other <= goal);
}

void print_stages(const Job& job) {
    if (const std::string times = stage_times(job); !times.empty()) print("  stages, in ms", times);
}

}  // namespace difbuild::bench
