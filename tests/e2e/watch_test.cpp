#include <doctest/doctest.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "e2e/game.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

struct Watched : Game {
    std::optional<Process> watcher;

    Run start(Words more = {}) {
        more.insert(more.begin(), {"watch", "--json"});
        watcher.emplace(difbuild_in(*this, more));
        return next_build();
    }
    Run next_build() { return watcher->wait_for(R"("event":"done")"); }

    // All that it says until this output has been written and that build is done.
    Run until_written(const std::string& output) {
        Run all;
        while (all.outputs().find(output) == std::string::npos) {
            const Run one = next_build();
            all.out += one.out;
            all.err += one.err;
        }
        return all;
    }

    void move(const std::string& from, const std::string& to) const {
        std::filesystem::rename(*this / from, *this / to);
    }
};

TEST_CASE_FIXTURE(Watched,
                  "watch follows maps, textures, wads, levels and folders as they come, change and go") {
    Words mode;
    SUBCASE("by events") {}
    SUBCASE("by polling") {
        mode = {"--poll"};
    }
    CHECK(start(mode).outputs() == crate_dif + " " + hut_dif);
    const auto expect = [&](const std::string& output) {
        const Run result = until_written(output);
        CHECK(result.outputs() == output);
        check_equals_clean_build(*this);
        return result.stages();
    };
    write("data/hut/hut_0.map", Hut{.lamp = 9}.text());
    CHECK(expect(hut_dif) == "light link parse");
    write("data/hut/save.tmp", Hut{.lamp = 9, .gem_x = 5}.text());
    move("data/hut/save.tmp", "data/hut/hut_0.map");
    CHECK(expect(hut_dif) == "link parse");
    write("data/crate/wood.png", png(64));
    expect(crate_dif);
    remove("data/crate/wood.png");
    expect(crate_dif);
    write("data/old.wad", wad_with("floor", 64));
    expect(hut_dif);
    write("data/hut/hut_2.map", Hut{.level = 2}.text());
    expect(hut_dif);
    remove("data/hut/hut_1.map");
    expect(hut_dif);
    remove(hut_dif);
    CHECK(expect(hut_dif).empty());
    for (const int size : {8, 16}) {
        watcher->while_paused([&] {
            remove("data/new");
            write("data/new/deep/box.map", crate_map("wall", size));
        });
        expect("data/new/deep/box.dif");
    }
    watcher->signal(SIGINT);
    const Run end = watcher->finish();
    CHECK(end.status == 0);
    CHECK(end.events("stage").empty());
}

TEST_CASE_FIXTURE(Watched, "watch follows the manifest and rule files, through their errors") {
    start();
    write("difbuild.yaml", "options: {targt: mbg}");
    CHECK(next_build().says("did you mean 'target'?"));
    write("difbuild.yaml", "options: {target: mbg}");
    CHECK(until_written(hut_dif).stages() == "link");
    write("rules/copy.yaml", "version: [");
    CHECK(next_build().says("rules/copy.yaml:"));
    write("rules/copy.yaml",
          "{version: 1, match: data/wall.png, outputs: {copy: wall.copy},"
          " stages: [{name: copy, command: [cp, '{source}', '{copy}']}]}");
    until_written("wall.copy");
    remove("difbuild.yaml");
    until_written(hut_dif);
    check_equals_clean_build(*this);
}

TEST_CASE_FIXTURE(Watched, "watch does not compile a half-written map, even one that parses") {
    start();
    const std::string whole = Hut{.lamp = 9}.text();
    const std::size_t half = whole.find("{\n\"classname\" \"light_omni\"");
    std::ofstream file(*this / "data/hut/hut_0.map", std::ios::binary);
    file << whole.substr(0, half) << std::flush;
    // Time enough for a hasty watcher: another process does what it would.
    const Folder copy;
    copy.copy_from(path());
    for (int i = 0; i < 4; ++i) REQUIRE(difbuild(copy, {"-B"}).status == 0);
    file << whole.substr(half);
    file.close();
    CHECK(until_written(hut_dif).events("output").size() == 1);
    check_equals_clean_build(*this);
}

