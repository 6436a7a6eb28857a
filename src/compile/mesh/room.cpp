#include "compile/mesh/room.h"

#include "geometry/tolerance.h"

namespace difbuild::compile {

using geometry::Lies;
using geometry::tolerance::rounding;

Room::Room(const Box& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 way = geometry::unit_axis(axis);
        for (const Plane& plane : {Plane::through(box.max, way), Plane::through(box.min, -way)})
            add(plane, Winding::on(plane, box));
    }
}

void Room::add(const Plane& plane, Ring ring) {
    if (ring.size() >= 3) walls_.push_back({plane, append_slice(corners_, ring)});
}

double Room::reach(const Plane& plane) const {
    double most = -Box::far;
    for (const Vec3& corner : corners_) most = std::max(most, plane.distance(corner));
    return most;
}

Vec3 Room::some_point() const {
    Vec3 sum;
    double weights = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const double weight = 1 + static_cast<double>(mix(1, i) % 1021) / 1021;
        sum += corners_[i] * weight;
        weights += weight;
    }
    return sum / weights;
}

std::pair<Room, Room> Room::split(const Plane& plane) const {
    const Lies whole = classify(corners_, plane, rounding);
    if (whole == Lies::front) return {*this, {}};
    if (whole != Lies::across) return {{}, *this};

    Room front, back;
    for (Room* part : {&front, &back}) {
        part->walls_.reserve(walls_.size() + 1);
        part->corners_.reserve(corners_.size() + 12);
    }
    Winding section = Winding::on(plane, Box::around(corners_).grown(1)), ahead, behind;
    for (const Wall& wall : walls_) {
        const Ring ring = wall.corners.of(corners_);
        const Lies lies = classify(ring, plane, rounding);
        if (!section.empty()) section.clip(wall.plane, rounding);
        if (lies == Lies::front) front.add(wall.plane, ring);
        if (lies == Lies::back) back.add(wall.plane, ring);
        if (lies != Lies::across) continue;
        geometry::split(ring, plane, rounding, ahead, behind);
        front.add(wall.plane, ahead);
        back.add(wall.plane, behind);
    }
    front.add(plane.flipped(), section);
    back.add(plane, section);
    return {std::move(front), std::move(back)};
}

}  // namespace difbuild::compile
