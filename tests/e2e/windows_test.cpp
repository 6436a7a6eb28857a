// Windows' ways with paths, open files, commands and the desktop.
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "base/text/text.h"
#include "e2e/game.h"
#include "support/example.h"
#include "support/files.h"

namespace difbuild::test {
namespace {

std::string with_backslashes(std::string path) {
    std::ranges::replace(path, '/', '\\');
    return path;
}

std::string copy_rule(const std::string& from, const std::string& to) {
    return fmt::format(
        "{{version: 1, match: '*.{}', outputs: {{copy: '{}'}}, "
        "stages: [{{name: copy, command: [cp, '{{source}}', '{{copy}}']}}]}}",
        from, to);
}

// As Explorer starts it: alone in a new console, in a folder that has nothing to do with the files.
Run from_desktop(const std::string& program, const std::string& folder, const Words& dropped = {}) {
    Launch launch{.folder = folder, .words = {program_path(program)}, .terminal = true};
    for (const std::string& path : dropped) launch.words.push_back(with_backslashes(path));
    return run(launch);
}

TEST_SUITE_BEGIN("windows" * doctest::skip(!on_windows));

TEST_CASE_FIXTURE(Game, "a path may have a drive, backslashes and any case, and events keep slashes") {
    const std::string map = with_backslashes(*this / "data/crate/crate.map");
    for (const std::string& word :
         {map, lower(map), R"(\\?\)" + map, map.substr(2), std::string(R"(DATA\Crate\CRATE.map)")}) {
        CAPTURE(word);
        remove(crate_dif);
        CHECK(difbuild_json(*this, {word}).outputs() == crate_dif);
    }
    const Folder elsewhere;
    CHECK(difbuild_json(elsewhere, {"-C", lower(with_backslashes(*this / "DATA"))}).outputs() == hut_dif);

    elsewhere.write("wood.png", png(64));
    write("difbuild.yaml", fmt::format("allow-outputs: ['{0}']\ninteriors: [{{maps: data\\crate\\*.map, "
                                       "textures: '{0}', output-dir: '{0}\\out'}}]",
                                       with_backslashes(elsewhere.path())));
    CHECK(difbuild_json(*this).outputs() == elsewhere / "out/crate.dif");
    CHECK(difbuild_json(*this).events("stage").empty());
}

TEST_CASE("a map may name its wad with a drive") {
    const Folder maps, wads;
    wads.write("old.wad", wad_with("floor", 16));
    maps.write("box.map",
               entity_text("worldspawn", {"mapversion", "220", "wad", with_backslashes(wads / "old.wad")},
                           box_brush({0, 0, 0}, {32, 32, 32}, "floor")));
    const Run result = run({maps.path(), {program_path("map2dif"), "box.map"}});
    CHECK_MESSAGE(result.status == 0, result.err);
}

TEST_CASE("a project may lie past 260 characters, in any language's letters") {
    const Folder folder;
    std::string deep = "Мои уровни";
    while (deep.size() < 500) deep += "/地図 and a long name for a folder";
    write_file_atomically(folder / deep + "/data/κύβος.map", crate_map("wood"));
    write_file_atomically(folder / deep + "/data/wood.png", png(16));
    const Run result = difbuild_json(folder, {"-C", deep});
    CHECK(result.events("diagnostic").empty());
    CHECK(result.outputs() == "data/κύβος.dif");
    CHECK(difbuild_json(folder, {"-C", deep}).events("stage").empty());
    CHECK(run({folder.path(), {program_path("map2dif"), "-o", "out", deep + "/data/κύβος.map"}}).status == 0);
    CHECK((folder.read("out/κύβος.dif") == folder.read(deep + "/data/κύβος.dif")));
}

TEST_CASE("outputs whose names differ only in case are one file") {
    const Folder folder;
    folder.write("x.a", "precious");
    folder.write("rules/one.yaml", copy_rule("a", "über.b"));
    SUBCASE("two of them") {
        folder.write("rules/two.yaml", copy_rule("a", "Über.B"));
        check_fails(difbuild(folder), "would be made twice", 2);
    }
    SUBCASE("one and its source") {
        folder.write("rules/two.yaml", copy_rule("a", "X.A"));
        CHECK(difbuild(folder).status != 0);
    }
    CHECK(folder.read("x.a") == "precious");
}

TEST_CASE_FIXTURE(Game, "a map renamed in case only still has one output, which is ours") {
    write("difbuild.yaml", "bundles: {all: {output: all.zip, include: [data/crate]}}");
    REQUIRE(difbuild(*this).status == 0);
    remove("data/crate/crate.map");
    write("data/crate/Crate.map", crate_map("wood"));
    const Run result = difbuild_json(*this);
    CHECK_MESSAGE(result.events("diagnostic").empty(), result.out);
    CHECK(files("data/crate") == Words{"Crate.dif", "Crate.map"});
    check_equals_clean_build(*this);
    difbuild(*this, {"clean", "--orphans"});
    CHECK(has(crate_dif));
    difbuild(*this, {"clean"});
    CHECK_FALSE(has(crate_dif));
}

TEST_CASE_FIXTURE(Game, "an output's folder may be written in another case than it has") {
    write("difbuild.yaml",
          "interiors: [{maps: data/crate/*.map, output-dir: DATA/Hut}]\n"
          "bundles: {all: {output: all.zip, include: [data]}}");
    CHECK(difbuild_json(*this).outputs() == "all.zip data/hut/crate.dif");
    CHECK(difbuild_json(*this).events("stage").empty());
}

TEST_CASE_FIXTURE(Game, "a name that Windows reserves is an error that says so") {
    run({path(), {"cp", "data/crate/crate.map", "data/aux.map"}});
    const Run result = difbuild_json(*this);
    check_fails(result,
                "data/aux.map: error: cannot read this file: Windows keeps the name 'aux.map' for a device");
    CHECK(result.outputs() == crate_dif + " " + hut_dif);
    run({path(), {"rm", "data/aux.map"}});
    for (const char* output : {"CON", "com1/a.dif", "a.dif.", "a:b.dif", "a|b.dif"}) {
        write("difbuild.yaml",
              fmt::format("interiors: [{{maps: data/crate/crate.map, output: '{}'}}]", output));
        check_fails(difbuild(*this), "; choose another");
    }
}

TEST_CASE_FIXTURE(Game, "an output that the game holds open is waited for, and otherwise stays whole") {
    difbuild(*this);
    const auto before = files_in(*this);
    std::ifstream game(*this / crate_dif);
    write("data/crate/crate.map", crate_map("wood", 64));
    check_fails(difbuild(*this), crate_dif + ": error: cannot write this file: another program has it open");
    CHECK((read(crate_dif) == before.at(crate_dif)));
    CHECK(files_in(*this).size() == before.size());

    Process build(difbuild_in(*this));
    // The new file is there under a temporary name for as long as difbuild waits.
    for (int i = 0; i < 6000 && files("data/crate").size() == 2; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    game.close();
    CHECK(build.finish().status == 0);
    check_equals_clean_build(*this);
}

TEST_CASE_FIXTURE(Game, "while watch runs, the project's folders can be renamed") {
    Process watch(difbuild_in(*this, {"watch", "--json"}));
    watch.wait_for(R"("event":"done")");
    write("data/wood.png", png(64));
    watch.wait_for(R"("event":"done")");
    std::filesystem::rename(*this / "data", *this / "art");
    write("art/wood.png", png(32));
    watch.wait_for("art/crate/crate.dif");
}

// The rule writes what its command printed to x.out.
struct Commanding : Example {
    Run run_command(const std::string& words) const {
        write("x.in", "");
        write("rules/run.yaml",
              "{version: 1, match: '*.in', outputs: {out: x.out}, stages: [{name: run, stdout: out, command: "
              "[" +
                  words + "]}]}");
        return difbuild_json(*this);
    }
    std::string printed() const {
        Bytes text = read("x.out");
        std::erase(text, '\r');
        return text;
    }
    const std::string helper = program_path("tests/helper");
};

TEST_CASE_FIXTURE(Commanding, "arguments reach a program exactly as written") {
    const Words words{"",       "a b",    R"(say "hi")", R"(C:\a b\)", R"(\\"\\)",
                      "%PATH%", "a&b|c^", "*",           "größe 地図", "\t"};
    std::string list;
    std::string expected;
    for (const std::string& word : words) {
        list += ", '" + word + "'";
        expected += '[' + word + "]\n";
    }
    CHECK(run_command("'" + helper + "', show" + list).status == 0);
    CHECK(printed() == expected);
}

TEST_CASE_FIXTURE(Commanding, "a batch file is a dependency, and gets no text that its shell would run") {
    write("my tools/say.bat", "@echo %~1+%~2\r\n");
    CHECK(run_command(R"('my tools\say', 'a b (2)', 'c,d')").status == 0);
    CHECK(printed() == "a b (2)+c,d\n");
    write("my tools/say.bat", "@echo %~2\r\n");
    CHECK(difbuild_json(*this).stages() == "run");
    CHECK(printed() == "c,d\n");
    for (const std::string word : {"a&echo.>bad", "a|b", "%OS%", "!OS!", "a\"b", "a^b", "a>bad"})
        check_fails(run_command("'my tools/say.bat', b, '" + word + "'"), "to a batch file");
    CHECK_FALSE(has("bad"));
}

TEST_CASE_FIXTURE(Commanding, "a bare name is not looked for in the project") {
    write("say.bat", "@echo mine\r\n");
    check_fails(run_command("say"), "cannot run 'say'");
    CHECK(run_command("./say").status == 0);
}

TEST_CASE_FIXTURE(Commanding, "Ctrl-C ends a command's children too, and so does the end of difbuild") {
    int signal = SIGINT;
    SUBCASE("Ctrl-C") {}
    SUBCASE("ended by force") {
        signal = SIGTERM;
    }
    write("wait.bat", fmt::format("@\"{}\" gate x.in copy .\r\n", with_backslashes(helper)));
    write("x.in", "");
    write("rules/run.yaml",
          "{version: 1, match: '*.in', outputs: {out: x.out}, stages: [{name: run, stdout: out, command: "
          "[./wait.bat]}]}");
    Process build(difbuild_in(*this));
    const auto soon = [](const auto& condition) {
        for (int i = 0; i < 3000 && !condition(); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return condition();
    };
    REQUIRE(soon([&] { return has("arrived"); }));
    build.signal(signal);
    CHECK(build.finish().status == 128 + signal);
    // The batch file's child would take this sign away within 5 ms, if it still lived.
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    std::filesystem::create_directory(*this / "go");
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    CHECK(has("go"));
}

TEST_CASE_FIXTURE(Game, "a console gets colours and progress, and a pipe neither") {
    Launch launch = difbuild_in(*this, {"-B"});
    launch.environment = {"TERM=xterm", "NO_COLOR="};
    const Run piped = run(launch);
    CHECK((piped.out + piped.err).find_first_of("\x1b\r") == std::string::npos);
    launch.terminal = true;
    const Run shown = run(launch);
    CHECK_MESSAGE((shown.says("[##########----------] 1/2") && shown.says("\x1b[1;33m2 up to date")),
                  shown.out);
    CHECK_FALSE(shown.says("Enter"));
}

TEST_CASE_FIXTURE(Game, "a dropped map is built, and the window stays") {
    const Folder elsewhere;
    SUBCASE("by its project's manifest") {
        write("difbuild.yaml", "interiors: [{maps: data/**/*.map, output-dir: out}]");
        const Run result = from_desktop("difbuild", elsewhere.path(), {*this / "data/crate/crate.map"});
        CHECK_MESSAGE(result.says("Enter"), result.out);
        CHECK(files("out") == Words{"crate/crate.dif"});
    }
    for (const char* program : {"difbuild", "map2dif"}) {
        SUBCASE(program) {
            const Run result = from_desktop(program, elsewhere.path(), {*this / "data/crate/crate.map"});
            CHECK_MESSAGE(result.says("Enter"), result.out);
            CHECK(files("data/crate") == Words{"crate.dif", "crate.map"});
        }
    }
    SUBCASE("a folder, with a mistake in it") {
        write("data/hut/hut_1.map", "{");
        const Run result = from_desktop("difbuild", elsewhere.path(), {path()});
        CHECK(result.status == 1);
        CHECK_MESSAGE((result.says("hut_1.map") && result.says("Enter")), result.out);
        CHECK(has(crate_dif));
    }
    CHECK(elsewhere.files().empty());
}

TEST_CASE_FIXTURE(Game,
                  "a double click builds the project that the program lies in, or else says what to do") {
    const Run outside = from_desktop("difbuild", path());
    CHECK_MESSAGE((outside.says("Drop") && outside.says("Enter")), outside.out);
    CHECK_FALSE(has(crate_dif));
    write("difbuild.yaml", "version: 1");
    CHECK(from_desktop("difbuild", path()).says("Enter"));
    CHECK(has(crate_dif));
    CHECK_FALSE(difbuild(*this).says("Enter"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace difbuild::test
