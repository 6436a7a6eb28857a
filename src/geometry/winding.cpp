#include "geometry/winding.h"

namespace difbuild::geometry {
namespace {

// Always from the end in front, so that the two polygons of an edge get the very same point.
inline Vec3 crossing(const Vec3& front, double front_distance, const Vec3& back, double back_distance,
                     const Plane& plane) {
    const Vec3 point = front + (back - front) * (front_distance / (front_distance - back_distance));
    const auto exact = [&](double along, double otherwise) {
        return std::abs(along) == 1 ? -plane.d * along : otherwise;
    };
    return {exact(plane.normal.x, point.x), exact(plane.normal.y, point.y), exact(plane.normal.z, point.z)};
}

template <class Front, class Back>
void deal_corners(Ring ring, const Plane plane, double tolerance, Front to_front, Back to_back) {
    const Vec3* from = &ring.back();
    double from_distance = plane.distance(*from);
    for (const Vec3& to : ring) {
        const double distance = plane.distance(to);
        const bool enters = from_distance > tolerance && distance < -tolerance;
        if (enters || (from_distance < -tolerance && distance > tolerance)) {
            const Vec3 point = enters ? crossing(*from, from_distance, to, distance, plane)
                                      : crossing(to, distance, *from, from_distance, plane);
            to_front(point);
            to_back(point);
        }
        if (distance >= -tolerance) to_front(to);
        if (distance <= tolerance) to_back(to);
        from = &to;
        from_distance = distance;
    }
}

// The axis is a template argument so that the points stay in registers.
template <int Axis>
void add_corners_on(const Plane& plane, const Box& box, Winding& winding) {
    constexpr int s = (Axis + 1) % 3, t = (Axis + 2) % 3;
    const auto add = [&](const Vec3& from_s, const Vec3& from_t) {
        Vec3 point;
        point[s] = from_s[s];
        point[t] = from_t[t];
        winding.push_back(plane.project(point, Axis));
    };
    const bool faces_up = plane.normal[Axis] >= 0;
    const Vec3 &one = faces_up ? box.min : box.max, &other = faces_up ? box.max : box.min;
    add(box.min, box.min);
    add(one, other);
    add(box.max, box.max);
    add(other, one);
}

}  // namespace

Winding Winding::on(const Plane& plane, const Box& box) {
    Winding winding;
    const int axis = major_axis(plane.normal);
    (axis == 0 ? add_corners_on<0> : axis == 1 ? add_corners_on<1> : add_corners_on<2>)(plane, box, winding);
    return winding;
}

bool Winding::clip(const Plane& plane, double tolerance) {
    const Lies lies = classify(*this, plane, tolerance);
    if (lies == Lies::front) clear();
    if (lies == Lies::across) {
        const Winding whole = *this;
        clear();
        deal_corners(
            whole, plane, tolerance, [](const Vec3&) {}, [&](const Vec3& point) { push_back(point); });
    }
    return !empty();
}

bool Winding::clip(const Box& box, double tolerance) {
    const Box own = Box::around(*this);
    for (int axis = 0; axis < 3; ++axis) {
        if (own.max[axis] > box.max[axis]) clip(Plane::through(box.max, unit_axis(axis)), tolerance);
        if (own.min[axis] < box.min[axis]) clip(Plane::through(box.min, -unit_axis(axis)), tolerance);
    }
    return !empty();
}

void split(Ring ring, const Plane& plane, double tolerance, Winding& front, Winding& back) {
    front.clear();
    back.clear();
    deal_corners(
        ring, plane, tolerance, [&](const Vec3& point) { front.push_back(point); },
        [&](const Vec3& point) { back.push_back(point); });
}

Vec3 area_vector(Ring ring) {
    Vec3 sum;
    for (std::size_t i = 2; i < ring.size(); ++i) sum += cross(ring[i] - ring[0], ring[i - 1] - ring[0]);
    return sum * 0.5;
}

Vec3 centre(Ring ring) {
    Vec3 sum;
    for (const Vec3& point : ring) sum += point;
    return sum / static_cast<double>(ring.size());
}

double width(Ring ring) {
    const double extent = length(Box::around(ring).size());
    return extent > 0 ? area(ring) / extent : 0;
}

Plane edge_plane(Ring ring, std::size_t i, const Vec3& normal) {
    const Vec3 outward = cross(normal, ring[(i + 1) % ring.size()] - ring[i]);
    const double size = length(outward);
    return Plane::through(ring[i], size > 0 ? outward / size : outward);
}

Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& point) {
    const Vec3 along = b - a;
    const double size = length_squared(along);
    return size > 0 ? a + along * std::clamp(dot(point - a, along) / size, 0.0, 1.0) : a;
}

Vec3 nearest_point(Ring ring, const Plane& plane, const Vec3& point) {
    Vec3 best = point - plane.normal * plane.distance(point);
    double least = Box::far;
    const Vec3* from = &ring.back();
    for (const Vec3& to : ring) {
        if (dot(cross(plane.normal, to - *from), point - to) > 0) {
            const Vec3 candidate = nearest_on_segment(*from, to, point);
            const double distance = length_squared(candidate - point);
            if (distance < least) {
                least = distance;
                best = candidate;
            }
        }
        from = &to;
    }
    return best;
}

}  // namespace difbuild::geometry
