#include "project/stored_snapshot.h"

#include <doctest/doctest.h>

#include "support/folder.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

std::string box_map(double size) {
    return entity_text("worldspawn", {}, box_text({0, 0, 0}, {size, size, size}));
}

struct Built : Folder {
    Built() {
        write("data/hut/hut.map", box_map(32));
        write("data/shed.map", box_map(16));
        write("data/wall.png", png(16));
        build();
    }

    std::unique_ptr<Project> open() const {
        return std::make_unique<Project>(
            native_system(), path(), State::Access::write, [] { return false; }, Overrides{}, nullptr);
    }
    void build() const {
        const std::unique_ptr<Project> project = open();
        Observer silent;
        project->build(project->all_targets(), project->settings(Mode::build), silent);
        store_snapshot(native_system(), *project, request);
    }
    std::uint32_t up_to_date() const {
        return targets_up_to_date(native_system(), *native_system().open_disk(path()), request).value_or(0);
    }

    Hash request = hash_of("");
};

TEST_CASE_FIXTURE(Built,
                  "the stored snapshot holds straight after a build, and after a save of the same bytes") {
    CHECK(up_to_date() == 2);
    write("data/shed.map", box_map(16));
    CHECK(up_to_date() == 2);
    CHECK(up_to_date() == 2);
}

TEST_CASE("the stored snapshot does not hold after anything that could matter to a build") {
    const std::vector<std::pair<std::string, std::function<void(Built&)>>> changes{
        {"a map of the same size", [](Built& game) { game.write("data/shed.map", box_map(24)); }},
        {"a new map", [](Built& game) { game.write("other/new.map", box_map(8)); }},
        {"a map removed", [](Built& game) { game.remove("data/shed.map"); }},
        {"a nearer texture", [](Built& game) { game.write("data/hut/WALL.png", png(32)); }},
        {"an output removed", [](Built& game) { game.remove("data/shed.dif"); }},
        {"an output replaced", [](Built& game) { game.write("data/shed.dif", "mine"); }},
        {"a manifest", [](Built& game) { game.write("difbuild.yaml", "options: {target: mbg}"); }},
        {"a rule", [](Built& game) { game.write("rules/new.yaml", "version: 1"); }},
        {"other options", [](Built& game) { game.request = hash_of("other"); }},
        {"the state removed", [](Built& game) { game.remove(state_database); }},
        {"the state opened for writing", [](Built& game) { game.open(); }}};
    for (const auto& change : changes) {
        INFO(change.first);
        Built game;
        REQUIRE(game.up_to_date() == 2);
        change.second(game);
        CHECK(game.up_to_date() == 0);
    }
}

TEST_CASE_FIXTURE(Built, "a damaged snapshot does not hold") {
    const Bytes sound = read(stored_snapshot);
    for (std::size_t at = 0; at < sound.size(); at += 13) {
        Bytes damaged = sound;
        damaged[at] ^= 1;
        write(stored_snapshot, damaged);
        CHECK(up_to_date() == 0);
        write(stored_snapshot, sound.substr(0, at));
        CHECK(up_to_date() == 0);
    }
    write(stored_snapshot, sound);
    CHECK(up_to_date() == 2);
}

TEST_CASE_FIXTURE(Built, "no snapshot is stored while an output has lost its source") {
    remove("data/shed.map");
    build();
    CHECK(up_to_date() == 0);
    remove("data/shed.dif");
    build();
    CHECK(up_to_date() == 1);
}

}  // namespace
}  // namespace difbuild::test
