// The text of small Constructor scenes. Positions are in world units.
#pragma once

#include "support/maps.h"

namespace difbuild::test {

struct SceneBrush {
    std::vector<Point> vertices;
    std::vector<std::vector<int>> faces;         // Clockwise from outside.
    std::vector<std::string> materials{"wall"};  // The last stands for the rest.
    std::string transform = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    std::string texgens = "1 2 4 0 4 -1 2 0 0 1 1";
    std::string tex_div = "64 64";
    int owner = 0;
    int type = 0;

    std::string text() const;
};

// Bit 0 of a vertex's number is its x, bit 1 its y and bit 2 its z. The faces run -x, +x, -y, +y, -z, +z.
SceneBrush scene_box(const Point& min, const Point& max, int owner = 0, int type = 0);
// `properties` are XML attributes. Without an origin it is an entity that owns brushes.
std::string scene_entity(int id, const std::string& class_name, const std::string& properties = "",
                         const std::string& origin = "");
// With a worldspawn of id 0.
std::string scene_level(const std::string& brushes, const std::string& entities = "", int min_pixels = 0);
std::string scene_text(const std::string& levels);

}  // namespace difbuild::test
