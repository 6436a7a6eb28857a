// Links a map that is too large for one file as several, which the game places at the same spot.
//
// The map is compiled and lit whole, and only then cut, by planes along the axes. Each part gets what lies in
// its box of the surfaces, their light, the tree and the brushes. So the parts cannot disagree, and an edit
// costs no stage that it would not cost otherwise. Giving out whole brushes in place of boxes was turned
// down: one floor can be over a limit by itself, engines cannot find their zone among interiors that
// overlap, and detail levels, which each part switches by itself, have no brushes in common.
#pragma once

#include "compile/link/link.h"
#include "compile/split/region.h"

namespace difbuild::compile {

struct Parts {
    Linked first;  // With the doors, triggers and entities.
    std::vector<dif::File> others;
};

// A map within the target's limits gives just what `link` gives. So does any map, unless
// `settings.may_split`.
Parts link_in_parts(std::vector<CompiledLevel> levels, const LinkSettings& settings,
                    LinkMemo* memo = nullptr);

// The files of a map that has no errors, cut at these seams and at any more that are needed.
std::vector<dif::File> link_cut_at(std::vector<CompiledLevel> levels, Region space,
                                   const LinkSettings& settings);

}  // namespace difbuild::compile
