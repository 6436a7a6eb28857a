// A triangle mesh as its file has it, whatever the format, and the way from there to a map's brush.
#pragma once

#include <functional>
#include <optional>

#include "base/data/bytes.h"
#include "formats/map/map.h"

namespace difbuild::mesh {

using geometry::Vec3;

// Reading ends with an Error as soon as one of these is passed.
constexpr std::size_t max_triangles = 500'000;
constexpr std::size_t max_vertices = 3 * max_triangles;
constexpr std::size_t max_materials = 4'096;

Error too_many_triangles(int line);

// In whole textures. `v` grows down the image.
struct Uv {
    double u = 0;
    double v = 0;
};

struct Material {
    std::string name;  // Empty for faces that have none.
    // Its image, if it has one: the path that the file gives, or the name of an embedded one.
    std::string image;
    Bytes embedded;  // A PNG or a JPEG.
};

struct Triangle {
    std::array<Vec3, 3> corners;  // Counter-clockwise seen from the front.
    std::optional<std::array<Uv, 3>> uvs;
    std::uint32_t material = 0;
    int line = 0;  // 0 in a format without lines.
};

struct Mesh {
    std::vector<Material> materials;  // Each is used.
    std::vector<Triangle> triangles;
    // At the corners of each triangle, up to the last that is shaded as a curve. Zero stands for its own.
    std::vector<std::array<Vec3, 3>> normals;

    // The normals may have any length. Throws Error at the limit.
    void add(const Triangle& triangle, std::array<Vec3, 3> its_normals = {});
};

// Gives the bytes of a file that the mesh names, if it is there. `kind` is "materials" or "buffer".
using Companions = std::function<std::optional<ByteView>(std::string_view kind, const std::string& name)>;

struct Placing {
    double scale = 32;  // Map units for one of the mesh's.
    bool y_up = true;
    bool two_sided = false;
};

// `textures` has a name for each material. A triangle without texture coordinates gets the projection that
// editors give a new face.
map::Brush brush_of(const Mesh& mesh, std::span<const std::string> textures, const Placing& placing);

}  // namespace difbuild::mesh
