// Ways in which a build could stay stale, or hang.
#include <doctest/doctest.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "e2e/game.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

TEST_CASE("every change to a list option reruns the stage") {
    const Folder folder;
    folder.write("rules/say.yaml", fmt::format(R"(version: 1
source: none
outputs: {{said: said.txt}}
options: {{words: {{type: text, list: true}}}}
stages: [{{name: say, command: ['{}', show, "{{words}}"], stdout: said}}]
)",
                                               program_path("tests/helper")));
    for (const char* list : {"[]", "['']", "['', '']", "[a, b]", "[ab]", "['a b']", "[a, '', b]"}) {
        INFO(list);
        folder.write("difbuild.yaml", fmt::format("assets: [{{rule: say, words: {}}}]", list));
        CHECK(difbuild_json(folder).stages() == "say");
    }
}

TEST_CASE_FIXTURE(Game, "a .dif whose map has gone is not packed") {
    std::string include = "data";
    SUBCASE("from a folder") {}
    SUBCASE("from a pattern") {
        include = "'data/**/*.dif'";
    }
    write("difbuild.yaml", "bundles: {all: {output: dist/all, include: [" + include + "]}}");
    difbuild(*this);
    REQUIRE(has("dist/all/" + crate_dif));
    remove("data/crate/crate.map");
    for (const Words& arguments : {Words{"all"}, Words{}, Words{"-B"}}) {
        CHECK(difbuild(*this, arguments).status == 0);
        CHECK(has(crate_dif));
        CHECK_FALSE(has("dist/all/" + crate_dif));
        CHECK(has("dist/all/" + hut_dif));
    }
    write("difbuild.yaml", "bundles: {all: {output: dist/all, include: [" + crate_dif + "]}}");
    CHECK(difbuild(*this).status == 1);
}

TEST_CASE_FIXTURE(Game,
                  "an after-build command that failed is run again, for the same files, until it succeeds") {
    write("difbuild.yaml", fmt::format("after-build: ['{}', gate]", program_path("tests/helper")));
    CHECK(difbuild(*this).status == 1);
    CHECK(difbuild(*this).status == 1);
    write("difbuild.yaml",
          fmt::format("after-build: ['{}', show, '{{written}}']", program_path("tests/helper")));
    const Run result = difbuild(*this);
    CHECK(result.status == 0);
    CHECK(result.says("[" + hut_dif + "]"));
    CHECK_FALSE(difbuild(*this).says("[" + hut_dif + "]"));
}

TEST_CASE_FIXTURE(Game, "an after-build command that was interrupted is run again") {
    const Gate gate(*this);
    write("difbuild.yaml", "after-build: " + gate.command("data/wood.png", "told.png"));
    for (const int signal : {SIGINT, SIGTERM}) {
        Process build(difbuild_in(*this));
        gate.await_arrival();
        build.signal(signal);
        CHECK(build.finish().status != 0);
    }
    Process build(difbuild_in(*this));
    gate.await_arrival();
    gate.let_through();
    CHECK(build.finish().status == 0);
}

TEST_CASE_FIXTURE(Game, "a rule's command may run difbuild preview, but not a build") {
    const auto write_rule = [&](const std::string& arguments) {
        write("rules/shot.yaml",
              fmt::format("{{version: 1, match: 'data/crate/*.dif', outputs: {{shot: "
                          "'shots/{{stem}}.png'}}, stages: [{{name: shot, command: ['{}', {}]}}]}}",
                          program_path("difbuild"), arguments));
    };
    write_rule("preview, '{source}', -o, '{shot}'");
    Run result = difbuild(*this);
    CHECK_MESSAGE(result.status == 0, result.err);
    CHECK(read("shots/crate.png").starts_with("\x89PNG"));

    write_rule("'{source}', --trace, '{shot}'");
    result = difbuild(*this);
    CHECK(result.status == 1);
    CHECK(result.says("cannot build or clean the project that is running it"));
}

TEST_CASE_FIXTURE(Game, "Ctrl-C ends a rule's command, whichever of difbuild's commands started it") {
    const Gate gate(*this);
    write("data/crate/wood.slow", png(32));
    for (const Words& arguments :
         {Words{"check"}, Words{"preview", crate_dif, "-o", "shot.png"}, Words{"watch"}}) {
        INFO(arguments.front());
        Process process(difbuild_in(*this, arguments));
        gate.await_arrival();
        process.signal(SIGINT);
        CHECK(process.finish().status == (arguments.front() == "watch" ? 0 : 130));
        CHECK_FALSE(gate.has_visitor());
    }
}

}  // namespace
}  // namespace difbuild::test
