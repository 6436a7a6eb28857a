// Where two surfaces of one plane meet, their lightmaps overlap. Each was sampled for its own polygon, so
// they can differ there, which would show as a line. Closing the seams gives such lumels one value.
#pragma once

#include "compile/light/smooth/shine.h"

namespace difbuild::compile::baking {

class Seams {
public:
    Seams() = default;
    Seams(const Level& level, const Scenery& scenery, const Table<SurfaceId, Lit>& lit);

    // Returns what those that it has changed were before.
    std::vector<std::pair<SurfaceId, Lightmap>> close(Lightmaps& lightmaps, bool keep_originals) const;

    struct Member {
        SurfaceId surface{};
        std::uint16_t lumel = 0;
        std::uint8_t weight = 0;
        bool is_last = false;  // Of the run of those that get one value.
    };

private:
    std::vector<Member> members_;
};

}  // namespace difbuild::compile::baking
