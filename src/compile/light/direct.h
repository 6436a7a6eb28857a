// What both lighting models share: which lamps reach a surface, and how their light adds up.
#pragma once

#include <functional>

#include "compile/light/lightmap.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

struct Level {
    const Solids& solids;
    const Shading& shading;
    const Surfaces& surfaces;
    const Lights& lights;
};

// A drawn surface, ready for lighting.
struct Receiver {
    Receiver(const Level& level, SurfaceId surface);

    // For a point `lift` above the plane and beyond the polygon: the nearest point as far above it and
    // inside.
    std::optional<Vec3> edge_near(const Vec3& point, double lift) const;

    SurfaceId id;
    Plane plane;
    Winding ring;
    LumelGrid grid;
    Vec3 middle;
};

// Falloff times cone, from 0 to 1.
double strength(const Emitter& emitter, const Vec3& point);

// On the scale of Colour, without ambient light. Each is empty where no light falls.
struct Direct {
    std::vector<Colour> normal;
    std::vector<Colour> alarm;
    std::vector<IntensityMap> animated;
};

// The emitters of all lights, numbered.
class Lamps {
public:
    explicit Lamps(const Lights& lights);

    std::size_t size() const { return lamps_.size(); }
    const Emitter& emitter(std::uint32_t lamp) const { return *lamps_[lamp].emitter; }

    // Fills in the share of a lamp's light on each lumel. False if that is none at all.
    using Shine = std::function<bool(std::uint32_t lamp, std::vector<double>& shares)>;
    // Asks `shine` about the lamps that stand in front of the receiver and may reach `box`.
    Direct sum(const Receiver& receiver, const Box& box, const Shine& shine) const;

private:
    struct Lamp {
        const Emitter* emitter = nullptr;
        const StaticLight* fixed = nullptr;
        std::uint32_t light = 0;  // If it is animated.
        std::uint32_t state = 0;
    };
    static std::vector<Lamp> lamps_of(const Lights& lights);
    std::vector<Box> reaches() const;

    std::vector<Lamp> lamps_;
    geometry::BoxTree tree_;
};

// Adds ambient light and glow. `openness` scales the ambient light of each lumel, unless it is empty.
Lightmap finish(const Level& level, const Receiver& receiver, Direct&& direct,
                const std::vector<double>& openness);

Table<SurfaceId, Lightmap> bake_classic(const Level& level);
Table<SurfaceId, Lightmap> bake_smooth(const Level& level);

// Calls `body` in parallel for each drawn surface.
void each_receiver(const Level& level, const std::function<void(const Receiver&)>& body);

}  // namespace difbuild::compile
