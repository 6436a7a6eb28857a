// Rules about the repository itself that the compiler cannot check.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "base/text/lines.h"
#include "platform/disk_view.h"
#include "platform/system.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

struct Repository {
    std::unique_ptr<Disk> disk = native_system().open_disk(normal_path(source_path("")));
    DiskView files{*disk};
};

// Those of POSIX and Windows, libuv's, and the standard ones that reach files, signals or the terminal.
constexpr std::array system_headers{"sys/*",    "linux/*", "net/*",      "netinet/*", "arpa/*",  "mach/*",
                                    "unistd.h", "fcntl.h", "dirent.h",   "dlfcn.h",   "glob.h",  "malloc.h",
                                    "netdb.h",  "poll.h",  "pthread.h",  "pty.h",     "pwd.h",   "sched.h",
                                    "signal.h", "spawn.h", "termios.h",  "utime.h",   "win*.h",  "ws2*.h",
                                    "*api.h",   "shl*.h",  "conio.h",    "direct.h",  "io.h",    "process.h",
                                    "uv.h",     "csignal", "filesystem", "fstream",   "iostream"};

// The pieces of the text that lie between these two marks.
std::vector<std::string> between(std::string_view text, std::string_view open, std::string_view close) {
    std::vector<std::string> found;
    for (std::size_t at = 0; (at = text.find(open, at)) != std::string_view::npos;) {
        const std::size_t start = at + open.size(), end = text.find(close, start);
        if (end == std::string_view::npos) break;
        found.emplace_back(text.substr(start, end - start));
        at = end + close.size();
    }
    return found;
}

std::vector<std::string> system_includes(std::string_view source) {
    std::vector<std::string> found;
    for_each_line(source, [&](int, std::string_view line) {
        if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return;
        for (const std::string& header : between(line, "<", ">")) {
            const auto names_it = [&](const char* pattern) { return matches_pattern(pattern, header); };
            if (std::ranges::any_of(system_headers, names_it)) found.push_back(header);
        }
        for (const std::string& header : between(line, "\"", "\"")) {
            if (matches_pattern("platform/*/**/*.h", header)) found.push_back(header);
        }
    });
    return found;
}

}  // namespace

TEST_CASE_FIXTURE(Repository, "only src/platform includes a system header") {
    CHECK(system_includes("#include <map>\n#  include <Windows.h>\n#include <sys/stat.h>\n"
                          "#include \"platform/disk.h\"\n#include \"platform/posix/posix.h\"\n") ==
          std::vector<std::string>{"Windows.h", "sys/stat.h", "platform/posix/posix.h"});
    std::size_t in_platform = 0;
    for (const char* pattern : {"src/**/*.cpp", "src/**/*.h"}) {
        for (const std::string& path : files.match(pattern)) {
            // That one is a tool of the build, and no part of either program.
            if (path == "src/project/rules/pack_yaml_main.cpp") continue;
            for (const std::string& header : system_includes(files.read(path))) {
                CHECK_MESSAGE(is_within(path, "src/platform"), path, " includes ", header);
                ++in_platform;
            }
        }
    }
    CHECK(in_platform > 0);
}

TEST_CASE_FIXTURE(Repository, "the files that the architecture page names exist") {
    std::size_t named = 0;
    for (const std::string& quoted : between(files.read("docs/architecture.md"), "`", "`")) {
        const std::string path = quoted.substr(0, quoted.find(' '));
        if (path.find('/') == std::string::npos) continue;
        // These are made by a build, lie outside, or stand for a file that the reader is to add.
        if (path.starts_with("build") || path.starts_with("..") || path.starts_with(".difbuild") ||
            path.find("NAME") != std::string::npos)
            continue;
        CHECK_MESSAGE(disk->stamp(normal_path(path)).exists(), path);
        ++named;
    }
    CHECK(named > 0);
}

TEST_CASE_FIXTURE(Repository, "the manual's links lead to files") {
    std::vector<std::string> pages = files.match("docs/*.md");
    pages.emplace_back("README.md");
    for (const std::string& page : pages) {
        for (const std::string& link : between(files.read(page), "](", ")")) {
            if (link.find("://") != std::string::npos) continue;
            const std::string path = normal_path(join_path(folder_of(page), link.substr(0, link.find('#'))));
            CHECK_MESSAGE(disk->stamp(path).exists(), page, " links to ", link);
        }
    }
}

}  // namespace difbuild::test
