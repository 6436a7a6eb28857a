// All that comes of the world's brushes. An edit that is not to those, such as moving a light, leaves it
// alone.
#pragma once

#include "compile/parse/brushes.h"

namespace difbuild::compile {

struct World {
    Model model;
    TextureList textures;
    Places::List places{"brush"};
    std::vector<Diagnostic> reports;
};

// What parsing keeps for the next version of the same map.
struct ParseMemo {
    Recall<World> worlds;
    Recall<geometry::Polyhedron> solids;
};

// The memo may be null.
World build_world(std::span<const Draft> drafts, bool extrude, double geometry_scale, ParseMemo* memo);

}  // namespace difbuild::compile
