// One map, parsed. The parts are cut by what they feed, so that an edit changes as few as it can; none holds
// a line number. Anchors name the lists "brush", "texture", "entity", "control" and "worldspawn" of `places`.
#pragma once

#include "base/diagnostics/diagnostic.h"
#include "compile/lights.h"
#include "formats/dif/dif.h"

namespace difbuild::compile {

// Indexes TextureNames::names.
enum class TextureId : std::uint32_t {};

struct Mapping {
    Plane u;  // The distance from these is the texture coordinate, in pixels.
    Plane v;
    TextureId texture{};
    std::uint32_t in_repeats = 0;  // If set, in whole textures instead.
    friend bool operator==(const Mapping&, const Mapping&) = default;
};

struct Texturing {
    std::vector<Mapping> mappings;
    Table<SideId, std::uint32_t> of_side;
};

struct TextureNames {
    std::string wad_key;
    // As first spelled, in order of first use. Special names are among them, and "" for faces without one.
    std::vector<std::string> names;
};

// NULL, ORIGIN and TRIGGER.
bool is_invisible(std::string_view texture);
// False for those, for FORCEFIELD, and for no name at all.
bool needs_image(std::string_view texture);

// What becomes one interior block: the world, a door or a force field.
struct Model {
    Solids solids;
    Shading shading;
    Texturing texturing;
    Lights lights;
};

struct Header {
    std::int32_t detail_number = 0;
    std::uint32_t min_pixels = 250;
    double geometry_scale = 32;
};

struct Marker {
    Vec3 origin;
    std::uint32_t entity = 0;
};

struct MirrorMarker {
    Marker marker;
    double alpha = 0;
};

struct LongProperty {
    std::string key;
    std::uint32_t size = 0;  // Of its key or its value, whichever is longer.
};

// Records are in world units already. Doors are the first of Source::parts, and force fields the rest.
struct Entities {
    Header header;
    std::vector<MirrorMarker> mirrors;
    std::vector<Marker> occupants;  // Lights and other things that are meant to be seen.
    std::vector<dif::Trigger> triggers;
    std::vector<dif::PathFollower> doors;
    std::vector<dif::ForceField> force_fields;  // Without their shapes.
    std::vector<dif::AiNode> ai_nodes;
    std::vector<dif::GameEntity> game_entities;
    std::optional<std::uint32_t> first_record;  // The entity of the first of any of these records.
    std::vector<LongProperty> long_properties;  // Their anchors name the list "long-property".
};

struct Collision {
    Solids everyone;  // The brushes of `collision` entities, and clip brushes.
    Solids vehicles;
    bool replaces_hulls = false;  // There is a `collision` brush, so the world's own brushes do not collide.
};

struct Source {
    Model world;
    std::vector<Model> parts;
    Collision collision;
    Entities entities;
    TextureNames textures;
    Places places;
};

}  // namespace difbuild::compile
