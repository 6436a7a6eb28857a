// Which stages an edit runs.
#include <doctest/doctest.h>

#include "sandbox.h"

namespace difbuild::test {

TEST_CASE_FIXTURE(Sandbox, "a first build runs every stage, and a second runs none and reads no source") {
    add("a.src", "one");
    const BuildLog first = build();
    CHECK(first.ran == "a.out:expand a.out:join a.out:strip");
    CHECK(first.written == "a.out");
    CHECK(disk.read("a.out") == "one");

    disk.take_reads();
    const BuildLog second = build();
    CHECK((second.ran + second.cached + second.written + second.messages) == "");
    CHECK_FALSE(disk.take_reads().contains("a.src"));
    build();
    CHECK(disk.take_reads().empty());
}

TEST_CASE_FIXTURE(Sandbox, "a file that is saved with the same bytes runs nothing") {
    add("a.src", "one");
    build();
    disk.save("a.src", "one");
    CHECK(build().ran == "");
}

TEST_CASE_FIXTURE(Sandbox, "a result that is equal to the last ends the rebuild, in later targets too") {
    add("b.src", "use a.out");
    add("a.src", "one");
    build();
    const Stamp before = disk.stamp("a.out");
    disk.save("a.src", "# a comment\none");
    CHECK(build().ran == "a.out:strip");
    CHECK(disk.stamp("a.out") == before);

    disk.save("a.src", "two");
    CHECK(build().written == "a.out b.out");
    CHECK(disk.read("b.out") == "two");
}

TEST_CASE_FIXTURE(Sandbox, "an edit runs the stages of its own source only, and sources keep their order") {
    disk.save("a.src", "one");
    disk.save("b.src", "two");
    add(text, {"a.src", "b.src"});
    build();
    disk.save("b.src", "three");
    CHECK(build().ran == "a.out:expand a.out:join a.out:strip");
    CHECK(disk.read("a.out") == "one\nthree");

    std::swap(targets[0].sources[0], targets[0].sources[1]);
    CHECK(build().ran == "a.out:join");
    CHECK(disk.read("a.out") == "three\none");
}

TEST_CASE_FIXTURE(Sandbox, "an undone edit and a deleted output come from stored results") {
    add("a.src", "one");
    build();
    disk.save("a.src", "two");
    build();
    SUBCASE("undone") {
        disk.save("a.src", "one");
    }
    SUBCASE("deleted") {
        disk.remove_file("a.out");
    }
    const BuildLog log = build();
    CHECK(log.ran == "");
    CHECK(log.cached != "");
    CHECK(disk.read("a.out") == disk.read("a.src"));
}

TEST_CASE_FIXTURE(Sandbox, "an option or new code runs only the stages that it concerns") {
    add("a.src", "one");
    build();
    set_option("unused", {"x"});
    CHECK(build().ran == "");
    set_option("prefix", {"x"});
    CHECK(build().ran == "a.out:join");
    text.stages[1].code_version = "2";
    text.version = hash_of("2");
    CHECK(build().ran == "a.out:expand");
    settings.force = true;
    CHECK(build().ran == "a.out:expand a.out:join a.out:strip");
}

TEST_CASE_FIXTURE(Sandbox, "option values that read alike have different keys") {
    add("a.src", "|");
    const std::vector<Names> values{{},
                                    {""},
                                    {"", ""},
                                    {", "},
                                    {"a"},
                                    {"ab"},
                                    {"a", "b"},
                                    {"a, b"},
                                    {"b", "a"},
                                    {"a", ""},
                                    {"", "a"},
                                    {"unset"},
                                    {std::string("a\0b", 3)}};
    // Each pair is new, so a result that is found can only be another pair's.
    for (const Names& prefix : values) {
        for (const Names& suffix : {Names{}, Names{""}, Names{"a"}, Names{"b"}}) {
            set_option("prefix", prefix);
            set_option("suffix", suffix);
            CHECK(build().ran.find("a.out:join") != std::string::npos);
        }
    }
}

TEST_CASE_FIXTURE(Sandbox, "equal work is done once, even by several threads") {
    threads = 4;
    for (const char* source : {"a.src", "b.src", "c.src", "d.src"}) add(source, "same");
    int strips = 0;
    before_stage = [&](const std::string& stage) { strips += stage.ends_with(":strip") ? 1 : 0; };
    CHECK(build().written == "a.out b.out c.out d.out");
    CHECK(strips == 1);
}

TEST_CASE_FIXTURE(Sandbox, "asking for one target builds what it needs and nothing else") {
    add("a.src", "use b.out");
    add("b.src", "two");
    add("c.src", "three");
    CHECK(build({"a.out"}).written == "a.out b.out");
    CHECK(build().written == "c.out");
}

TEST_CASE_FIXTURE(Sandbox, "a plan gives the causes and changes nothing") {
    add("a.src", "use x.txt");
    build();
    settings.mode = Mode::plan;
    std::string cause;
    SUBCASE("a source") {
        disk.save("a.src", "two");
        cause = "a.src changed";
    }
    SUBCASE("a look-up") {
        disk.save("x.txt", "x");
        cause = "x.txt is new";
    }
    SUBCASE("an option") {
        set_option("prefix", {"p"});
        cause = "prefix was unset, is p";
    }
    const MemoryDisk::Files before = disk.files();
    CHECK(build().causes == cause);
    CHECK(disk.files() == before);
    settings.mode = Mode::build;
    CHECK(build().written == "a.out");
}

TEST_CASE_FIXTURE(Sandbox, "without the state, or its stored results, a build is only slower") {
    add("a.src", "one");
    SUBCASE("the state is deleted") {
        build();
        disk.remove_tree(state_folder);
        const BuildLog log = build();
        CHECK(log.ran != "");
        CHECK((log.written + log.messages) == "");
    }
    SUBCASE("every result is evicted") {
        settings.size_limit = 0;
        build();
        CHECK(build().ran == "");
        disk.remove_file("a.out");
        CHECK(build().ran != "");
    }
    SUBCASE("a large result is lost") {
        disk.save("a.src", Bytes(100'000, 'x'));
        build();
        disk.remove_tree(".difbuild/results");
        disk.remove_file("a.out");
        CHECK(build().ran != "");
    }
    CHECK((disk.read("a.out") == disk.read("a.src")));
}

}  // namespace difbuild::test
