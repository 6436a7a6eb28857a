#include <doctest/doctest.h>

#include "support/files.h"
#include "support/paths.h"
#include "support/program.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

constexpr const char* upper_rule = R"(version: 1
match: "**/*.txt"
outputs: {loud: "{dir}/{stem}.loud"}
stages:
  - {name: upper, command: [sed, 's/.*/\U&/', "{source}"], stdout: loud}
)";

constexpr const char* count_rule = R"(version: 1
match: "**/*.loud"
outputs: {count: "{dir}/{stem}.count"}
stages:
  - {name: count, command: [grep, -c, "[A-Z]", "{source}"], stdout: count}
)";

std::string copy_rule(const std::string& from, const std::string& to) {
    return "{version: 1, match: '*." + from + "', outputs: {copy: '" + to +
           "'}, stages: [{name: copy, command: [cp, '{source}', '{copy}']}]}";
}

TEST_CASE("one rule's output feeds another in the same run, and an equal result stops the rebuild") {
    const Folder folder;
    folder.write("rules/upper.yaml", upper_rule);
    folder.write("rules/count.yaml", count_rule);
    folder.write("a/x.txt", "one\ntwo\n");
    Run result = difbuild_json(folder);
    CHECK(result.status == 0);
    CHECK(result.outputs() == "a/x.count a/x.loud");
    CHECK(folder.read("a/x.count") == "2\n");
    CHECK(difbuild_json(folder).events("stage").empty());

    folder.write("a/x.txt", "One\nTwo\n");
    result = difbuild_json(folder);
    CHECK(result.stages() == "upper");
    CHECK(result.outputs("unchanged") == "a/x.loud");

    folder.write("a/x.txt", "three\n");
    CHECK(difbuild_json(folder, {"a/x.count"}).stages() == "count upper");
    folder.write("a/x.txt", "one\ntwo\n");
    result = difbuild_json(folder);
    CHECK(result.stages().empty());
    CHECK(result.stages("cached") == "count upper");
    CHECK(folder.read("a/x.count") == "2\n");
}

TEST_CASE("odd file names stay single, plain arguments") {
    const Folder folder;
    folder.write("rules/copy.yaml", copy_rule("in", "{stem}.out"));
    const Words names{
        "two words", on_windows ? "it's" : "it's \"quoted\"", "$(touch bad) $HOME", "-n", "{source}", "a;b&c",
        "größe"};
    for (const std::string& name : names) folder.write(name + ".in", name);
    CHECK(difbuild_json(folder).events("output").size() == names.size());
    for (const std::string& name : names) CHECK(folder.read(name + ".out") == name);
    CHECK_FALSE(folder.has("bad"));
}

