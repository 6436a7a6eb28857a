// Wall time and memory of real programs.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "support/program.h"

namespace difbuild::bench {

struct Cost {
    double ms = 0;
    double peak_mb = 0;
};

// A program to measure.
struct Job {
    test::Launch launch;
    std::function<void()> prepare = [] {};  // Before each run, off the clock.
    bool may_fail = false;
};

class Stopwatch {
public:
    double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

double median(std::vector<double> values);

// These throw, with what the program printed, if it fails.
Cost measure(const Job& job);
// Each job's median time and highest peak. The jobs take turns, so that a busy spell slows all alike.
std::vector<Cost> compare(const std::vector<Job>& jobs, int runs);
// "parse 1.2, bsp 3.4": one more run of map2dif or difbuild, in milliseconds summed over levels and threads.
std::string stage_times(Job job);
// The same from what a run has printed.
std::string stage_times_in(const std::string& printed);

// Of a process that is running.
double processor_ms(int process);
double resident_mb(int process);

}  // namespace difbuild::bench