TEST_CASE_FIXTURE(Watched,
                  "in watch an error keeps the last good .dif, is shown once, and clears with the fix") {
    start();
    const Bytes good = read(hut_dif);
    write("data/hut/hut_0.map", "{ broken");
    const Run broken = next_build();
    CHECK(broken.events("diagnostic").at(0)["file"] == "data/hut/hut_0.map");
    CHECK(broken.events("done").at(0)["ok"] == "false");
    CHECK(read(hut_dif) == good);

    write("data/wood.png", png(64));
    const Run other = until_written(crate_dif);
    CHECK(other.events("diagnostic").empty());
    CHECK(other.events("done").back()["ok"] == "false");

    write("data/hut/hut_0.map", Hut{}.text());
    CHECK(next_build().events("done").at(0)["ok"] == "true");
    write("data/hut/hut_0.map", "{ broken");
    CHECK_FALSE(next_build().events("diagnostic").empty());
}

TEST_CASE_FIXTURE(Watched, "a newer save cancels the build that it outdates") {
    const Gate gate(*this);
    start();
    write("data/x.slow", "first");
    gate.await_arrival();
    write("data/x.slow", "second");
    // The first command is never let through, so only its end can bring a second.
    gate.await_arrival();
    gate.let_through();
    CHECK(until_written("data/x.png").events("done").size() == 1);
    CHECK(read("data/x.png") == "second");
}

TEST_CASE_FIXTURE(Watched, "watch copes with a branch switch that overflows the queue of events") {
    start();
    watcher->while_paused([&] {
        for (int i = 0; i < 3000; ++i) write(fmt::format("data/file{}.txt", i), "");
        // Linux queues 16,384 events, and merges only equal neighbours.
        std::array logs{std::ofstream(*this / "data/file0.txt"), std::ofstream(*this / "data/file1.txt")};
        for (int i = 0; i < 17000; ++i) logs[i % 2] << 'x' << std::flush;
        write("data/hut/hut_0.map", Hut{.pillar_x = 8}.text());
        write("data/more/box.map", crate_map("wall"));
    });
    CHECK(next_build().outputs() == hut_dif + " data/more/box.dif");
}

TEST_CASE_FIXTURE(Watched, "watch finds a change that no event told of") {
    const Folder elsewhere;
    REQUIRE(run({path(), {"ln", "data/wood.png", elsewhere / "same.png"}}).status == 0);
    start();
    elsewhere.write("same.png", png(64));
    CHECK(until_written(crate_dif).outputs() == crate_dif);
}

TEST_CASE_FIXTURE(Watched, "an idle watch keeps no other difbuild waiting, and ignores its own writes") {
    start();
    write("console.log", "the game's");
    const Run once = difbuild_json(*this, {"-B"});
    CHECK(once.outputs("unchanged") == crate_dif + " " + hut_dif);
    write("data/wood.png", png(64));
    CHECK(next_build().outputs() == crate_dif);
}

TEST_CASE_FIXTURE(Watched, "watch goes on when the project's root is replaced by a backup" *
                               NotUnderWine{"Windows renames no folder that a program works in"}) {
    start();
    for (int round = 0; round < 2; ++round) {
        const Folder backup;
        const Folder attic;
        backup.copy_from(path());
        backup.write("data/hut/hut_0.map", Hut{.pillar_x = 8 * round}.text());
        std::filesystem::rename(path(), attic / "old");
        std::filesystem::rename(backup.path(), path());
        until_written(hut_dif);
        write("data/crate/crate.map", crate_map("wood", 40 + round));
        until_written(crate_dif);
        check_equals_clean_build(*this);
    }
}

TEST_CASE_FIXTURE(Watched, "the game's stamp file and after-build follow each build that writes something") {
    write("difbuild.yaml", R"(game-stamp: mod/difbuild.stamp
after-build: [sh, -c, 'echo "$@" >>told.txt', sh, "{written}"])");
    start();
    const std::string stamp = read("mod/difbuild.stamp");
    const std::size_t first_line = stamp.find('\n') + 1;
    CHECK(stamp.substr(32, first_line - 32) == "\t" + crate_dif + "\n");
    write("data/wood.png", png(16, 1));
    next_build();
    CHECK(read("mod/difbuild.stamp") == stamp);
    write("data/wood.png", png(64));
    until_written(crate_dif);
    CHECK(read("mod/difbuild.stamp") != stamp);
    CHECK(read("mod/difbuild.stamp").ends_with(stamp.substr(first_line)));
    CHECK(read("told.txt") == crate_dif + " " + hut_dif + "\n" + crate_dif + "\n");
}

}  // namespace
}  // namespace difbuild::test
