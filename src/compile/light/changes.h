// What differs between a level and the one that was lit before it.
//
// Surfaces and lamps are compared by their content alone, since an edit renumbers everything after it.
#pragma once

#include "compile/light/lamps.h"

namespace difbuild::compile::baking {

// What is noted of each drawn surface. The others have an empty extent.
struct Survey {
    static Survey of(const Level& level);

    Table<SurfaceId, Hash> keys;
    Table<SurfaceId, Box> extents;
};

class Changes {
public:
    // Both surveys may be one object, if the surfaces are known to be the same.
    Changes(const Survey& before, const Survey& now, const Lamps& lamps_before, const Lamps& lamps_now);

    // Renumbers what was known of each surface. A new surface gets T{}.
    template <class T>
    void carry_over(Table<SurfaceId, T>& table) const {
        if (same_surfaces_) return;
        std::vector<T> items(earlier_.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (earlier_[i] != none) items[i] = std::move(table.items[earlier_[i]]);
        }
        table.items = std::move(items);
    }

    bool same_surfaces() const { return same_surfaces_; }
    // Whether a drawn surface has come or gone in the box.
    bool has_surface_in(const Box& box) const {
        return surfaces_.any(box, [](std::uint32_t) { return true; });
    }
    // Whether a lamp has come or gone that Lamps::find would give for the surface, with any box in its
    // extent.
    bool has_lamp_for(const Level& level, SurfaceId surface) const;

    bool has_lamp_near(const Box& box) const {
        bool found = false;
        lamps_.each_near(box, [&](const Emitter& /*emitter*/) { found = true; });
        return found;
    }

    const Survey& survey;

private:
    static constexpr std::uint32_t none = ~0U;
    std::vector<Box> match(const Survey& before);

    bool same_surfaces_;
    std::vector<std::uint32_t> earlier_;
    geometry::BoxTree surfaces_;
    Lamps lamps_;
};

}  // namespace difbuild::compile::baking
