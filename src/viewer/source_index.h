// Where the things of one source stand, in space and in its text. It leads from a clicked face to its line,
// and from a message's line to a place that the camera can fly to.
#pragma once

#include "base/data/table.h"
#include "formats/map/map.h"
#include "geometry/winding.h"

namespace difbuild::viewer {

using geometry::Box;
using geometry::Vec3;

struct SourceLine {
    std::string file;
    int line = 0;  // 0 if the format has no lines.
};

// The lengths in it are in map units. Those that its functions take and give are in world units.
struct SourceIndex {
    struct Lines {
        std::uint32_t file = 0;  // Of `files`.
        std::int32_t first = 0;
        std::int32_t last = 0;
    };
    struct Face {
        geometry::Plane plane;
        Slice ring;                 // Of `corners`, for a mesh. A brush's face has just one point there.
        std::uint32_t texture = 0;  // Of `textures`.
        std::int32_t line = 0;      // In its brush's file.
    };
    struct Brush {
        Slice faces;
        Lines lines;
        std::int32_t number = 0;
        bool is_mesh = false;
    };
    struct Entity {
        std::string class_name;
        std::string name;
        std::optional<Vec3> origin;
        Slice brushes;
        Lines lines;  // Those of its keys.
    };

    std::vector<std::string> files;  // The source, and then its prefabs.
    std::vector<std::string> textures;
    std::vector<Vec3> corners;
    std::vector<Face> faces;
    std::vector<Brush> brushes;
    std::vector<Entity> entities;
    double geometry_scale = 32;
    std::int64_t detail_number = 0;
};

// `prefabs` tells how the lines of included files are numbered.
SourceIndex index_source(const map::Map& map, const std::string& path, const Places& prefabs);

struct SourceFace {
    SourceLine place;
    std::size_t entity = 0;
    std::optional<int> brush;  // A mesh has none.
    std::string texture;
};

// The face that a surface with this material came from. Of several in one place, the compiler takes the last.
std::optional<SourceFace> face_at(const SourceIndex& index, const Vec3& point, const Vec3& normal,
                                  std::string_view material);
// Round the entity, the brush or the face of a mesh that this line belongs to.
std::optional<Box> box_at(const SourceIndex& index, const SourceLine& place);
// The outlines of the faces of an entity's brushes.
std::vector<geometry::Winding> outlines_of(const SourceIndex& index, const SourceIndex::Entity& entity);

bool is_trigger(const SourceIndex::Entity& entity);

}  // namespace difbuild::viewer
