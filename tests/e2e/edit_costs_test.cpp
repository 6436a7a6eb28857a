// Which stages each kind of edit runs. Every case also ends equal to a clean build.
#include <doctest/doctest.h>

#include "e2e/game.h"
#include "support/files.h"

namespace difbuild::test {
namespace {

struct Built : Game {
    Built() {
        const Run first = difbuild_json(*this);
        REQUIRE_MESSAGE(first.outputs() == crate_dif + " " + hut_dif, first.err);
    }

    Run rebuild() const {
        Run result = difbuild_json(*this);
        CHECK_MESSAGE(result.status == 0, result.err);
        check_equals_clean_build(*this);
        return result;
    }

    Run edit(const Hut& hut) const {
        write("data/hut/hut_0.map", hut.text());
        Run result = rebuild();
        for (const Event& stage : result.events("stage")) CHECK(stage["source"] == "data/hut/hut_0.map");
        return result;
    }
};

void check_only_hut_is_linked(const Run& result, const std::string& stages) {
    CHECK(result.stages() == stages);
    CHECK(result.outputs() == hut_dif);
    for (const Event& stage : result.events("stage")) CHECK(stage["target"] == hut_dif);
}

TEST_CASE_FIXTURE(Built, "nothing, a touch or a restored file runs no stage") {
    CHECK(difbuild_json(*this).events("stage").empty());
    run({path(), {"touch", "data/wall.png", "data/hut/hut_0.map", "data/hut", hut_dif}});
    remove("data/hut/hut_1.map");
    write("data/hut/hut_1.map", Hut{.level = 1, .pillar_x = 0}.text());
    write("data/hut/.hut_0.map.swp", "an editor's own file");
    const Run result = rebuild();
    CHECK(result.events("stage").empty());
    CHECK(result.outputs().empty());
}

TEST_CASE_FIXTURE(Built, "a comment is only parsed, and the .dif is not rewritten") {
    const Stamp before = stamp_of(*this / hut_dif);
    CHECK(edit({.heading = "// a note\n\n  "}).stages() == "parse");
    CHECK(stamp_of(*this / hut_dif) == before);
}

TEST_CASE_FIXTURE(Built, "a repainted texture is only measured") {
    write("data/wall.png", png(16, 99));
    const Run result = rebuild();
    CHECK(result.stages() == "textures");
    CHECK(result.outputs().empty());
}

TEST_CASE_FIXTURE(Built, "a texture of another size is linked into its users only") {
    SUBCASE("resized") {
        write("data/wall.png", png(32));
    }
    SUBCASE("resized, with an old date") {
        write("data/wall.png", png(32));
        run({path(), {"touch", "-d", "2001-01-01", "data/wall.png"}});
    }
    SUBCASE("a nearer one appears") {
        write("data/hut/WALL.PNG", png(32));
    }
    SUBCASE("a nearer one goes") {
        write("data/hut/wall.png", png(32));
        write("data/wall.png", png(64));
        rebuild();
        remove("data/hut/wall.png");
    }
    SUBCASE("in a wad") {
        write("data/old.wad", wad_with("floor", 32));
    }
    check_only_hut_is_linked(rebuild(), "link textures");
}

TEST_CASE_FIXTURE(Built, "a face's texture or alignment is only linked") {
    check_only_hut_is_linked(edit({.pillar_shift = 5}), "link parse");
    check_only_hut_is_linked(edit({.pillar_texture = "wood"}), "link parse textures");
}

TEST_CASE_FIXTURE(Built, "a light or the ambient colour relights that level") {
    check_only_hut_is_linked(edit({.lamp = 90}), "light link parse");
    check_only_hut_is_linked(edit({.ambient = 10}), "light link parse");
}

TEST_CASE_FIXTURE(Built, "a lighting control leaves the BSP alone, wherever it is") {
    write("difbuild.yaml", "options: {lighting: smooth}");
    const auto with = [&](const std::string& after, const std::string& key, const std::string& value) {
        std::string text =
            Hut{}.text() + entity_text("func_group", {}, box_brush({0, 0, 0}, {8, 8, 8}, "wall"));
        if (!key.empty())
            text.insert(text.find(after) + after.size(), fmt::format("\n\"{}\" \"{}\"", key, value));
        write("data/hut/hut_0.map", text);
        return difbuild_json(*this).stages();
    };
    with("", "", "");
    CHECK(with("worldspawn\"", "_sunlight", "100") == "light link parse");
    CHECK(with("light_omni\"", "delay", "2") == "light link parse");
    CHECK(with("func_group\"", "_phong_angle", "95") == "light link parse");
    CHECK(with("func_group\"", "_shadow", "-1") == "light link parse");
    CHECK(with("func_group\"", "_lmscale", "0.5") == "light link parse surfaces");
    check_equals_clean_build(*this);
}

TEST_CASE_FIXTURE(Built, "lumel size and a portal's ambient light leave the BSP alone") {
    check_only_hut_is_linked(edit({.lumel = 16}), "light link parse surfaces");
    check_only_hut_is_linked(edit({.portal_light = 1}), "light link parse surfaces");
}

TEST_CASE_FIXTURE(Built, "collision, entities, path nodes, triggers and min_pixels are only linked") {
    for (const Hut& hut : {Hut{.step_height = 12}, Hut{.gem_x = 9}, Hut{.node_height = 99},
                           Hut{.trigger_height = 40}, Hut{.min_pixels = 300}}) {
        check_only_hut_is_linked(edit(hut), "link parse");
    }
}

TEST_CASE_FIXTURE(Built, "a door runs its own stages, and not the level's") {
    const Run result = edit({.door_width = 24});
    check_only_hut_is_linked(result, "bsp light link parse surfaces");
    for (const Event& stage : result.events("stage")) {
        const bool whole = stage["stage"] == "parse" || stage["stage"] == "link";
        CHECK(stage["item"] == (whole ? "" : "doors:0"));
    }
}

TEST_CASE_FIXTURE(Built, "a brush rebuilds its level only") {
    check_only_hut_is_linked(edit({.pillar_x = 40}), "bsp light link parse surfaces");
}

TEST_CASE_FIXTURE(Built, "an added level is compiled alone, and a removed one only links") {
    write("data/hut/hut_2.map", Hut{.level = 2, .pillar_x = -16}.text());
    const Run added = rebuild();
    check_only_hut_is_linked(added, "bsp light link parse surfaces textures");
    for (const Event& stage : added.events("stage")) {
        CHECK((stage["stage"] == "link" || stage["source"] == "data/hut/hut_2.map"));
    }
    remove("data/hut/hut_1.map");
    check_only_hut_is_linked(rebuild(), "link");
    remove("data/hut/hut_0.map");
    check_only_hut_is_linked(rebuild(), "link");
}

TEST_CASE_FIXTURE(Built, "an undone edit and a lost output come from stored results") {
    SUBCASE("undone") {
        edit({.pillar_x = 40});
        write("data/hut/hut_0.map", Hut{}.text());
    }
    SUBCASE("deleted") {
        remove(hut_dif);
    }
    SUBCASE("overwritten") {
        write(hut_dif, "something else");
    }
    const Run result = rebuild();
    check_only_hut_is_linked(result, "");
    CHECK_FALSE(result.stages("cached").empty());
}

TEST_CASE_FIXTURE(Built, "an option reruns only the stages that read it, and -B all") {
    CHECK(difbuild_json(*this, {"--target", "mbg"}).stages() == "link");
    CHECK(difbuild_json(*this, {"--lighting", "smooth"}).stages() == "light link surfaces");
    CHECK(difbuild_json(*this).stages().empty());
    const Run forced = difbuild_json(*this, {"-B", crate_dif});
    CHECK(forced.stages() == "bsp light link parse surfaces textures");
    CHECK(forced.outputs("unchanged") == crate_dif);
}

TEST_CASE_FIXTURE(Built, "a moved project is up to date, and a renamed map is not compiled again") {
    const Folder moved;
    moved.copy_from(path());
    CHECK(difbuild_json(moved).events("stage").empty());
    run({moved.path(), {"mv", "data/crate/crate.map", "data/crate/box.map"}});
    const Run result = difbuild_json(moved);
    // Both search from the map's own folder.
    CHECK(result.stages() == "parse textures");
    CHECK(result.outputs() == "data/crate/box.dif");
}

TEST_CASE_FIXTURE(Built, "a placeholder image comes and goes with the need for it") {
    write("difbuild.yaml", "options: {missing-textures: placeholder}");
    write("data/crate/crate.map", crate_map("unknown"));
    write("data/crate/other.map", crate_map("unheard"));
    CHECK(rebuild().outputs() == "data/crate/WHITE.png data/crate/crate.dif data/crate/other.dif");
    CHECK(difbuild_json(*this).events("stage").empty());
    write("data/unknown.png", png(8));
    rebuild();
    CHECK(has("data/crate/WHITE.png"));
    write("data/unheard.png", png(8));
    CHECK(rebuild().outputs("removed") == "data/crate/WHITE.png");
    CHECK_FALSE(has("data/crate/WHITE.png"));
}

}  // namespace
}  // namespace difbuild::test
