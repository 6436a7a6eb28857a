#include "compile/marble/course.h"

#include "formats/dif/queries.h"
#include "geometry/winding.h"

namespace difbuild::compile::marble {
namespace {

// As OpenMBU leaves round an interior, in world units. The headroom is enough for a super jump.
constexpr double margin = 3;
constexpr double headroom = 17;
// The file's points are floats, and a point on the seam of two brushes must be in one of them.
constexpr double seam = 1e-3;

Vec3 widen(const dif::Vec& point) {
    return {point[0], point[1], point[2]};
}

Box with_room(Box box) {
    box = box.grown(margin);
    box.max.z += headroom - margin;
    return box;
}

}  // namespace

Course::Course(std::span<const dif::File> parts)
    : parts_(parts), hulls_(hulls_of(parts)), tree_(boxes_of(hulls_)) {}

std::vector<Course::Hull> Course::hulls_of(std::span<const dif::File> parts) {
    std::vector<Hull> hulls;
    const auto add = [&](const dif::Interior& interior) {
        for (const dif::Hull& hull : interior.collision.hulls) hulls.push_back({&interior, &hull});
    };
    for (const dif::File& part : parts) {
        if (!part.levels.empty()) add(part.levels.front());
        std::ranges::for_each(part.sub_objects, add);
    }
    return hulls;
}

std::vector<Box> Course::boxes_of(const std::vector<Hull>& hulls) {
    std::vector<Box> boxes;
    boxes.reserve(hulls.size());
    for (const Hull& hull : hulls)
        boxes.push_back(Box{widen(hull.hull->min), widen(hull.hull->max)}.grown(seam));
    return boxes;
}

bool Course::meets(const Vec3& top, double bottom) const {
    return tree_.any(Box{{top.x, top.y, bottom}, top}, [&](std::uint32_t index) {
        const auto [interior, hull] = hulls_[index];
        double low = bottom, high = top.z;
        for (const auto& face : dif::faces_of(interior->collision, *hull, interior->points)) {
            geometry::Winding ring;
            for (const dif::Vec& point : face) ring.push_back(widen(point));
            if (ring.size() < 3 || area(ring) == 0) continue;
            // The line is behind this face where normal.z * z <= room.
            const Vec3 normal = normalized(area_vector(ring));
            const double room = seam + dot(normal, ring[0] - Vec3{top.x, top.y, 0});
            if (normal.z > 0) high = std::min(high, room / normal.z);
            if (normal.z < 0) low = std::max(low, room / normal.z);
            if (normal.z == 0 && room < 0) return false;
        }
        return low <= high;
    });
}

Box Course::bounds_for(const Level& level) const {
    Box box;
    const auto add = [&](const dif::Interior& interior, const Vec3& offset) {
        box.add(Box{widen(interior.bounds.min) + offset, widen(interior.bounds.max) + offset});
    };
    for (const dif::File& part : parts_) {
        if (!part.levels.empty()) add(part.levels.front(), {});
    }
    for (std::size_t i = 0; i < std::min(level.platforms.size(), platform_count()); ++i) {
        const std::vector<Waypoint>& path = level.platforms[i].path;
        for (const Waypoint& stop : path)
            add(parts_.front().sub_objects[i], stop.position - path.front().position);
    }
    Box bounds = box.empty() ? box : with_room(box);
    for (const Object& object : level.objects) {
        const Vec3& at = object.pose.position;
        if (object.game_class != "Trigger" && !bounds.grown(-1).contains(at)) bounds.add(with_room({at, at}));
    }
    return bounds;
}

}  // namespace difbuild::compile::marble
