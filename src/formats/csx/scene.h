// A scene as its file has it: in world units, and each brush in a frame of its own.
#pragma once

#include <optional>

#include "formats/map/placement.h"

namespace difbuild::csx {

using geometry::Plane;
using geometry::Vec3;

struct Texgens {
    map::Axis u;  // Before the rotation, and in pixels for each unit of brushScale.
    map::Axis v;
    double degrees = 0;
};

struct Face {
    std::vector<std::uint32_t> corners;  // Clockwise from outside; each is one of the brush's vertices.
    std::optional<Plane> plane;          // These two are none where Constructor wrote a NaN.
    std::optional<Texgens> texgens;
    std::string material;
    double width = 0;  // The size of the texture as the scene has it; 0 if it has none.
    double height = 0;
    int line = 0;
};

struct Brush {
    int id = 0;
    int owner = 0;
    int type = 0;
    map::Placement transform;
    std::vector<Vec3> vertices;
    std::vector<Face> faces;
    int line = 0;
};

struct Entity {
    int id = 0;
    std::string class_name;
    std::optional<Vec3> origin;  // None for an entity that is meant to own brushes.
    std::vector<map::Property> properties;
    int line = 0;
};

struct Level {
    double min_pixels = 0;
    double brush_scale = 32;
    std::optional<double> light_scale;
    std::string ambient;
    std::string alarm_ambient;
    std::vector<Entity> entities;
    std::vector<Brush> brushes;
    int line = 0;
};

// Reports and throws as csx::read does.
std::vector<Level> read_scene(std::string_view text, Diagnostics& diagnostics);

}  // namespace difbuild::csx
