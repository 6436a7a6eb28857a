// What a stage asks about files is an input, whether or not anything is found.
#include <doctest/doctest.h>

#include "sandbox.h"

namespace difbuild::test {

TEST_CASE_FIXTURE(Sandbox, "a look-up follows files that come, go, and hide others") {
    add("town/a.src", "use wall.txt");
    const auto result = [&] {
        CHECK(build().messages == "");
        return disk.read("town/a.out");
    };
    CHECK(result() == "nothing");
    disk.save("wall.txt", "farther");
    CHECK(result() == "farther");
    disk.save("town/WALL.TXT", "nearer");
    CHECK(result() == "nearer");
    disk.save("town/wall.txt", "exact");
    CHECK(result() == "exact");
    for (const char* path : {"town/wall.txt", "town/WALL.TXT", "wall.txt"}) disk.remove_file(path);
    CHECK(build().ran == "");
    CHECK(result() == "nothing");
}

TEST_CASE_FIXTURE(Sandbox, "a look-up in a folder that does not exist notices its arrival") {
    add("a.src", "use art/stone/wall.txt");
    build();
    disk.save("Art/stone/wall.txt", "found");
    build();
    CHECK(disk.read("a.out") == "found");
}

TEST_CASE_FIXTURE(Sandbox, "files that change no answer run nothing") {
    add("town/a.src", "use wall.txt\nall *.inc");
    disk.save("town/wall.txt", "nearer");
    build();
    disk.save("town/wall.txt~", "an editor's backup");
    disk.save("wall.txt", "hidden by the nearer one");
    const BuildLog log = build();
    CHECK((log.ran + log.cached) == "");
}

TEST_CASE_FIXTURE(Sandbox, "a pattern gives its matches in order, and notices a new one") {
    add("a.src", "all art/**/*.txt");
    disk.save("art/b.txt", "2");
    disk.save("art/a.txt", "1");
    build();
    disk.save("art/deep/c.txt", "3");
    CHECK(build().ran == "a.out:expand a.out:join");
    CHECK(disk.read("a.out") == "[art/a.txt 1][art/b.txt 2][art/deep/c.txt 3]");
}

TEST_CASE_FIXTURE(Sandbox, "an output whose source has gone stays on the disk, but is no longer found") {
    add("a.src", "use b.out");
    add("b.src", "two");
    build();
    targets.pop_back();
    CHECK(build().orphans == "b.out");
    CHECK(disk.read("a.out") == "nothing");
    CHECK(disk.read("b.out") == "two");
}

TEST_CASE_FIXTURE(Sandbox, "a folder that cannot be listed is an error, and never counts as empty") {
    for (const char* line : {"use art/wall.txt", "all art/*.txt"}) {
        for (const bool built_before : {false, true}) {
            INFO(line, built_before);
            Sandbox box;
            box.add("a.src", line);
            box.disk.save("art/wall.txt", "wall");
            if (built_before) box.build();
            box.disk.deny("art", true);
            for (int time = 0; time < 2; ++time) {
                const BuildLog log = box.build();
                CHECK(log.failed == "a.out");
                CHECK(log.says("art: error: cannot list this folder: Permission denied"));
            }
            box.disk.deny("art", false);
            CHECK(box.build().failed == "");
            CHECK(box.disk.read("a.out").find("wall") != std::string::npos);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a stage that did without a file or folder runs again once that can be read") {
    add("a.src", "try art/x.txt");
    disk.save("art/x.txt", "x");
    std::string denied;
    SUBCASE("a file") {
        denied = "art/x.txt";
    }
    SUBCASE("a folder") {
        denied = "art";
    }
    disk.deny(denied, true);
    build();
    CHECK(disk.read("a.out") == "unreadable");
    CHECK(build().ran == "");
    disk.deny(denied, false);
    build();
    CHECK(disk.read("a.out") == "x");
}

TEST_CASE("outputs that need each other fail with the cycle, until it is broken") {
    for (const int threads : {1, 4}) {
        for (const std::string verb : {"use", "try"}) {
            INFO(threads, verb);
            Sandbox box;
            box.threads = threads;
            box.add("a.src", verb + " b.out");
            box.add("b.src", verb + " c.out");
            box.add("c.src", verb + " a.out");
            box.add("d.src", "apart");
            const BuildLog log = box.build();
            CHECK(log.failed == "a.out b.out c.out");
            CHECK(log.written == "d.out");
            CHECK(log.says("need each other in a cycle"));
            CHECK(log.says("a.out -> b.out"));

            box.disk.save("a.src", "end");
            CHECK(box.build().failed == "");
            CHECK(box.disk.read("b.out") == "end");
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "a dependency that turns round is no cycle") {
    add("a.src", "use b.out");
    add("b.src", "one");
    build();
    disk.save("a.src", "two");
    disk.save("b.src", "use a.out");
    CHECK(build().messages == "");
    CHECK(disk.read("b.out") == "two");
}

}  // namespace difbuild::test
