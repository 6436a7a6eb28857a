#include "compile/light/rays/loops.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compile/light/rays/loops.cpp"
#include "base/vectors/loops.h"

HWY_BEFORE_NAMESPACE();
namespace difbuild::compile::baking::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, BoxNode::width>;
using Float = hn::Vec<Floats>;
constexpr std::uint32_t lanes = hn::MaxLanes(Floats());
constexpr std::uint32_t rays_per_packet = 16;

HWY_INLINE Float all(float value) {
    return hn::Set(Floats(), value);
}
HWY_INLINE Float load(const float& first) {
    return hn::LoadU(Floats(), &first);
}
HWY_INLINE float rounded_up(double length) {
    return static_cast<float>(length * (1 + 0x1p-22));
}

// A direction in single precision, for the boxes.
struct Heading {
    HWY_INLINE explicit Heading(const Vec3& direction) {
        const FloatPoint along = rounded(direction);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            // A ray that runs along a box is turned by a hair.
            inverse[axis] = all(1 / (along[axis] + std::copysign(1e-20F, along[axis])));
            near[axis] = axis + 3 * static_cast<int>(std::signbit(along[axis]));
        }
    }

    // A bit for each lane whose ray enters its box, and where it does. `offset(axis, face)` leads from the
    // ray's origin to that face. Each step is monotonic, rounding included, so a ray enters a box no later
    // than any box inside that.
    template <class Offset>
    HWY_INLINE unsigned enters(const Offset& offset, Float length, float& entries) const {
        const auto in = [&](int axis) HWY_ATTR { return offset(axis, near[axis]) * inverse[axis]; };
        const auto out = [&](int axis)
                             HWY_ATTR { return offset(axis, 2 * axis + 3 - near[axis]) * inverse[axis]; };
        const Float entry = hn::Max(hn::Max(in(0), in(1)), hn::Max(in(2), all(0)));
        const Float exit = hn::Min(hn::Min(out(0), out(1)), hn::Min(out(2), length));
        hn::StoreU(entry, Floats(), &entries);
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Floats(), entry <= exit, bytes.data());
        return bytes[0];
    }

    std::array<Float, 3> inverse;
    std::array<int, 3> near;  // The faces of a box that a ray comes to first.
};

// A child of a node, and the least distance at which a ray can enter its box.
struct Visit {
    const BoxNode* parent;
    int child;
    float entry;
};

// Calls `meet(visit, obstacle)` for the items that a ray from anywhere in `origins` may meet within `length`,
// about in order of distance, until it returns true. It may shorten `length`.
template <class Meet>
HWY_INLINE bool walk(const Obstacles& obstacles, const BoxNode& root, const FloatBox& origins,
                     const Heading& heading, const float& length, const Meet& meet) {
    // For each face of a box, the origin that is least far from being inside it.
    const std::array<float, 6> from{origins.max[0], origins.max[1], origins.max[2],
                                    origins.min[0], origins.min[1], origins.min[2]};
    std::array<Visit, BoxNode::most_waiting> waiting;
    Visit* top = waiting.data();
    for (const BoxNode* node = &root;;) {
        std::array<float, BoxNode::width> entries;
        unsigned entered = 0;
        for (std::uint32_t i = 0; i < BoxNode::width; i += lanes) {
            const auto offset = [&](int /*axis*/, int face)
                                    HWY_ATTR { return load(node->faces[face][i]) - all(from[face]); };
            entered |= heading.enters(offset, all(length), entries[i]) << i;
        }
        for (Visit* const bottom = top; entered != 0; entered &= entered - 1) {
            const int child = std::countr_zero(entered);
            Visit* place = top++;
            for (; place > bottom && place[-1].entry < entries[child]; --place) *place = place[-1];
            *place = {node, child, entries[child]};
        }
        for (node = nullptr; node == nullptr;) {
            if (top == waiting.data()) return false;
            const Visit& visit = *--top;
            if (visit.entry > length) continue;
            const std::uint32_t child = visit.parent->children[visit.child];
            if ((child & BoxNode::item_mark) == 0) {
                node = &obstacles.nodes[child];
            } else if (meet(visit, obstacles.items[child & ~BoxNode::item_mark])) {
                return true;
            }
        }
    }
}

