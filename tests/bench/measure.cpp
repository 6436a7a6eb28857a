#include "measure.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <stdexcept>

#include "base/text/text.h"

namespace difbuild::bench {
namespace {

// Output goes to a file, since Wine's servers would hold a pipe open long after the program has ended.
Cost run_to_end(Job job, std::string& printed) {
    job.prepare();
    const test::Folder scratch;
    const int log = open((scratch / "log").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    // A child's peak starts at the size of its parent.
    malloc_trim(0);

    const Stopwatch stopwatch;
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start a process");
    if (child == 0) test::become(job.launch, log, log);
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    const Cost cost{stopwatch.ms(), static_cast<double>(usage.ru_maxrss) / 1024};

    close(log);
    printed = scratch.read("log");
    if (status != 0 && !job.may_fail) {
        throw std::runtime_error(
            fmt::format("`{}` ended with status {}:\n{}", join(job.launch.words, " "),
                        WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                        printed.substr(printed.size() - std::min<std::size_t>(printed.size(), 1000))));
    }
    return cost;
}

}  // namespace

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Cost measure(const Job& job) {
    std::string printed;
    return run_to_end(job, printed);
}

std::vector<Cost> compare(const std::vector<Job>& jobs, int runs) {
    std::vector<Cost> costs(jobs.size());
    std::vector<std::vector<double>> times(jobs.size());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const Cost cost = measure(jobs[i]);
            times[i].push_back(cost.ms);
            costs[i] = {median(times[i]), std::max(costs[i].peak_mb, cost.peak_mb)};
        }
    }
    return costs;
}

std::string stage_times(Job job) {
    const bool is_map2dif = job.launch.words.front().ends_with("map2dif");
    job.launch.words.emplace_back(is_map2dif ? "--timings" : "--json");
    std::string printed;
    run_to_end(job, printed);
    return stage_times_in(printed);
}

std::string stage_times_in(const std::string& printed) {
    std::vector<std::pair<std::string, double>> sums;
    const auto add = [&](std::string_view stage, std::string_view ms) {
        auto sum = std::find_if(sums.begin(), sums.end(), [&](const auto& s) { return s.first == stage; });
        if (sum == sums.end()) sum = sums.emplace(sum, stage, 0);
        sum->second += parse_number(ms).value_or(0);
    };
    for (const std::string_view line : split(printed, "\n")) {
        if (line.starts_with("time ")) add(split(line, " ").at(1), split(line, " ").at(2));
        if (!line.starts_with('{')) continue;
        for (const test::Event& event : test::Run{.out = std::string(line)}.events("stage"))
            add(event["stage"], event["ms"]);
    }
    std::string text;
    for (const auto& [stage, ms] : sums)
        text += fmt::format("{}{} {:.1f}", text.empty() ? "" : ", ", stage, ms);
    return text;
}

double processor_ms(int process) {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0)
        throw std::runtime_error("cannot read the processor time of a process");
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double resident_mb(int process) {
    double mapped_pages = 0;
    double resident_pages = 0;
    if (!(std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped_pages >> resident_pages))
        throw std::runtime_error("cannot read the memory of a process");
    return resident_pages * getpagesize() / (1 << 20);
}

}  // namespace difbuild::bench
