// A small game folder whose every feature can be edited: a room, a door and some entities, in two levels.
#pragma once

#include <fmt/core.h>

#include "support/maps.h"
#include "support/program.h"
#include "support/samples.h"

namespace difbuild::test {

inline std::string box_brush(std::array<int, 3> low, std::array<int, 3> high, const std::string& texture,
                             int shift = 0) {
    const std::array<std::array<int, 3>, 2> ends{low, high};
    // For each face, three corners as digits of x, y and z, and its texture axes.
    const std::array<std::pair<const char*, int>, 6> faces{{{"011111101", 0},
                                                            {"000100110", 0},
                                                            {"011001000", 1},
                                                            {"110100101", 1},
                                                            {"111011010", 2},
                                                            {"100000001", 2}}};
    std::string text = "{\n";
    for (const auto& [corners, axes] : faces) {
        for (const char* at = corners; *at != '\0'; at += 3) {
            text += fmt::format("( {} {} {} ) ", ends[at[0] - '0'][0], ends[at[1] - '0'][1],
                                ends[at[2] - '0'][2]);
        }
        text += fmt::format("{} [ {} {} ] [ {} 0 ] 0 1 1\n", texture, axes == 1 ? "0 1 0" : "1 0 0", shift,
                            axes == 0 ? "0 -1 0" : "0 0 -1");
    }
    return text + "}\n";
}

struct Hut {
    int level = 0;
    std::string heading;
    std::string pillar_texture = "wall";
    int pillar_shift = 0;
    int pillar_x = 32;
    int min_pixels = 250;
    int lumel = 32;
    int ambient = 40;
    int portal_light = 0;
    int lamp = 200;
    int step_height = 8;
    int door_width = 16;
    int node_height = 64;
    int trigger_height = 32;
    int gem_x = 0;

    std::string text() const {
        const auto n = [](int value) { return std::to_string(value); };
        const std::string room =
            box_brush({-144, -144, -16}, {144, 144, 0}, "floor") +
            box_brush({-144, -144, 128}, {144, 144, 144}, "wall") +
            box_brush({-144, -144, 0}, {-128, 144, 128}, "wall") +
            box_brush({-128, -144, 0}, {128, -128, 128}, "wall") +
            box_brush({-128, 128, 0}, {128, 144, 128}, "wall") +
            box_brush({128, -144, 0}, {144, -32, 128}, "wall") +
            box_brush({128, 32, 0}, {144, 144, 128}, "wall") +
            box_brush({pillar_x, 64, 0}, {pillar_x + 16, 80, 128}, pillar_texture, pillar_shift);
        return heading +
               entity_text("worldspawn",
                           {"mapversion", "220", "wad", "old.wad", "detail_number", n(level), "min_pixels",
                            n(min_pixels / (level + 1)), "light_geometry_scale", n(lumel), "ambient_color",
                            fmt::format("{0} {0} {0}", ambient)},
                           room) +
               entity_text("portal", {"ambient_light", n(portal_light)},
                           box_brush({134, -32, 0}, {138, 32, 128}, "NULL")) +
               entity_text("light_omni", {"origin", "0 0 96", "color", n(lamp) + " 128 64", "falloff1", "32",
                                          "falloff2", "200"}) +
               entity_text("collision", {}, box_brush({-64, -64, 0}, {-32, -32, step_height}, "NULL")) +
               entity_text("door_elevator", {"name", "lift"},
                           box_brush({-96, 64, 0}, {-96 + door_width, 96, 8}, "floor")) +
               entity_text("path_node", {"origin", "0 0 16", "next_time", "2000"}) +
               entity_text("path_node", {"origin", "0 0 " + n(node_height), "next_time", "2000"}) +
               entity_text("trigger", {"name", "call"},
                           box_brush({64, -96, 0}, {96, -64, trigger_height}, "TRIGGER")) +
               entity_text("Gem",
                           {"game_class", "Item", "datablock", "GemItem", "origin", n(gem_x) + " 0 8"});
    }
};

// A map of one box.
inline std::string crate_map(const std::string& texture, int size = 32) {
    return entity_text("worldspawn", {"mapversion", "220"},
                       box_brush({0, 0, 0}, {size, size, size}, texture));
}

// data/hut/hut.dif uses data/wall.png and the floor of data/old.wad; data/crate/crate.dif uses data/wood.png.
struct Game : Folder {
    Game() {
        write("data/hut/hut_0.map", Hut{}.text());
        write("data/hut/hut_1.map", Hut{.level = 1, .pillar_x = 0}.text());
        write("data/crate/crate.map", crate_map("wood"));
        write("data/wall.png", png(16));
        write("data/wood.png", png(16));
        write("data/old.wad", wad_with("floor", 16));
    }
};

inline const std::string hut_dif = "data/hut/hut.dif";
inline const std::string crate_dif = "data/crate/crate.dif";

// Adds a rule that copies NAME.slow to NAME.png, but only once the test has let it through. It keeps a build
// at a known point.
class Gate {
public:
    explicit Gate(const Folder& project);
    // The command as a YAML list, for other uses than the rule.
    std::string command(const std::string& from, const std::string& to) const;
    // Returns once the command has read its source and is waiting.
    void await_arrival() const;
    void let_through() const;
    // Whether a command is still waiting. It is let through if so.
    bool has_visitor() const;

private:
    Folder signs_;
};

// Every file outside .difbuild, with its content.
std::map<std::string, Bytes> files_in(const Folder& folder, bool with_state = false);
// Fails the test unless the .dif files are those that a copy of the sources gives.
void check_equals_clean_build(const Folder& folder, const Words& arguments = {});

}  // namespace difbuild::test
