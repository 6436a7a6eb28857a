// One line for each figure, with its goal if it has one.
#pragma once

#include "measure.h"

namespace difbuild::bench {

std::string time_text(double ms);

void print(std::string_view work, std::string_view figure, std::string_view goal = {}, bool met = true);
void print_time(std::string_view work, double ms, double goal);
void print_memory(std::string_view work, double mb, double goal);
void print_speedup(std::string_view work, double ms, std::string_view peer, double peer_ms, double goal);
void print_ratio(std::string_view work, std::string_view unit, double ours, double other, double goal);
// From one more run of the job.
void print_stages(const Job& job);

}  // namespace difbuild::bench
