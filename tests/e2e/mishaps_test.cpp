// Whatever happens to one build, nothing is lost and the next one is right.
#include <doctest/doctest.h>

#include <csignal>

#include "base/data/random.h"
#include "e2e/game.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

constexpr const char* state_file = ".difbuild/state.db";

void check_next_build_is_right(const Folder& folder) {
    const Run result = difbuild(folder);
    CHECK_MESSAGE(result.status == 0, result.err);
    check_equals_clean_build(folder);
}

TEST_CASE_FIXTURE(Game, "a broken map keeps its old .dif, says that it is stale, and stops no other") {
    difbuild(*this);
    const Bytes good = read(hut_dif);
    write("data/hut/hut_1.map", Hut{}.text().substr(0, 700));
    write("data/crate/crate.map", crate_map("wood", 64));
    const Run result = difbuild_json(*this);
    CHECK(result.status == 1);
    CHECK(result.outputs() == crate_dif);
    CHECK(result.events("diagnostic").at(0)["file"] == "data/hut/hut_1.map");
    CHECK(result.says(hut_dif + ": note: this file is stale"));
    CHECK(read(hut_dif) == good);
    CHECK(difbuild(*this).status == 1);
}

TEST_CASE_FIXTURE(Game, "two maps for one .dif fail that one only") {
    write("data/hut/hut.map", crate_map("wood"));
    const Run result = difbuild_json(*this);
    CHECK(result.status == 1);
    CHECK(result.says(hut_dif + " would be made twice"));
    CHECK(result.outputs() == crate_dif);
}

TEST_CASE_FIXTURE(Game, "edits that keep a file's size and date are seen, however quickly they follow") {
    for (int size = 10; size < 20; ++size) {
        write("data/crate/crate.map", crate_map("wood", size));
        run({path(), {"touch", "-d", "2001-01-01", "data/crate/crate.map"}});
        CHECK(difbuild_json(*this).outputs().starts_with(crate_dif));
    }
}

TEST_CASE_FIXTURE(Game, "a map that is saved during a build is not recorded as built") {
    const Gate gate(*this);
    write("data/crate/wood.slow", png(32));
    Process build(difbuild_in(*this, {"--json", "-j2"}));
    gate.await_arrival();
    for (bool parsed = false; !parsed;)
        parsed = build.wait_for(R"("stage":"parse")").says("crate.map\",\"status");
    write("data/crate/crate.map", crate_map("wood", 64));
    gate.let_through();
    CHECK(build.finish().status == 0);
    CHECK(difbuild_json(*this).outputs() == crate_dif);
}

TEST_CASE_FIXTURE(Game, "a command whose input is saved under it runs again") {
    const Gate gate(*this);
    write("data/x.slow", "first");
    Process build(difbuild_in(*this));
    gate.await_arrival();
    write("data/x.slow", "second");
    gate.let_through();
    gate.await_arrival();
    gate.let_through();
    CHECK(build.finish().status == 0);
    CHECK(read("data/x.png") == "second");
}

TEST_CASE_FIXTURE(Game, "a second difbuild waits for the first, and says so") {
    const Gate gate(*this);
    write("data/crate/wood.slow", png(32));
    Process first(difbuild_in(*this, {"--json"}));
    gate.await_arrival();
    Process second(difbuild_in(*this, {"--json"}));
    second.wait_for("waiting for another difbuild");
    gate.let_through();
    CHECK(first.finish().outputs() == crate_dif + " data/crate/wood.png " + hut_dif);
    const Run result = second.finish();
    CHECK(result.status == 0);
    CHECK(result.events("stage").empty());
}

TEST_CASE_FIXTURE(Game, "Ctrl-C ends a build and its commands") {
    const Gate gate(*this);
    write("data/x.slow", "x");
    Process build(difbuild_in(*this));
    gate.await_arrival();
    build.signal(SIGINT);
    CHECK(build.finish().status == 130);
    CHECK_FALSE(has("data/x.png"));
    remove("data/x.slow");
    check_next_build_is_right(*this);
}

