// The text of small maps, for tests and the benchmark.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace difbuild::test {

using Point = std::array<double, 3>;

// The points run clockwise seen from outside.
std::string face_text(const Point& a, const Point& b, const Point& c, const std::string& texture = "wall");
// The faces run -x, +x, -y, +y, -z, +z.
std::string box_text(const Point& min, const Point& max, const std::string& texture = "wall");
// `keys` alternate with their values.
std::string entity_text(const std::string& class_name, const std::vector<std::string>& keys,
                        const std::string& brushes = "");
// Six walls, 16 thick, around this space. With `doorway`, there is a hole of 64 by 96 in the middle of the -y
// wall.
std::string room_text(const Point& min, const Point& max, bool doorway, const std::string& texture = "wall");
// The brush that fills that doorway.
std::string doorway_text(const Point& min, const Point& max);
// A whole map: rooms of 128 a side along x, 256 apart, each with a portal in its doorway.
std::string row_of_rooms(int count);

}  // namespace difbuild::test
