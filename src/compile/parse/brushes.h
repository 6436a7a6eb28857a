// From the map's brushes to solids.
#pragma once

#include <unordered_map>

#include "compile/source.h"
#include "formats/map/map.h"

namespace difbuild::compile {

// A brush, with what its entity says about it.
struct Draft {
    const map::Brush* brush = nullptr;
    std::uint32_t entity = 0;
    Role role = Role::structural;
    Shading::OfBrush shading;
    Colour glow;
};

struct Shaped {
    Solids solids;
    Table<BrushId, const Draft*> drafts;
    Table<SideId, const map::Face*> faces;
};

// Leaves out, and reports, each brush that is no solid. `extrude` leaves portals as they are.
Shaped shape(std::span<const Draft> drafts, bool extrude, Diagnostics& diagnostics);

// Numbers a map's textures, for all of its models.
class TextureList {
public:
    TextureId add(const map::Face& face);

    std::vector<std::string> names;
    std::vector<Places::Place> first_uses;

private:
    std::unordered_map<std::string, TextureId> ids_;  // By each spelling met, and by the name in lower case.
};

// Without lights, but for the brushes' own glow.
Model model_of(Shaped&& shaped, TextureList& textures);

}  // namespace difbuild::compile
