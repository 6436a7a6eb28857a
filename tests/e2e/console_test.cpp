#include <doctest/doctest.h>

#include <algorithm>

#include "base/text/text.h"
#include "base/text/yaml.h"
#include "e2e/game.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

TEST_CASE_FIXTURE(Game,
                  "a terminal gets a live line and colour, and a pipe plain lines" *
                      NotUnderWine{"Wine's console adds escapes of its own; windows_test looks for ours"}) {
    remove("data/hut/hut_1.map");  // It has a warning.
    Launch launch = difbuild_in(*this, {"-B", "-j1"});
    launch.environment = {"TERM=xterm", "NO_COLOR="};
    const Run piped = run(launch);
    CHECK(piped.out.starts_with("wrote " + crate_dif + "\nwrote " + hut_dif + "\n2 built in "));
    CHECK(piped.err == "");

    launch.terminal = true;
    const Run shown = run(launch);
    CHECK(shown.says("\r[##########----------] 1/2 data/hut/hut.dif: lighting\x1b[K"));
    CHECK(shown.says("\r\x1b[K\x1b[1;32m2 up to date in "));
    CHECK(std::ranges::count(shown.out, '\n') == 1);

    launch.environment = {"TERM=xterm", "NO_COLOR=1"};
    write("data/crate/crate.map", crate_map("\x1b[1;5mlost"));
    const Run plain = run(launch);
    CHECK(plain.says(": error: "));
    CHECK(plain.says("1 up to date, 1 failed in "));
    CHECK_FALSE(plain.says("\x1b[1;"));
}

TEST_CASE_FIXTURE(Game, "--trace writes a span for each stage") {
    const std::size_t stages = difbuild_json(*this, {"--trace", "trace.json"}).events("stage").size();
    const Yaml trace = parse_yaml(read("trace.json"), "trace.json");
    CHECK(trace.at("traceEvents").list().size() == stages);
    for (const Yaml& span : trace.at("traceEvents").list()) {
        CHECK(span.at("ph").text() == "X");
        CHECK(span.at("ts").integer() >= 0);
        CHECK(span.at("dur").integer() >= 0);
    }
}

TEST_CASE("every command has help with examples, and bad usage is status 2") {
    const Folder folder;
    CHECK(difbuild(folder, {"--version"}).out.starts_with("difbuild "));
    const std::string help = difbuild(folder, {"--help"}).out;
    const std::size_t start = help.find('\n', help.find("Commands,"));
    const std::string commands = help.substr(start, help.find("Examples:") - start);
    CHECK(split(commands, "\n").size() >= 11);
    for (const std::string_view line : split(commands, "\n")) {
        const std::string name(split(line, " ").front());
        const Run result = difbuild(folder, {name, "--help"});
        CHECK(result.status == 0);
        CHECK_MESSAGE(result.says("Examples:\n  difbuild " + name), name);
    }
    for (const Words& words : std::vector<Words>{{"--forse"},
                                                 {"-j", "many"},
                                                 {"--target", "doom"},
                                                 {"--profile", "none"},
                                                 {"-C", "nowhere"},
                                                 {"users"},
                                                 {"nothing.dif"},
                                                 {"watch", "nothing.dif"}}) {
        const Run result = difbuild(folder, words);
        CHECK(result.status == 2);
        CHECK(result.says("error: "));
    }
    CHECK(difbuild(folder, {"--forse"}).says("did you mean --force?"));
    CHECK(difbuild(folder).out.starts_with("nothing to build"));
    CHECK_FALSE(folder.has(".difbuild"));
}

}  // namespace
}  // namespace difbuild::test