// strace strikes the program at exactly its Nth call of each kind that changes a file.
TEST_CASE_FIXTURE(Game,
                  "SIGKILL or a full disk at any write leaves whole outputs, and the next build is right" *
                      NotUnderWine{"strace would strike Wine, and not the program"}) {
    difbuild(*this);
    const auto old_files = files_in(*this);
    const Folder before;
    const Folder log;
    write("data/hut/hut_0.map", Hut{.pillar_x = 8}.text());
    write("data/wood.png", png(64));
    before.copy_from(path());
    difbuild(*this);
    const auto new_files = files_in(*this);

    constexpr int killed = 128 + 9;
    int strikes = 0;
    for (const std::string blow :
         {"write:signal=KILL", "pwrite64:signal=KILL", "rename:signal=KILL", "unlink:signal=KILL",
          "write:error=ENOSPC", "pwrite64:error=ENOSPC", "rename:error=ENOSPC"}) {
        for (int nth = 1;; nth += 1 + nth / 3) {
            INFO(blow, " ", nth);
            const Folder copy;
            copy.copy_from(before.path());
            Launch launch = difbuild_in(copy, {"-j1"});
            launch.words.insert(launch.words.begin(), {"strace", "-o", log / "calls", "-e",
                                                       fmt::format("inject={}:when={}+", blow, nth)});
            launch.environment = {"ASAN_OPTIONS=detect_leaks=0"};
            const int status = run(launch).status;
            if (status != killed && log.read("calls").find("(INJECTED)") == std::string::npos) break;
            ++strikes;
            CHECK((status != 0 || files_in(copy) == new_files));
            for (const std::string& dif : {hut_dif, crate_dif}) {
                CHECK((copy.read(dif) == old_files.at(dif) || copy.read(dif) == new_files.at(dif)));
            }
            CHECK(difbuild(copy).status == 0);
            CHECK((files_in(copy) == new_files));
        }
    }
    CHECK(strikes > 20);
}

TEST_CASE_FIXTURE(Game, "a disk without room keeps the old outputs, and the next build is right" *
                            NotUnderWine{"ulimit does not reach Wine's server"}) {
    difbuild(*this);
    const Bytes good = read(hut_dif);
    for (const int blocks : {1, 100}) {
        write("data/hut/hut_0.map", Hut{.pillar_x = blocks}.text());
        Launch launch = difbuild_in(*this);
        launch.words.insert(launch.words.begin(),
                            {"sh", "-c", fmt::format(R"(ulimit -f {}; exec "$0")", blocks)});
        const Run result = run(launch);
        CHECK(result.says(".difbuild: warning: cannot keep what was built"));
        const bool output_fits = blocks == 100;
        CHECK(result.status == (output_fits ? 0 : 1));
        CHECK(result.says(hut_dif + ": error: cannot write") != output_fits);
        CHECK((read(hut_dif) == good) != output_fits);
        CHECK(files_in(*this).size() == 8);
    }
    check_next_build_is_right(*this);
}

TEST_CASE_FIXTURE(Game, "damaged state costs only time") {
    difbuild(*this);
    const Bytes sound = read(state_file);
    Random random(1);
    for (int round = 0; round < 24; ++round) {
        INFO("round ", round);
        Bytes damaged = sound;
        if (round % 4 == 0) damaged.resize(random.below(sound.size()));
        for (int i = 0; round % 4 != 0 && i < round * round; ++i)
            damaged[random.below(sound.size())] ^= 1 << random.below(8);
        write(state_file, damaged);
        write("data/hut/hut_0.map", Hut{.lamp = round}.text());
        remove(crate_dif);
        CHECK(difbuild(*this, {"check"}).status == 0);
        check_next_build_is_right(*this);
    }
}

