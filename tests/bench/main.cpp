#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include "base/text/text.h"
#include "rows.h"
#include "support/folder.h"

namespace difbuild::bench {
namespace {

namespace fs = std::filesystem;

struct Request {
    Setup setup;
    std::vector<Row> rows;
    std::string keep;
    bool help = false;
};

void print_usage() {
    fmt::print(
        "Measures difbuild beside its peers. Times are wall times, the median of several runs.\n\n"
        "Usage: ./dev bench [OPTIONS] [ROW...]\n\nOptions:\n"
        "  --map2dif-plus EXE  Torque's map2dif_plus.exe, which is run with wine\n"
        "  --ninja PROGRAM     Ninja, as a path or a name\n"
        "  --earlier PROGRAM   Our map2dif as it was at commit a749179\n"
        "  --runs N            Runs of each program, by default 5; quick ones get more, slow ones fewer\n"
        "  --keep DIR          Work in DIR/ROW, which must be new, and leave the inputs there for "
        "profiling\n\n"
        "Rows, by default all:\n");
    for (const Row& row : rows()) fmt::print("  {:<19} {}\n", row.name, row.summary);
}

Request read_request(const std::vector<std::string>& words) {
    Request request;
    const std::vector<Row> known = rows();
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const auto value = [&] {
            if (++i == words.size()) throw std::runtime_error(word + " needs a value");
            return words[i];
        };
        const auto row = std::ranges::find(known, word, &Row::name);
        if (row != known.end()) {
            request.rows.push_back(*row);
        } else if (word == "--map2dif-plus") {
            request.setup.map2dif_plus = fs::canonical(value());
        } else if (word == "--earlier") {
            request.setup.earlier = fs::canonical(value());
        } else if (word == "--ninja") {
            const fs::path ninja = value();
            request.setup.ninja = ninja.has_parent_path() ? fs::absolute(ninja) : ninja;
        } else if (word == "--runs") {
            const std::int64_t runs = parse_integer(value()).value_or(0);
            if (runs < 1 || runs > 1000) throw std::runtime_error("--runs takes a number from 1 to 1000");
            request.setup.runs = static_cast<int>(runs);
        } else if (word == "--keep") {
            request.keep = fs::absolute(value());
        } else if (word == "--help") {
            request.help = true;
        } else {
            throw std::runtime_error("'" + word + "' is no row or option; see --help");
        }
    }
    if (request.rows.empty()) request.rows = known;
    return request;
}

// A missed goal is a figure like any other. Only a row that could not be measured is a failure.
bool run_row(const Row& row, const Request& request) {
    fmt::print("\n{}: {}\n", row.name, row.summary);
    const test::Folder scratch;
    Setup setup = request.setup;
    setup.folder = fs::path(request.keep.empty() ? scratch.path() : request.keep) / row.name;
    try {
        if (!fs::create_directories(setup.folder))
            throw std::runtime_error(setup.folder +
                                     " is there already; remove it, or keep to another folder");
        row.run(setup);
    } catch (const Unavailable& missing) {
        fmt::print("  skipped: it needs {}\n", missing.what);
    } catch (const std::exception& error) {
        fmt::print("  FAILED: {}\n", error.what());
        return false;
    }
    return true;
}

int run(const Request& request) {
    if (request.help) {
        print_usage();
        return 0;
    }
    fmt::print("{} here; the goals are for two\n", counted(std::thread::hardware_concurrency(), "core"));
    bool measured = true;
    for (const Row& row : request.rows) measured = run_row(row, request) && measured;
    return measured ? 0 : 1;
}

}  // namespace
}  // namespace difbuild::bench

int main(int count, char** arguments) try {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    return difbuild::bench::run(difbuild::bench::read_request({arguments + 1, arguments + count}));
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 2;
}
