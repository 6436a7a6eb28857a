#pragma once

#include <unordered_map>

#include "base/data/hash.h"
#include "compile/light/sheets.h"

namespace difbuild::compile {

struct SheetPlan {
    image::Size size;
    std::vector<SurfaceId> surfaces;
    bool of_alarm = false;
    bool animated = false;
};

struct SheetMemo {
    // Where the lightmaps went. The caller must reset it unless the surfaces, their grids, the least side and
    // the presence of an alarm are as they were.
    struct Layout {
        Table<SurfaceId, std::uint8_t> kinds;
        std::vector<SheetPlan> plans;
        Table<SurfaceId, Placement> placements;
    };
    std::optional<Layout> layout;
    // By a hash of what is drawn on them.
    std::unordered_map<Hash, Bytes> pngs;
};

// Packs and encodes the lightmaps. `lighting` comes with its colours and its animated lights. The memo may be
// null.
Sheets in_sheets(const Surfaces& surfaces, const Lightmaps& lightmaps, dif::Lighting lighting,
                 std::uint32_t least_side, SheetMemo* memo);

}  // namespace difbuild::compile
