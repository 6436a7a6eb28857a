// Maps that are too large for one file, and what the commands make of their parts.
#include "e2e/game.h"
#include "formats/dif/part.h"
#include "formats/zip/archive.h"
#include "support/example.h"

namespace difbuild::test {
namespace {

// A file holds 255 rooms, since the outside is a zone too.
constexpr int too_many_rooms = 260;
const std::string split_manifest = "version: 1\noptions: {split: auto}\n";

struct Town : Example {
    Town() {
        write("data/wall.png", png(16));
        write("difbuild.yaml", split_manifest);
        grow_to(too_many_rooms);
    }
    void grow_to(int rooms) const { write("data/town.map", row_of_rooms(rooms)); }
    // Unlike `build`, this allows the note on splitting.
    Run build_town(Words arguments = {}) const {
        Run result = difbuild_json(*this, std::move(arguments));
        CAPTURE(result.out);
        CHECK(result.status == 0);
        for (const Event& event : result.events("diagnostic")) CHECK(event["severity"] == "note");
        return result;
    }
    Run map2dif(const std::string& split = "auto") const {
        return run({path(), {program_path("map2dif"), "--split", split, "data/town.map"}});
    }
    Words difs() const {
        Words names = files("data");
        std::erase_if(names, [](const std::string& name) { return !name.ends_with(".dif"); });
        return names;
    }
};

const Words both{"town-2.dif", "town.dif"};

TEST_CASE_FIXTURE(Town, "split: parts come and go with the map's size and with the option") {
    check_fails(difbuild(*this, {"--split", "never"}), "split: auto");
    CHECK(difs().empty());

    const Run first = build_town();
    CHECK(first.outputs() == "data/town-2.dif data/town.dif");
    CHECK(first.says("split into 2, town.dif to town-2.dif"));
    CHECK(difbuild(*this, {"inspect", "data/town-2.dif"}).says("part 2 of 2"));
    CHECK(build().stages().empty());

    remove("data/town-2.dif");
    CHECK(build({"-n"}).outputs("would-write") == "data/town-2.dif");
    const Run again = build({"data/town-2.dif"});
    CHECK(again.outputs() == "data/town-2.dif");
    CHECK(again.stages().empty());

    // A failure leaves the last good set whole.
    check_fails(difbuild(*this, {"--split", "never"}), "zones");
    CHECK(difs() == both);

    grow_to(2 * too_many_rooms);
    build_town();
    CHECK(difs().size() > 2);
    check_equals_clean_build(*this);
    grow_to(too_many_rooms);
    build_town();
    CHECK(difs() == both);

    grow_to(3);
    Words option;
    SUBCASE("the map fits") {}
    SUBCASE("and the option is off") {
        option = {"--split", "never"};
    }
    CHECK(build(option).outputs("removed") == "data/town-2.dif");
    CHECK(difs() == Words{"town.dif"});
    CHECK_FALSE(dif::part_number(dif::read(read("data/town.dif"))));
}

TEST_CASE_FIXTURE(Town, "split: clean removes the parts, also once their map has gone") {
    build_town();
    build({"clean", "data/town.map"});
    CHECK(difs().empty());
    build_town();
    remove("data/town.map");
    CHECK(difbuild(*this).says("data/town-2.dif: warning: the source of this output has gone"));
    build({"clean", "--orphans"});
    CHECK(difs().empty());
}

TEST_CASE_FIXTURE(Town, "split: the user's file of a part's name is kept, and comes back") {
    for (const std::string name : {"town-2.dif", "town-3.dif", "town-old.dif"}) write("data/" + name, name);
    CHECK(build_town().says("kept as .difbuild-replaced/data/town-2.dif"));
    SUBCASE("by clean") {
        build({"clean"});
    }
    SUBCASE("when the part is no longer needed") {
        grow_to(3);
        build();
    }
    for (const std::string name : {"town-2.dif", "town-3.dif", "town-old.dif"})
        CHECK(read("data/" + name) == name);
}

TEST_CASE_FIXTURE(Town, "split: another map keeps its output, in any case, and the town is left as it was") {
    std::string name = "town-2";
    SUBCASE("from the start") {}
    SUBCASE("in capitals") {
        name = "TOWN-2";
    }
    SUBCASE("added later") {
        build_town();
    }
    const bool was_built = has("data/town.dif");
    write("data/" + name + ".map", crate_map("wall"));
    for (int time = 0; time < 2; ++time) {
        check_fails(difbuild(*this), "made twice: from data/town.map and from data/" + name + ".map");
        CHECK(dif::read(read("data/" + name + ".dif")).levels.at(0).surfaces.size() == 6);
        CHECK(has("data/town.dif") == was_built);
    }
    grow_to(3);
    build();
    CHECK(dif::read(read("data/" + name + ".dif")).levels.at(0).surfaces.size() == 6);
}

TEST_CASE_FIXTURE(Town, "split: a bundle takes all the parts, however the map is named") {
    write("data/town-hall.map", crate_map("wall"));
    write("difbuild.yaml", split_manifest +
                               "game-stamp: data/difbuild.stamp\nbundles:\n"
                               "  first: {output: first.zip, include: [data/town.dif]}\n"
                               "  folder: {output: folder.zip, include: [data]}\n"
                               "  pattern: {output: pattern.zip, include: [data/town*.dif]}\n");
    build({"check", "data/town-hall.map"});
    build_town({"check"});
    CHECK(difs().empty());
    const auto holders = [&](const std::string& path) {
        int count = 0;
        for (const char* name : {"first.zip", "folder.zip", "pattern.zip"}) {
            const Bytes bytes = read(name);
            const zip::Archive archive(bytes);
            if (!archive.find(path)) continue;
            CHECK(archive.read(path) == read(path));
            ++count;
        }
        return count;
    };
    build_town();
    CHECK(holders("data/town-2.dif") == 3);
    CHECK(holders("data/town-hall.dif") == 2);
    CHECK(read("data/difbuild.stamp").find("\tdata/town-2.dif\n") != Bytes::npos);
    CHECK(build().stages().empty());

    grow_to(too_many_rooms + 2);
    build_town({"first", "folder", "pattern"});
    CHECK(holders("data/town-2.dif") == 3);
    grow_to(3);
    build();
    CHECK(holders("data/town-2.dif") == 0);
    CHECK(read("data/difbuild.stamp").find("town-2") == Bytes::npos);
}

TEST_CASE_FIXTURE(Town, "split: deps and graph show the parts, which are no inputs") {
    build_town();
    const Run deps = build({"deps", "data/town.map", "--depfile", "town.d"});
    CHECK(deps.events("dependency").back()["kind"] == "part");
    CHECK(deps.events("dependency").back()["path"] == "data/town-2.dif");
    CHECK(read("town.d").find("town-2") == Bytes::npos);
    const Run graph = difbuild(*this, {"graph"});
    CHECK(graph.says(R"("data/town.dif" -> "data/town-2.dif")"));
    CHECK_FALSE(graph.says("*"));
}

TEST_CASE_FIXTURE(Town, "split: a picture and a check take in every part") {
    // Only the last part has this texture, which TGE cannot draw.
    write("data/odd.png", png(24));
    write("data/town.map",
          row_of_rooms(too_many_rooms) + entity_text("detail", {},
                                                     box_text({256.0 * too_many_rooms, 0, 0},
                                                              {256.0 * too_many_rooms + 64, 64, 64}, "odd")));
    CHECK(difbuild(*this, {"check"}).says("data/odd.png is 24x24"));
    build_town({"preview", "data/town.map", "-o", "town.glb"});
    CHECK(read("data/town.dif").find("odd") == Bytes::npos);
    CHECK(read("town.glb").find("\"odd\"") != Bytes::npos);
}

TEST_CASE_FIXTURE(Town, "split: watch puts back a part, and removes one that is no longer needed") {
    Process watcher(difbuild_in(*this, {"watch", "--json"}));
    watcher.wait_for(R"("event":"done")");
    const Bytes part = read("data/town-2.dif");
    remove("data/town-2.dif");
    watcher.wait_for(R"("path":"data/town-2.dif","status":"written")");
    CHECK(read("data/town-2.dif") == part);
    grow_to(3);
    watcher.wait_for(R"("path":"data/town-2.dif","status":"removed")");
    CHECK(difs() == Words{"town.dif"});
}

TEST_CASE_FIXTURE(Town, "split: map2dif replaces and removes its own parts, and no other file") {
    check_fails(map2dif("never"), "--split auto");
    write("data/town-2.dif", "mine");
    check_fails(map2dif(), "would replace this file");
    CHECK(difs() == Words{"town-2.dif"});
    CHECK(read("data/town-2.dif") == "mine");
    remove("data/town-2.dif");
    write("data/town-2_1.map", crate_map("wall"));
    check_fails(map2dif(), "made twice");
    remove("data/town-2_1.map");

    write("data/town-3.dif", "mine");
    REQUIRE(map2dif().status == 0);
    REQUIRE(map2dif().status == 0);
    CHECK(build_town().outputs("unchanged") == "data/town-2.dif data/town.dif");
    grow_to(3);
    CHECK(map2dif().says("removed data/town-2.dif"));
    CHECK(difs() == Words{"town-3.dif", "town.dif"});
}

}  // namespace
}  // namespace difbuild::test
