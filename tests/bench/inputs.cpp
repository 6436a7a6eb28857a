#include "inputs.h"

#include <fmt/core.h>

#include <cmath>

#include "base/data/random.h"
#include "base/text/json.h"
#include "base/text/text.h"
#include "support/files.h"
#include "support/maps.h"
#include "support/samples.h"
#include "support/scenery.h"

namespace difbuild::bench {
namespace {

using namespace test;

// Two slopes on a box's floor, with the ridge along y.
std::string roof_text(const Point& min, const Point& max) {
    const auto [x0, y0, z0] = min;
    const auto [x1, y1, z1] = max;
    const double ridge = (x0 + x1) / 2;
    return "{\n" + face_text({x0, y1, z0}, {x0, y0, z0}, {x1, y0, z0}, "roof") +
           face_text({x1, y0, z0}, {x0, y0, z0}, {x0, y0, z1}, "wall") +
           face_text({x0, y1, z1}, {x0, y1, z0}, {x1, y1, z0}, "wall") +
           face_text({ridge, y0, z1}, {x0, y0, z0}, {x0, y1, z0}, "roof") +
           face_text({x1, y1, z0}, {x1, y0, z0}, {ridge, y0, z1}, "roof") + "}\n";
}

std::string house_text(const Point& min, const Point& max, double bench = 0) {
    const auto [x0, y0, z0] = min;
    const auto [x1, y1, z1] = max;
    const double door = (x0 + x1) / 2;
    std::string text =
        room_text(min, max, true) + roof_text({x0 - 32, y0 - 32, z1 + 16}, {x1 + 32, y1 + 32, z1 + 112});
    text += box_text({x0 + 16, y1 - 48, z1 + 16}, {x0 + 48, y1 - 16, z1 + 128}, "stone");      // Chimney.
    text += box_text({x0, y1 - 64, z0}, {x0 + 48, y1, z0 + 64}, "stone");                      // Hearth.
    text += box_text({door - 48, y0 - 48, z0 - 16}, {door + 48, y0 - 16, z0 - 8}, "stone");    // Step.
    text += box_text({door - 56, y0 - 56, z0 + 104}, {door + 56, y0 - 16, z0 + 112}, "roof");  // Porch.
    text += box_text({x0, (y0 + y1) / 2 - 8, z1 - 16}, {x1, (y0 + y1) / 2 + 8, z1}, "wood");   // Beam.
    text += box_text({x1 - 24, y0 + 16 + bench, z0}, {x1, y0 + 80 + bench, z0 + 16}, "wood");  // Bench.
    text += box_text({x1 - 96, y1 - 80, z0 + 28}, {x1 - 24, y1 - 24, z0 + 32}, "wood");        // Table.
    for (const double x : {x1 - 92, x1 - 32}) {
        for (const double y : {y1 - 76, y1 - 32})
            text += box_text({x, y, z0}, {x + 4, y + 4, z0 + 28}, "wood");
    }
    return text;
}

void write_texture(const std::string& path, std::uint32_t side) {
    write_file_atomically(path, image::write_png(flat_image(side, side, {160, 140, 120})));
}

// For the shell, in a file of Ninja's.
std::string ninja_word(const std::string& word) {
    std::string text = "'";
    for (const char c : word) text += c == '\'' ? "'\\''" : c == '$' ? "$$" : std::string(1, c);
    return text + "'";
}

}  // namespace

Town::Town(int houses) {
    constexpr int plot = 448;
    const int across = static_cast<int>(std::ceil(std::sqrt(houses)));
    Random random(1);
    const auto upto = [&](int most) { return 8.0 * static_cast<double>(random.below(most / 8 + 1)); };
    for (int house = 0; house < houses; ++house) {
        const int west = house % across * plot;
        const int south = house / across * plot;
        const Point min{west + upto(48), south + upto(48), upto(32)};
        const Point max{min[0] + 192 + upto(96), min[1] + 192 + upto(96), min[2] + 128 + upto(48)};
        houses_.push_back({min, max, {{(min[0] + max[0]) / 2, min[1] + 64, min[2] + 88}}});
    }
}

void Town::edit(Edit edit, std::size_t house) {
    House& chosen = houses_.at(house);
    const Point last = chosen.lights.back();
    switch (edit) {
        case Edit::light_moved: chosen.lights.front()[0] += 8; break;
        case Edit::light_added: chosen.lights.push_back({last[0] - 24, last[1] + 40, last[2]}); break;
        case Edit::brush_moved: chosen.bench += 8; break;
        case Edit::brush_added: ++chosen.crates; break;
    }
}

std::string Town::text() const {
    std::string brushes;
    std::string lights;
    for (const House& house : houses_) {
        brushes += house_text(house.min, house.max, house.bench);
        const auto [x, y, z] = house.min;
        for (int i = 0; i < house.crates; ++i)
            brushes += box_text({x + 16, y + 16, z + 24 * i}, {x + 40, y + 40, z + 24 * (i + 1)}, "wood");
        for (const Point& at : house.lights) {
            lights +=
                entity_text("light_omni", {"origin", fmt::format("{} {} {}", at[0], at[1], at[2]), "color",
                                           "255 220 170", "falloff1", "32", "falloff2", "320"});
        }
    }
    return entity_text("worldspawn", {}, brushes) + lights;
}

void write_town(const std::string& folder, int houses) {
    write_file_atomically(folder + "/town.map", Town(houses).text());
    for (const char* name : {"wall", "roof", "stone", "wood"})
        write_texture(fmt::format("{}/{}.png", folder, name), 128);
}

std::string estate_map(int number) {
    return fmt::format("data/street{:02}/house{:04}.map", number / 100, number);
}

void write_estate(const std::string& folder, const std::string& map2dif) {
    constexpr int textures = 1000;
    for (int i = 0; i < textures; ++i)
        write_texture(fmt::format("{}/data/paint{:03}.png", folder, i), 16U << i % 3);
    Random random(2);
    std::string ninja = fmt::format("rule map2dif\n  command = {} $in\n", ninja_word(map2dif));
    for (int number = 0; number < 5000; ++number) {
        const std::string map = estate_map(number);
        ninja += fmt::format("build {}.dif: map2dif {} |", map.substr(0, map.rfind('.')), map);
        std::string brushes;
        for (int step = 0; step < 10; ++step) {
            const std::string texture =
                fmt::format("paint{:03}", step * (textures / 10) + random.below(textures / 10));
            const double height = 16.0 * step + 8 + static_cast<double>(random.below(8));
            brushes += box_text({32.0 * step, 0, 0}, {32.0 * step + 32, 64, height}, texture);
            ninja += fmt::format(" data/{}.png", texture);
        }
        ninja += '\n';
        write_file_atomically(fmt::format("{}/{}", folder, map), entity_text("worldspawn", {}, brushes));
    }
    write_file_atomically(folder + "/build.ninja", ninja);
}

void write_missions(const std::string& folder) {
    constexpr int interiors = 200, shapes = 50, textures = 100;
    const std::string data = folder + "/mod/data";
    const auto paint = [](int number) { return fmt::format("paint{}", number % textures); };
    for (int i = 0; i < textures; ++i) write_texture(fmt::format("{}/{}.png", data, paint(i)), 16);
    for (int i = 0; i < interiors; ++i) {
        std::string brushes;
        for (int k = 0; k < 5; ++k)
            brushes += box_text({64.0 * k, 0, 0}, {64.0 * k + 32, 32, 8.0 + i}, paint(i + 7 * k));
        write_file_atomically(fmt::format("{}/interiors/course{}a.map", data, i),
                              entity_text("worldspawn", {}, brushes));
    }
    for (int i = 0; i < shapes; ++i)
        write_file_atomically(fmt::format("{}/shapes/tree{}.dts", data, i),
                              shape_with({paint(i), paint(i + 50)}));
    write_file_atomically(data + "/skies/day.dml", "paint1\npaint2\npaint3\npaint4\npaint5\npaint6\n");

    for (int i = 0; i < 1000; ++i) {
        std::string text = "new SimGroup(MissionGroup) {\n";
        const auto add = [&](std::string_view class_name, std::string_view key, const std::string& value) {
            text += fmt::format(
                "   new {}() {{\n      position = \"{} 12.5 -3.25\";\n      rotation = \"1 0 0 0\";\n"
                "      scale = \"1 1 1\";\n      {} = \"{}\";\n   }};\n",
                class_name, text.size(), key, value);
        };
        add("Sky", "materialList", "~/data/skies/day.dml");
        for (int k = 0; k < 10; ++k) {
            add("InteriorInstance", "interiorFile",
                fmt::format("~/data/interiors/course{}{}.dif", (i + 17 * k) % interiors,
                            k == 0 && i % 10 == 0 ? "" : "a"));
        }
        for (int k = 0; k < 5; ++k)
            add("TSStatic", "shapeName", fmt::format("~/data/shapes/tree{}.dts", (i + 3 * k) % shapes));
        for (int k = 0; k < 84; ++k) add("Item", "dataBlock", "GemItem");
        write_file_atomically(fmt::format("{0}/missions/level{1}/level{1}.mis", data, i), text + "};\n");
    }
}

void write_area(const std::string& folder, const std::string& set) {
    std::string layout = fmt::format("version: 1\nset: {}\nsize: [32, 32]\nstrokes:\n", json_string(set));
    for (int y = 3; y < 32; y += 5) {
        for (int x = 3; x < 32; x += 5) layout += fmt::format("  - {{raise: 1, at: [{}, {}]}}\n", x, y);
    }
    write_file_atomically(folder + "/area.yaml", layout);

    const std::string prefab = entity_text("worldspawn", {}, house_text({-96, -96, 0}, {96, 96, 128}));
    const Bytes text = read_file(set);
    for (const std::string_view line : split(text, "\r\n")) {
        if (line.starts_with("Model="))
            write_file_atomically(fmt::format("{}/prefabs/{}.map", folder, line.substr(6)), prefab);
    }
}

}  // namespace difbuild::bench