TEST_CASE_FIXTURE(Game, "foreign state is replaced or ignored") {
    difbuild(*this);
    SUBCASE("not a database") {
        write(state_file, "hello");
    }
    SUBCASE("another format version") {
        constexpr std::size_t user_version_at = 60;
        write(state_file, read(state_file).replace(user_version_at, 4, "next"));
    }
    SUBCASE("a folder in its place") {
        remove(state_file);
        write(state_file + std::string("/file"), "");
    }
    SUBCASE("another project's") {
        const Game other;
        other.write("data/wall.png", png(128));
        other.write("data/hut/hut_0.map", Hut{.lamp = 1}.text());
        difbuild(other);
        write(state_file, other.read(state_file));
    }
    write("data/wall.png", png(64));
    check_next_build_is_right(*this);
    CHECK(difbuild_json(*this).events("stage").empty());
    CHECK(read(".difbuild/.gitignore") == "*\n");
}

TEST_CASE_FIXTURE(Game, "a large result that is damaged or gone is made again") {
    write("data/hut/hut_0.map", Hut{.lumel = 1}.text());
    for (int round = 0; round < 3; ++round) {
        difbuild(*this);
        int damaged = 0;
        for (auto [path, bytes] : files_in(*this, true)) {
            if (!path.starts_with(".difbuild/results/")) continue;
            ++damaged;
            bytes.back() ^= 1;
            round == 0 ? remove(path) : write(path, round == 1 ? bytes : bytes.substr(0, 99));
        }
        REQUIRE(damaged > 0);
        remove(hut_dif);
        write("data/wall.png", png(32 << round));
        check_next_build_is_right(*this);
    }
}

TEST_CASE("stored results keep to their size, and the least recently used go first") {
    const Folder folder;
    std::size_t size = 150'000;
    SUBCASE("large ones, in files") {}
    SUBCASE("small ones, in the database") {
        size /= 3;
    }
    folder.write("difbuild.yaml", fmt::format("cache-size: {} KB", 7 * size / 1024));
    folder.write(".difbuild/results/left-by-a-killed-build", Bytes(5 * size, 'x'));
    folder.write("rules/copy.yaml",
                 "{version: 1, match: '*.in', outputs: {copy: '{stem}.out'},"
                 " stages: [{name: copy, command: [cp, '{source}', '{copy}']}]}");
    const auto runs_for = [&](int version) {
        Random random(version);
        Bytes noise;
        while (noise.size() < size) append(noise, random.next());
        folder.write("x.in", noise);
        const bool ran = !difbuild_json(folder).stages().empty();
        CHECK((folder.read("x.out") == noise));
        std::size_t stored = 0;
        for (const auto& [path, bytes] : files_in(folder, true))
            stored += path.starts_with('.') ? bytes.size() : 0;
        CHECK(stored <= 7 * size);
        return ran;
    };
    CHECK(runs_for(0));
    for (int version = 1; version < 12; ++version) {
        CHECK(runs_for(version));
        CHECK_FALSE(runs_for(0));
    }
    CHECK_FALSE(runs_for(11));
    CHECK(runs_for(1));
}

TEST_CASE_FIXTURE(Game, "editors' copies, dot folders and loops of links are not built") {
    for (const char* skipped :
         {".git/x.map", "data/autosave/x.map", "data/x.autosave.map", "data/x-crash.map"})
        write(skipped, "{");
    run({path(), {"ln", "-s", "..", "data/hut/up"}});
    const Run result = difbuild_json(*this);
    CHECK(result.status == 0);
    CHECK(result.outputs() == crate_dif + " " + hut_dif);
}

TEST_CASE_FIXTURE(Game, "an output never replaces an input that goes by another name") {
    for (const char* input : {"data/wall.png", "data/wood.png"}) {
        const Run result = difbuild(*this, {"detail-map", "data/wall.png", "--detail", "data/wood.png",
                                            "--size", "64", "-o", *this / input});
        CHECK(result.status != 0);
        CHECK_MESSAGE(result.says("would replace this"), result.err);
        CHECK(read(input) == png(16));
    }
    CHECK_FALSE(has(".difbuild"));
}

}  // namespace
}  // namespace difbuild::test
