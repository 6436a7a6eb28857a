// Failures, a full disk, cancelling, and saves that come at the worst moment.
#include <doctest/doctest.h>

#include <utility>

#include "sandbox.h"

namespace difbuild::test {

TEST_CASE_FIXTURE(Sandbox, "a failure stops only what needs it, keeps the old output, and is never stored") {
    add("a.src", "one");
    add("b.src", "use a.out");
    add("c.src", "three");
    build();
    disk.save("a.src", "two\nerror");
    disk.save("c.src", "four");
    for (const char* written : {"c.out", ""}) {
        const BuildLog log = build();
        CHECK(log.failed == "a.out b.out");
        CHECK(log.written == written);
        CHECK(log.says("a.src:2: error: the source asks for an error"));
        CHECK(log.says("a.out: note: this file is stale"));
        CHECK(log.says("not built, because a.out failed"));
        CHECK(disk.read("a.out") == "one");
    }
    disk.save("a.src", "one");
    const BuildLog log = build();
    CHECK((log.ran + log.failed + log.messages) == "");
}

TEST_CASE_FIXTURE(Sandbox, "a warning is given once by builds, and every time by a check") {
    add("a.src", "warning");
    CHECK(build().says("a.src:1: warning"));
    CHECK(build().messages == "");
    settings.mode = Mode::check;
    CHECK(build().says("a.src:1: warning"));
}

TEST_CASE_FIXTURE(Sandbox, "a stage cannot reach what its rule does not declare") {
    add("a.src", "one");
    SUBCASE("a part") {
        text.stages[1].needs = {"source-path"};
    }
    SUBCASE("an option") {
        text.stages[2].options = {"prefix"};
    }
    const BuildLog log = build();
    CHECK(log.failed == "a.out");
    CHECK(log.says("the rule does not list"));
}

TEST_CASE_FIXTURE(Sandbox, "a second save of the same size within one tick of the clock is noticed") {
    add("a.src", "use x.txt");
    disk.save("x.txt", "one");
    build_at_once();
    const Stamp before = disk.stamp("x.txt");
    disk.save("x.txt", "two");
    REQUIRE(disk.stamp("x.txt") == before);
    build();
    CHECK(disk.read("a.out") == "two");
}

TEST_CASE_FIXTURE(Sandbox, "a file that appears within the tick in which its folder was listed is noticed") {
    add("a.src", "use art/x.txt");
    disk.make_folders("art");
    build_at_once();
    disk.save("art/x.txt", "x");
    build();
    CHECK(disk.read("a.out") == "x");
}

TEST_CASE_FIXTURE(Sandbox, "a source that is saved between hashing and reading is built as it is now") {
    add("a.src", "one");
    bool saved = false;
    before_stage = [&](const std::string&) {
        if (!std::exchange(saved, true)) disk.save("a.src", "two");
    };
    build();
    CHECK(disk.read("a.out") == "two");
    // So the new content's result was not stored under the old content's key.
    disk.save("a.src", "one");
    build();
    CHECK(disk.read("a.out") == "one");
}

TEST_CASE_FIXTURE(Sandbox,
                  "a file that is saved just after a stage has read it is taken up by the next build") {
    add("a.src", "use x.txt");
    disk.save("x.txt", "one");
    disk.after_read = [&](const std::string& path) {
        if (path == "x.txt") disk.save(path, "two");
    };
    build();
    CHECK(disk.read("a.out") == "one");
    disk.after_read = {};
    build();
    CHECK(disk.read("a.out") == "two");
}

TEST_CASE_FIXTURE(Sandbox, "a source that never stands still is an error, and no endless loop") {
    add("a.src", "0");
    int saves = 0;
    before_stage = [&](const std::string&) { disk.save("a.src", std::to_string(++saves)); };
    const BuildLog log = build();
    CHECK(log.failed == "a.out");
    CHECK(log.says("a.src: error: this file keeps changing"));
}

TEST_CASE_FIXTURE(Sandbox, "a file that the user saves over an output during the build is kept") {
    add("a.src", "one");
    build();
    disk.save("a.src", "two");
    before_stage = [&](const std::string&) { disk.save("a.out", "mine"); };
    CHECK(build().says("is yours"));
    CHECK(disk.read("a.out") == "two");
    CHECK(disk.read(".difbuild-replaced/a.out") == "mine");
}

TEST_CASE_FIXTURE(Sandbox, "on a full disk the old output stays, and the next build has only to write") {
    add("a.src", "one");
    build();
    disk.save("a.src", "two");
    disk.free_space = 0;
    const BuildLog full = build();
    CHECK(full.failed == "a.out");
    CHECK(full.says("a.out: error: cannot write this file: No space left"));
    CHECK(disk.read("a.out") == "one");

    disk.free_space = 1000;
    const BuildLog later = build();
    CHECK((later.ran + later.messages) == "");
    CHECK(disk.read("a.out") == "two");
}

TEST_CASE_FIXTURE(Sandbox, "a user's file is not replaced if there is no room for its copy") {
    add("a.src", "one");
    const Bytes mine(2000, 'x');
    disk.save("a.out", mine);
    disk.free_space = 1000;
    CHECK(build().says("no copy could be kept"));
    CHECK((disk.read("a.out") == mine));
}

TEST_CASE_FIXTURE(Sandbox, "with room for the output but not for stored results, a build only warns") {
    add(pages, "a.src", Bytes(40'000, 'x') + '\n' + Bytes(40'000, 'y'));
    disk.free_space = 50'000;
    const BuildLog log = build();
    CHECK(log.failed == "");
    CHECK(log.written == "a-2.out a.out");
    CHECK(log.says("warning: cannot keep what was built"));
}

TEST_CASE_FIXTURE(Sandbox, "a cancelled build writes nothing more, and the next goes on from there") {
    add("a.src", "one");
    bool cancelled = false;
    settings.cancelled = [&] { return cancelled; };
    before_stage = [&](const std::string& stage) { cancelled = stage == "a.out:expand"; };
    const BuildLog log = build();
    CHECK((log.written + log.failed + log.messages) == "");
    cancelled = false;
    CHECK(build().ran == "a.out:join");
    CHECK(disk.read("a.out") == "one");
}

}  // namespace difbuild::test
