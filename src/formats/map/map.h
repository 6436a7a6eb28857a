// A brush .map file in memory. Valve 220, Quake 1, Quake 2/3 and brush-primitive faces are told apart face by
// face, and all come out with explicit texture axes.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.h"
#include "geometry/vec.h"

namespace difbuild::map {

using geometry::Vec3;

// These limits are far above any real map. Reading ends as soon as one of them is passed.
constexpr std::size_t max_entities = 100'000;
constexpr std::size_t max_brushes = 100'000;
constexpr std::size_t max_faces = 1'000'000;
constexpr std::size_t max_properties = 1'000'000;
constexpr std::size_t max_properties_per_entity = 1'000;

// Passing one of these is an error too, but reading goes on after that brush or property.
constexpr std::size_t max_faces_per_brush = 255;
constexpr std::size_t max_texture_name = 1'024;
constexpr std::size_t max_property_size = 16'384;  // Of a key, and of a value.

// One texture coordinate: dot(point, direction) / scale + shift.
struct Axis {
    Vec3 direction;
    double shift = 0;
    double scale = 1;
};

struct Face {
    std::array<Vec3, 3> points;  // Clockwise seen from outside; never in a line.
    std::string texture;         // Empty if the file names none.
    Axis u;
    Axis v;
    bool in_repeats = false;      // Brush primitives count whole textures; the other dialects count pixels.
    bool had_zero_scale = false;  // The file has a scale of 0, which is read as 1, as editors show it.
    int line = 0;
};

// Projects the texture along the world axis that is nearest the face's normal, as editors do for a new face.
void set_default_axes(Face& face);

struct Property {
    std::string key;
    std::string value;  // With its quotes unescaped, and a line feed for each line break.
    int line = 0;
};

struct Brush {
    std::vector<Face> faces;
    int line = 0;
    int number = 0;  // Its place in its entity, from 0, as editors count.
    // A brush that has these is a mesh: each face is just that polygon, which runs clockwise seen from its
    // front and may be concave or warped. The faces need not enclose anything.
    std::vector<std::vector<Vec3>> rings;
    bool two_sided = false;  // A mesh's faces are drawn from behind too.
    // For a mesh of triangles that is shaded as a curve: the normals at each one's corners. One that the file
    // does not give is zero.
    std::vector<std::array<Vec3, 3>> normals;
    // The lighting keys of the entity that it was drawn in, if a prefab has brought it into another.
    std::shared_ptr<const std::vector<Property>> group;
};

struct Entity {
    std::vector<Property> properties;  // In file order, repeats included.
    std::vector<Brush> brushes;
    int line = 0;

    // The last property with that key, ignoring case. An empty value counts as absent.
    const Property* find(std::string_view key) const;
    std::string_view value(std::string_view key) const;
};

// A texture that its source file holds, as a PNG or a JPEG.
struct Image {
    std::string texture;
    std::string bytes;
};

struct Map {
    std::vector<Entity> entities;
    std::vector<Image> images;
};

// Reports each mistake and reads on. A brush with a mistake is left out, and so is a face without a plane.
Map read(std::string_view text, Diagnostics& diagnostics);
// Writes the map in the Valve 220 dialect. Throws Error on what that cannot hold: a brush-primitive face, or
// a line break in a key or a texture's name.
std::string write(const Map& map);

// A word of the file in single quotes, shortened and without control characters, for a message.
std::string describe(std::string_view word);
// Whether the word is a number such as "10,5".
bool has_decimal_comma(std::string_view word);

}  // namespace difbuild::map
