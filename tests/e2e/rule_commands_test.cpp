// A project's own rule as a command, and who wins when a name means two things.
#include <algorithm>

#include "support/example.h"

namespace difbuild::test {
namespace {

// It prints its arguments, and its source after them.
constexpr const char* label_rule = R"(version: 1
summary: Labels a crate
match: "**/*.crate"
outputs: {label: "{dir}/{stem}.label"}
options:
  copies: {type: integer, default: 1, min: 1, short: c, help: How many}
  fragile: {type: bool, default: false}
  words: {type: text, list: true}
  logo: {type: path}
  target: {type: text, default: home}
  jobs: {type: integer, default: 7, short: o}
stages:
  - name: print
    command: [sh, tools/label.sh, "{source}", "{copies}", "{fragile}", "{words}", "{logo}", "{target}", "{jobs}"]
    stdout: label
)";

struct Depot : Example {
    explicit Depot(const std::string& rule = "label") {
        write("difbuild.yaml", "version: 1");
        write("rules/" + rule + ".yaml", label_rule);
        write("tools/label.sh", "echo \"$@\"; cat \"$1\"");
        write("yard/tea.crate", "tea");
    }
};

TEST_CASE_FIXTURE(Depot, "a project's own rule is a command with long options, from any of its folders") {
    build({"label", "yard/tea.crate"});
    CHECK(read("yard/tea.label") == "yard/tea.crate 1 false home 7\ntea");
    CHECK_FALSE(has(".difbuild"));

    build({"-C", "yard", "label", "tea.crate", "-c", "2", "--fragile", "--words", "this", "--words=up",
           "--logo", "leaf.png", "--target", "abroad", "--jobs", "1", "-o", "other.label"});
    CHECK(read("yard/other.label") == "yard/tea.crate 2 true this up yard/leaf.png abroad 7\ntea");

    check_fails(difbuild(*this, {"label", "yard/tea.crate", "--copies", "0"}), "at least 1", 2);
    check_fails(difbuild(*this, {"label", "yard/tea.crate", "-o", "yard/tea.crate"}), "yard/tea.crate", 2);
    CHECK(read("yard/tea.crate") == "tea");
    CHECK(difbuild(*this, {"label", "--help"}).says("How many (default: 1)"));
    CHECK(difbuild(*this, {"--help"}).says("Labels a crate"));
}

TEST_CASE("the command of a rule with no source takes none, and that of a numbered group takes several") {
    const Example project;
    project.write("rules/stamp.yaml",
                  "{source: none, outputs: {out: stamp.txt}, "
                  "stages: [{name: print, command: [echo, done], stdout: out}]}");
    project.write("rules/join.yaml",
                  "{group: numbered, outputs: {out: '{stem}.all'}, "
                  "stages: [{name: join, command: [cat, '{sources}'], stdout: out}]}");
    project.write("a_0.txt", "0");
    project.write("a_1.txt", "1");
    CHECK(project.build({"stamp"}).outputs() == "stamp.txt");
    project.build({"join", "a_0.txt", "a_1.txt"});
    CHECK(project.read("a.all") == "01");
}

TEST_CASE("a folder or a bundle keeps its name when a rule has it too") {
    const Depot depot("yard");
    depot.write("shed/oil.crate", "oil");
    CHECK(depot.build({"yard"}).outputs() == "yard/tea.label");
    CHECK(depot.build({"yard", "shed/oil.crate"}).events("output").size() == 1);
    CHECK(depot.build({"yard", "shed/oil.crate", "-o", "oil.label"}).outputs() == "oil.label");

    const Depot bundled;
    bundled.write("difbuild.yaml", "bundles: {label: {output: all.zip, include: [tools/label.sh]}}");
    CHECK(bundled.build({"label"}).outputs() == "all.zip");
}

TEST_CASE("the first release's commands and rules keep their names") {
    const Depot depot("check");
    depot.build({"check"});
    CHECK_FALSE(depot.has("yard/tea.label"));
    check_fails(difbuild(Depot("tileset")), "there is already a rule 'tileset'", 2);
}

TEST_CASE("every later command or rule gives way to a project's own rule or folder") {
    const Words first{"cache",  "check",   "clean",   "deps",    "detail-map", "explain",
                      "graph",  "init",    "inspect", "minimap", "preview",    "randomize",
                      "schema", "tileset", "users",   "watch"};
    const std::string help = difbuild(Folder(), {"--help"}).out;
    const std::size_t start = help.find("\nCommands");
    REQUIRE(start != std::string::npos);
    const std::string list = help.substr(start, help.find("\n\n", start) - start);
    std::size_t commands = 0;
    for (std::size_t at = list.find("\n  "); at != std::string::npos;
         at = list.find("\n  ", at + 1), ++commands) {
        const std::string name = list.substr(at + 3, list.find(' ', at + 3) - at - 3);
        if (std::ranges::count(first, name) > 0) continue;
        CAPTURE(name);
        const Depot with_rule(name);
        CHECK(with_rule.build({name, "yard/tea.crate", "-o", "once.label"}).outputs() == "once.label");
        with_rule.write("difbuild.yaml", "assets: [{rule: " + name + ", copies: 3}]");
        with_rule.build();
        CHECK(with_rule.read("yard/tea.label").starts_with("yard/tea.crate 3"));

        const Depot with_folder;
        with_folder.write(name + "/oil.crate", "oil");
        CHECK(with_folder.build({name}).outputs() == name + "/oil.label");
    }
    CHECK(commands >= first.size());
}

}  // namespace
}  // namespace difbuild::test