TEST_CASE("a command's inputs, program and options are dependencies" *
          NotUnderWine{"Windows runs no shell script; windows_test has a batch file"}) {
    const Folder folder;
    folder.write("rules/pack.yaml", R"(version: 1
source: none
outputs: {pack: pack.all}
options:
  title: {type: text, default: plain}
stages:
  - name: pack
    command: [tools/pack, "{title}", "{inputs}"]
    inputs: [parts/*.part]
    stdout: pack
)");
    folder.write("difbuild.yaml", "assets: [{rule: pack}]");
    folder.write("tools/pack", "#!/bin/sh\necho $1; shift; cat \"$@\"\n");
    run({folder.path(), {"chmod", "+x", "tools/pack"}});
    folder.write("parts/b.part", "b");
    const auto built = [&] {
        CHECK(difbuild_json(folder).stages() == "pack");
        return folder.read("pack.all");
    };
    CHECK(built() == "plain\nb");
    folder.write("parts/A.PART", "a");
    CHECK(built() == "plain\nab");
    folder.write("difbuild.yaml", "assets: [{rule: pack, title: fancy}]");
    CHECK(built() == "fancy\nab");
    folder.write("tools/pack", "#!/bin/sh\nshift; cat \"$@\"\n");
    CHECK(built() == "ab");
    folder.remove("parts/b.part");
    CHECK(built() == "a");
    folder.write("parts/notes.txt", "unrelated");
    CHECK(difbuild_json(folder).events("stage").empty());
}

TEST_CASE("a changed command or option reruns only the stages that it touches") {
    const Folder folder;
    const auto write_rule = [&](const std::string& second, const std::string& lines) {
        folder.write("rules/two.yaml", R"(version: 1
match: "*.in"
outputs: {out: "{stem}.out"}
options: {lines: {type: integer, default: )" +
                                           lines + R"(}}
stages:
  - {name: first, command: [sort, "{source}"], stdout: sorted}
  - {name: second, command: [)" + second + R"(, -n, "{lines}", "{sorted}"], stdout: out}
)");
    };
    folder.write("x.in", "b\nc\na\n");
    write_rule("head", "1");
    CHECK(difbuild_json(folder).stages() == "first second");
    write_rule("tail", "1");
    CHECK(difbuild(folder, {"explain"}).out == "the rule 'two' changed: second of x.out\n");
    CHECK(difbuild_json(folder).stages() == "second");
    write_rule("tail", "2");
    CHECK(difbuild(folder, {"explain"}).out == "lines was 1, is 2: second of x.out\n");
    CHECK(difbuild_json(folder).stages() == "second");
    CHECK(folder.read("x.out") == "b\nc\n");
}

TEST_CASE("a rule does not match its own outputs, with or without state") {
    const Folder folder;
    folder.write("rules/copy.yaml", copy_rule("txt", "{stem}.copy.txt"));
    folder.write("x.txt", "x");
    CHECK(difbuild_json(folder).outputs() == "x.copy.txt");
    folder.remove(".difbuild");
    CHECK(difbuild_json(folder).outputs("unchanged") == "x.copy.txt");
    CHECK_FALSE(folder.has("x.copy.copy.txt"));
}

TEST_CASE("cycles and two rules for one output are clear errors") {
    const Folder folder;
    folder.write("x.a", "precious");
    folder.write("rules/there.yaml", copy_rule("a", "{stem}.b"));
    std::string expected;
    SUBCASE("outputs that need each other") {
        folder.write("rules/back.yaml", copy_rule("b", "{stem}.a"));
        expected = "need each other in a cycle: x.";
    }
    SUBCASE("names that grow without end") {
        folder.write("rules/back.yaml", copy_rule("b", "{stem}x.a"));
        expected = "cycle of rules";
    }
    SUBCASE("a file made from itself") {
        folder.write("rules/same.yaml", copy_rule("a", "{stem}.a"));
        expected = "x.a would be made from itself";
    }
    SUBCASE("two rules") {
        folder.write("rules/twin.yaml", copy_rule("a", "{stem}.b"));
        expected = "x.b would be made twice: by the rule 'there' from x.a and by the rule 'twin' from x.a";
    }
    for (const char* jobs : {"-j1", "-j4"}) {
        const Run result = difbuild(folder, {jobs});
        CHECK(result.status != 0);
        CHECK_MESSAGE(result.says(expected), result.err);
        CHECK(folder.read("x.a") == "precious");
    }
}

TEST_CASE("a failed command keeps the old output, says that it is stale, and stops only its users") {
    const Folder folder;
    folder.write("rules/upper.yaml", upper_rule);
    folder.write("rules/count.yaml", count_rule);
    folder.write("rules/check.yaml", R"({version: 1, match: "*.sh", outputs: {text: "{stem}.txt"},
                                        stages: [{name: shell, command: [sh, "{source}"], stdout: text}]})");
    folder.write("x.sh", "echo good");
    REQUIRE(difbuild(folder).status == 0);
    folder.write("x.sh", "echo half; echo broken >&2; exit 3");
    folder.write("y.txt", "other");
    const Run result = difbuild_json(folder);
    CHECK(result.status == 1);
    CHECK(result.stages("failed") == "shell");
    CHECK(result.says("x.sh: error: 'sh' (rule 'check', stage 'shell') exited with status 3\n    broken"));
    CHECK(result.says("x.txt: note: this file is stale"));
    CHECK(result.says("x.loud: error: not built, because x.txt failed; the old file is stale"));
    CHECK(result.outputs() == "y.count y.loud");
    CHECK(result.events("done").at(0)["ok"] == "false");
    CHECK(folder.read("x.txt") == "good\n");
    CHECK(difbuild(folder).status == 1);
}

TEST_CASE("mistakes in a rule name their place") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{name: s, command: [cp, '{sorce}', '{out}']}",
         "rules/r.yaml:5:29: error: there is no placeholder 'sorce'; did you mean 'source'?"},
        {"{name: s, command: 'cp a b'}", "there is no shell"},
        {"{name: s, command: [cp, {source}, '{out}']}", "put quotes around"},
        {"{name: s, comand: [cp]}", "did you mean 'command'?"},
        {"{name: s, command: [echo]}", "no stage gives this output"},
        {"{name: s, run: nothing, gives: out}", "there is no built-in stage 'nothing'"},
        {"{name: s, command: [echo], needs: later, stdout: out}", "there is no earlier part 'later'"},
        {"{name: s, command: [no-such-program-here], stdout: out}", "cannot run 'no-such-program-here'"},
        {"{name: s, command: [echo, '{out}']}", "did not write the file that it was given as {out}"},
        {"{name: s, command: [echo], inputs: gone.txt, stdout: out}",
         "gone.txt: error: the rule 'r' reads this file"}};
    for (const auto& one : cases) {
        const Folder folder;
        folder.write("x.in", "");
        folder.write("rules/r.yaml",
                     "version: 1\nmatch: '*.in'\noutputs: {out: '{stem}.out'}\nstages:\n  - " + one.first);
        const Run result = difbuild(folder);
        CHECK(result.status != 0);
        CHECK_MESSAGE(result.says(one.second), result.err);
    }
}

// tests/e2e/released-rules holds built-in rules as version 0.1.0 had them.
TEST_CASE("a copy of a built-in rule of the first release still builds what that rule does") {
    const Folder folder;
    for (const char* name : {"crate.map", "wood.png"})
        folder.write(name, read_file(source_path("tests/e2e/released/") + name));
    for (const char* name : {"my-interior.yaml", "my-bundle.yaml"})
        folder.write(std::string("rules/") + name,
                     read_file(source_path("tests/e2e/released-rules/") + name));
    folder.write("difbuild.yaml", R"(
interiors: [{maps: crate.map, output: built-in.dif, lighting: smooth, preview: true}]
assets:
  - {rule: my-interior, maps: crate.map, lighting: smooth, preview: true}
  - {rule: my-bundle, include: crate.dif}
)");
    for (const Words& command : {Words{}, Words{"check"}}) {
        const Run result = difbuild(folder, command);
        CHECK_MESSAGE(result.status == 0, result.err);
    }
    CHECK((folder.read("crate.dif") == folder.read("built-in.dif")));
    CHECK(folder.read("dist/bundle.zip").find("wood.png") != std::string::npos);
}

}  // namespace
}  // namespace difbuild::test
