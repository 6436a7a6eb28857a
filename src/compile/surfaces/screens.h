// A detail wall, or one that hovers, does not cut the floor. If it is thinner than two lumels, one lightmap
// would then carry light from one side of it to the other. Such a brush is a *screen*, and for smooth
// lighting the floor is cut along its middle.
#pragma once

#include "compile/solids.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

class Screens {
public:
    Screens(const Solids& solids, const Shading& shading);

    // The middle of a screen that has some of this part of a face on either side.
    std::optional<Plane> across(SideId side, Ring ring) const;

private:
    std::optional<Plane> middle_of(BrushId brush, const Plane& floor, Ring ring, double lumel) const;

    const Solids& solids_;
    const Shading& shading_;
    geometry::BoxTree tree_;
};

}  // namespace difbuild::compile
