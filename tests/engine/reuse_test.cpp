// What a long-lived project keeps between builds: memos, and parts as values.
#include <doctest/doctest.h>

#include "sandbox.h"

namespace difbuild::test {
namespace {

using Letters = std::vector<char>;

// A source's first line becomes `head`, and the rest `tail`.
void cut(Stage& stage) {
    const ByteView text = stage.part("source");
    const ByteView head = text.substr(0, text.find('\n'));
    stage.give_value("head", Letters(head.begin(), head.end()));
    stage.give_value("tail", std::string(text.substr(head.size())));
}

// Tells what it finds in its memo, which no real stage may do.
void tell(Stage& stage) {
    const auto head = stage.share<Letters>("head");
    const auto last = stage.memo().take<std::shared_ptr<const Letters>>();
    stage.memo().keep(head);
    const char* found = !last ? "first" : last == head ? "same" : "other";
    stage.give("out", std::string(head->begin(), head->end()) + ' ' + found);
}

struct LongLived : Sandbox {
    LongLived() { settings.memory = &memory; }

    std::string output_after(const std::string& name, ByteView content) {
        disk.save(name + ".src", content);
        build();
        memory.age();
        return disk.read(name + ".out");
    }

    ResultMemory memory;
    Rule rule{.name = "memo",
              .outputs = {{"out"}},
              .stages = {{.name = "cut",
                          .each = {"source"},
                          .needs = {"source"},
                          .gives = {"head", "tail"},
                          .function = cut},
                         {.name = "tell",
                          .each = {"source"},
                          .needs = {"head", "tail"},
                          .gives = {"out"},
                          .function = tell}},
              .version = hash_of("memo")};
};

TEST_CASE_FIXTURE(LongLived, "a stage finds its memo again, and an unchanged part is the same object") {
    add(rule, {"a.src"});
    CHECK(output_after("a", "one\n1") == "one first");
    CHECK(output_after("a", "one\n2") == "one same");
    CHECK(output_after("a", "two\n2") == "two other");
}

TEST_CASE_FIXTURE(LongLived, "a build that runs once keeps no memo") {
    settings.memory = nullptr;
    add(rule, {"a.src"});
    CHECK(output_after("a", "one\n1") == "one first");
    CHECK(output_after("a", "one\n2") == "one first");
}

TEST_CASE_FIXTURE(LongLived, "each target has memos of its own, and only the last few keep them") {
    for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
        add(rule, {name + ".src"});
        CHECK(output_after(name, name + "\n1") == name + " first");
    }
    CHECK(output_after("e", "e\n2") == "e same");
    CHECK(output_after("a", "a\n2") == "a first");
}

TEST_CASE_FIXTURE(LongLived, "the targets that another rule makes from an output do not displace its memos") {
    add(rule, {"a.src"});
    for (const std::string name : {"b", "c", "d", "e", "f"}) add(name + ".src", "use a.out");
    CHECK(output_after("a", "one\n1") == "one first");
    CHECK(output_after("a", "one\n2") == "one same");
}

TEST_CASE_FIXTURE(LongLived, "a part that was given as a value is stored, and decoded by a later process") {
    add(rule, {"a.src"});
    // The smaller goes into the database, and the larger into a file.
    for (const std::size_t size : {10, 100'000}) {
        const std::string head(size, 'x');
        settings.memory = &memory;
        output_after("a", head + "\n1");
        settings.memory = nullptr;
        rule.stages.back().code_version += '+';
        rule.version = hash_of(rule.stages.back().code_version);
        CHECK(build().ran == "a.out:tell");
        CHECK((disk.read("a.out") == head + " first"));
    }
}

TEST_CASE_FIXTURE(Sandbox, "a target's results are stored only after its output is written") {
    add("a.src", std::string(100'000, 'x'));
    bool stored_early = false;
    before_stage = [&](const std::string&) { stored_early |= disk.stamp(".difbuild/results").exists(); };
    build();
    CHECK_FALSE(stored_early);
    disk.remove_file("a.out");
    const BuildLog again = build();
    CHECK(again.ran == "");
    CHECK(again.written == "a.out");
}

}  // namespace
}  // namespace difbuild::test
