// What both lighting models share: which lamps reach a surface, and how their light adds up.
#pragma once

#include "base/data/hash.h"
#include "compile/light/receiver.h"
#include "geometry/box_tree.h"

namespace difbuild::compile::baking {

// One emitter of a light.
struct Lamp {
    Emitter emitter;
    // A static one has these.
    Colour colour;
    bool normal = false;
    bool alarm = false;
    // An animated one has these.
    bool animated = false;
    std::uint32_t light = 0;
    std::uint32_t state = 0;
};

// Falloff times cone. It is 1 where the lamp gives just its colour, and more only close to one that fades by
// an inverse law.
double strength(const Emitter& emitter, const Vec3& point);

// Adds a lamp that has these shares on the lumels. Lamps must come in the order of their numbers.
void add_light(const Lamp& lamp, const std::vector<double>& shares, Direct& direct);
// Raises `direct.least` to these shares of the colour.
void raise_to(const Colour& colour, const std::vector<double>& shares, Direct& direct);

// Lamps are numbered by their content, so that their light adds up alike in whatever order the map has them.
class Lamps {
public:
    Lamps() : Lamps(std::vector<Lamp>()) {}
    explicit Lamps(const std::vector<Lamp>& lamps);
    // Those of the classic lighting or of the smooth.
    static Lamps of(const Level& level, ShinesIn lighting);

    bool empty() const { return lamps_.empty(); }
    const Lamp& operator[](std::uint32_t lamp) const { return lamps_[lamp].lamp; }

    // The lamps that stand in front of the plane and may reach the box, in order. A curve may be lit from
    // behind its plane too.
    void find(const Plane& plane, const Box& box, std::vector<std::uint32_t>& found,
              bool is_bent = false) const;
    // Calls `visit(emitter)` for each lamp that may reach the box.
    template <class Visit>
    void each_near(const Box& box, Visit visit) const {
        tree_.each(box, [&](std::uint32_t lamp) { visit(lamps_[lamp].lamp.emitter); });
    }
    // Those that only one of the two has.
    Lamps differing_from(const Lamps& other) const;

private:
    struct Keyed {
        bool operator<(const Keyed& other) const;

        Lamp lamp;
        Hash key;
    };
    static std::vector<Keyed> ordered(const std::vector<Lamp>& lamps);
    std::vector<Box> reaches() const;

    std::vector<Keyed> lamps_;
    geometry::BoxTree tree_;
};

}  // namespace difbuild::compile::baking
