// Outputs that a rule marks as `many`: how many files there are depends on the source.
#include <doctest/doctest.h>

#include "sandbox.h"

namespace difbuild::test {

TEST_CASE_FIXTURE(Sandbox, "a set grows and shrinks, and only the members that differ are written") {
    add(pages, "book.src", "one\ntwo");
    CHECK(build().written == "book-2.out book.out");
    disk.save("book.src", "one\ntwo\nthree");
    CHECK(build().written == "book-3.out");
    disk.remove_file("book-2.out");
    const BuildLog restored = build();
    CHECK(restored.ran == "");
    CHECK(restored.written == "book-2.out");
    disk.save("book.src", "one");
    CHECK(build().removed == "book-2.out book-3.out");
    CHECK(disk.files() == MemoryDisk::Files{{"book.out", "one"}, {"book.src", "one"}});
}

TEST_CASE_FIXTURE(Sandbox, "a look-up waits for a set's producer, and follows its members") {
    add("a.src", "all book-*.out");
    add("b.src", "use BOOK-3.out");
    add(pages, "book.src", "one\ntwo");
    build({"a.out", "b.out"});
    CHECK(disk.read("a.out") == "[book-2.out two]");
    CHECK(disk.read("b.out") == "nothing");
    disk.save("book.src", "one\ntwo\nthree");
    build();
    CHECK(disk.read("a.out") == "[book-2.out two][book-3.out three]");
    CHECK(disk.read("b.out") == "three");
    disk.save("book.src", "one");
    build();
    CHECK(disk.read("a.out") == "");
    CHECK(disk.read("b.out") == "nothing");
}

TEST_CASE_FIXTURE(Sandbox, "the members of a failed target stay, but nothing is built from them") {
    add("a.src", "use book-2.out");
    add("b.src", "use book-9.out");
    add(pages, "book.src", "one\ntwo");
    build();
    disk.save("book.src", "error");
    const BuildLog log = build();
    CHECK(log.failed == "a.out book.out");
    CHECK(log.says("not built, because book-2.out failed"));
    CHECK(disk.read("book-2.out") == "two");
    disk.save("book.src", "one");
    CHECK(build().removed == "book-2.out");
    CHECK(disk.read("a.out") == "nothing");
}

TEST_CASE_FIXTURE(Sandbox, "a user's file with a member's name is kept, and comes back") {
    disk.save("book-2.out", "mine");
    disk.save("book-notes.out", "mine too");
    add(pages, "book.src", "one\ntwo");
    CHECK(build().says("is yours"));
    CHECK(disk.read("book-2.out") == "two");
    disk.save("book.src", "one");
    build();
    CHECK(disk.read("book-2.out") == "mine");
    CHECK(disk.read("book-notes.out") == "mine too");
}

TEST_CASE_FIXTURE(Sandbox, "a user's file that comes back is found by look-ups in the same build") {
    disk.save("book-2.out", "mine");
    add("a.src", "use book-2.out");
    add(pages, "book.src", "one\ntwo");
    build();
    CHECK(disk.read("a.out") == "two");
    disk.save("book.src", "one");
    build();
    CHECK(disk.read("a.out") == "mine");
}

TEST_CASE_FIXTURE(Sandbox, "a member may be neither another target's output nor outside the pattern") {
    add("book-2.src", "another");
    add(pages, "book.src", "one\ntwo");
    CHECK(build().says("book-2.out: error: this file would be made twice"));
    CHECK(disk.read("book-2.out") == "another");
    for (const std::string name : {"other.out", "book-/../other.out"}) {
        disk.save("book.src", "one\n" + name + "=x");
        CHECK(build().says("does not fit book-*.out"));
        CHECK_FALSE(disk.stamp("other.out").exists());
    }
}

TEST_CASE_FIXTURE(Sandbox,
                  "members that were written before a full disk stopped the rest are not forgotten") {
    add(pages, "book.src", "one\ntwo\n" + Bytes(2000, 'x'));
    disk.free_space = 1000;
    CHECK(build().written == "book-2.out");
    disk.save("book.src", "one");
    CHECK(build().removed == "book-2.out");
}

TEST_CASE_FIXTURE(Sandbox, "the members of a target that has gone are orphans") {
    add(pages, "book.src", "one\ntwo");
    build();
    targets.clear();
    CHECK(build().orphans == "book-2.out book.out");
}

}  // namespace difbuild::test
