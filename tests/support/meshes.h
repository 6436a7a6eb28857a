// Meshes for tests and the benchmark.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::test {

using Point = std::array<double, 3>;

// OBJ text for one face with vertices of its own, counter-clockwise from its front.
std::string obj_face(const std::vector<Point>& corners);
std::string obj_box(const Point& low, const Point& high, bool inward = false);
// Winding halls of 500 triangles each, y up and no two alike. Each is an open vault with closed pillars in
// it.
std::string obj_halls(int count);

// The parts of a glTF file for a square from (0, 0, 0) to (1, 0, -1) that faces up, with the texture's top
// left corner at the origin. `more` follows the accessors, views and meshes, and must give the buffer.
Bytes square_buffer();
std::string square_gltf(const std::string& more, std::size_t image_size = 0);
Bytes glb_of(std::string json, Bytes buffer);
// That square, with this image in it.
Bytes square_glb(ByteView image, const std::string& nodes = R"([{"mesh": 0}])");

}  // namespace difbuild::test