// Ends the ray at the obstacle, if it meets that from `start` on, and sooner than what it has met. `slope` is
// the direction along the obstacle's normal.
HWY_INLINE bool shorten(const Obstacles& obstacles, const Obstacle& obstacle, const Vec3& direction,
                        double slope, double start, Ray& ray) {
    const double distance = -obstacle.plane.distance(ray.from) / slope;
    if (distance < start || distance > ray.length) return false;
    if (distance == ray.length && ray.met != nullptr && obstacle.rank >= ray.met->rank) return false;
    const Vec3 point = ray.from + direction * distance;
    int outside = 0;
    for (const Plane& edge : obstacle.edges.of(obstacles.edges)) outside |= int{edge.distance(point) > 0};
    if (outside != 0) return false;
    ray.length = distance;
    ray.met = &obstacle;
    return true;
}

HWY_INLINE void cast_packet(const Obstacles& obstacles, const BoxNode& root, const Vec3& direction,
                            const Heading& heading, std::span<Ray> rays) {
    std::array<std::array<float, rays_per_packet>, 3> from{};
    std::array<float, rays_per_packet> lengths;
    lengths.fill(-1);
    FloatBox origins;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const FloatPoint origin = rounded(rays[i].from);
        for (int axis = 0; axis < 3; ++axis) from[axis][i] = origin[axis];
        origins.add({origin, origin});
        lengths[i] = rounded_up(rays[i].length);
    }
    const auto longest = [&]() HWY_ATTR {
        Float most = load(lengths[0]);
        for (std::uint32_t i = lanes; i < rays_per_packet; i += lanes) most = hn::Max(most, load(lengths[i]));
        return hn::GetLane(hn::MaxOfLanes(Floats(), most));
    };
    float length = longest();
    walk(obstacles, root, origins, heading, length,
         [&](const Visit& visit, const Obstacle& obstacle) HWY_ATTR {
             std::array<float, rays_per_packet> entries;
             unsigned entered = 0;
             for (std::uint32_t i = 0; i < rays_per_packet; i += lanes) {
                 const auto offset = [&](int axis, int face) HWY_ATTR {
                     return all(visit.parent->faces[face][visit.child]) - load(from[axis][i]);
                 };
                 entered |= heading.enters(offset, load(lengths[i]), entries[i]) << i;
             }
             if (entered == 0) return false;
             const double slope = dot(obstacle.plane.normal, direction);
             for (; entered != 0 && slope != 0; entered &= entered - 1) {
                 const int i = std::countr_zero(entered);
                 // A point before the obstacle's box does not count, so the order of the visits cannot
                 // matter.
                 shorten(obstacles, obstacle, direction, slope, entries[i], rays[i]);
                 lengths[i] = rounded_up(rays[i].length);
             }
             length = longest();
             return false;
         });
}

void cast(const Obstacles& obstacles, const BoxNode& root, const Vec3& direction, std::span<Ray> rays) {
    const Heading heading(direction);
    for (std::size_t first = 0; first < rays.size(); first += rays_per_packet) {
        cast_packet(obstacles, root, direction, heading,
                    rays.subspan(first, std::min<std::size_t>(rays_per_packet, rays.size() - first)));
    }
}

bool meets_any(const Obstacles& obstacles, const BoxNode& root, const Vec3& direction, Ray ray, double start,
               bool or_front) {
    const FloatPoint origin = rounded(ray.from);
    return walk(obstacles, root, {origin, origin}, Heading(direction), rounded_up(ray.length),
                [&](const Visit& visit, const Obstacle& obstacle) HWY_ATTR {
                    const double slope = dot(obstacle.plane.normal, direction);
                    return (or_front ? slope != 0 : slope > 0) &&
                           shorten(obstacles, obstacle, direction, slope,
                                   std::max<double>(start, visit.entry), ray);
                });
}

}  // namespace
}  // namespace difbuild::compile::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace difbuild::compile::baking {

RayLoops RayLoops::of(InstructionSet set) {
    return {DIFBUILD_LOOP(set, cast), DIFBUILD_LOOP(set, meets_any)};
}

}  // namespace difbuild::compile::baking
#endif
