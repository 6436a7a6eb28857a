// Turns the map's brushes, which are lists of planes, into solids with corners and faces.
#pragma once

#include <unordered_map>

#include "base/data/recall.h"
#include "compile/source.h"
#include "formats/map/map.h"
#include "geometry/polyhedron.h"

namespace difbuild::compile {

// A brush, with what its entity says about it.
struct Draft {
    const map::Brush* brush = nullptr;
    std::uint32_t entity = 0;
    Role role = Role::structural;
    Shading::OfBrush shading;
    Colour glow;
    std::uint32_t treatment = 0;  // See FaceSteering.
};

// The solids, with the brush and the face of the map that each came from.
struct Shaped {
    Solids solids;
    Table<BrushId, const Draft*> drafts;
    Table<SideId, const map::Face*> faces;
    std::vector<BentSide> bent;
};

// A brush that encloses no space is reported and left out. `extrude` sweeps every brush but the portals by a
// player's size. Meshes come last, and `geometry_scale` decides how thick their slabs are.
Shaped shape(std::span<const Draft> drafts, bool extrude, Diagnostics& diagnostics,
             double geometry_scale = 32, Recall<geometry::Polyhedron>* known = nullptr);

// Gives each of a map's textures a number, which the world, the doors and the force fields share.
class TextureList {
public:
    TextureId add(const map::Face& face);

    std::vector<std::string> names;
    std::vector<Places::Place> first_uses;

private:
    std::unordered_map<std::string, TextureId> ids_;  // By each spelling met, and by the name in lower case.
    std::optional<std::pair<std::string, TextureId>> last_;
};

// Adds each face's texture and shading to the solids. The model has no lights yet, except what belongs
// to its brushes and faces.
Model model_of(Shaped&& shaped, TextureList& textures);

}  // namespace difbuild::compile
