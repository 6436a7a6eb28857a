#include "formats/csx/brushes.h"

#include <fmt/core.h>

#include "formats/csx/csx.h"
#include "formats/csx/pieces.h"
#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"

namespace difbuild::csx {
namespace {

using namespace geometry;

// In map units: a brush that is off by less than this is taken to be convex and flat. The gap that this may
// leave to a neighbour is half a crack.
constexpr double least_flaw = tolerance::crack / 2;
// What six digits lose, as a share of the largest coordinate.
constexpr double relative_rounding = 1e-5;
// A smaller scale of a texture, or determinant of a transform, is 0 in all but name.
constexpr double least_factor = 1e-9;

// Its texture and mapping, in the brush's own frame.
map::Face look_of(const Face& face, double brush_scale) {
    map::Face look{.texture = face.material, .line = face.line};
    if (!face.texgens) return look;  // Axes of no length get a warning, and the default projection.
    const auto& [u, v, degrees] = *face.texgens;
    const Vec3 across = cross(u.direction, v.direction);
    const auto turn =
        length(across) > least_factor ? map::Placement::turn(normalized(across), degrees) : map::Placement{};
    look.in_repeats = face.width >= 1 && face.height >= 1;
    const auto axis_of = [&](const map::Axis& axis, double size) {
        const bool has_scale = std::abs(axis.scale) >= least_factor;
        look.had_zero_scale = look.had_zero_scale || !has_scale;
        if (!look.in_repeats) size = 1;
        return map::Axis{turn.turned(axis.direction) * (brush_scale / map_units / size), axis.shift / size,
                         has_scale ? axis.scale : 1};
    };
    look.u = axis_of(u, face.width);
    look.v = axis_of(v, face.height);
    return look;
}

bool look_alike(const map::Face& a, const map::Face& b) {
    const auto same = [](const map::Axis& p, const map::Axis& q) {
        return p.direction == q.direction && p.shift == q.shift && p.scale == q.scale;
    };
    return a.texture == b.texture && same(a.u, b.u) && same(a.v, b.v);
}

// Gives the face three points that say where it is. Those of a plane along the axes say so exactly.
map::Face on_plane(map::Face face, const Plane& plane, const Vec3& middle) {
    constexpr double step = 16;
    const int axis = major_axis(plane.normal);
    face.points = {plane.project(middle + unit_axis((axis + 1) % 3) * step, axis),
                   plane.project(middle, axis),
                   plane.project(middle + unit_axis((axis + 2) % 3) * step, axis)};
    if (plane.normal[axis] < 0) std::swap(face.points[0], face.points[2]);
    return face;
}

bool is_convex(Ring ring, const Vec3& normal, double slack) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if ((static_cast<int>(classify(ring, edge_plane(ring, i, normal), slack)) &
             static_cast<int>(Lies::front)) != 0)
            return false;
    }
    return true;
}

// Cuts off the first corner and then its neighbours by turns, which gives the triangles of the strip that
// engines draw. A corner that would give a triangle outside the ring is passed over.
std::vector<Winding> triangles_of(Ring ring, const Vec3& normal) {
    std::vector<Vec3> left(ring.begin(), ring.end());
    const auto ear_at = [&](std::size_t i) {
        return Winding(
            std::array{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]});
    };
    const auto is_ear = [&](const Winding& ear) {
        if (dot(area_vector(ear), normal) <= 0) return false;
        const std::array edges{edge_plane(ear, 0, normal), edge_plane(ear, 1, normal),
                               edge_plane(ear, 2, normal)};
        return std::ranges::none_of(left, [&](const Vec3& point) {
            return std::find(ear.begin(), ear.end(), point) == ear.end() &&
                   std::ranges::all_of(
                       edges, [&](const Plane& edge) { return edge.distance(point) < tolerance::rounding; });
        });
    };
    std::vector<Winding> triangles;
    for (std::size_t at = 0; left.size() >= 3;) {
        // If none will do, the ring crosses itself, and any is as good as another.
        for (std::size_t tried = 0; tried < left.size() && !is_ear(ear_at(at)); ++tried)
            at = (at + 1) % left.size();
        triangles.push_back(ear_at(at));
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(at));
        at = (at + left.size() - (triangles.size() % 2 == 0 ? 1 : 0)) % left.size();
    }
    return triangles;
}

// A brush's faces in map units, in its own frame.
class Outline {
public:
    Outline(const Brush& brush, double brush_scale) {
        for (const Vec3& vertex : brush.vertices) {
            for (int axis = 0; axis < 3; ++axis)
                rounding_ = std::max(rounding_, std::abs(vertex[axis]) * map_units * relative_rounding);
        }
        for (const Face& face : brush.faces) {
            Winding ring;
            for (const std::uint32_t corner : face.corners) {
                const Vec3 point = brush.vertices[corner] * map_units;
                const auto repeats = [&](const Vec3& other) {
                    return length(other - point) < tolerance::on_plane;
                };
                if (ring.empty() || !(repeats(ring[0]) || repeats(ring[ring.size() - 1])))
                    ring.push_back(point);
            }
            if (ring.size() < 3 || !(width(ring) > tolerance::on_plane)) continue;
            const map::Face look = look_of(face, brush_scale);
            const auto known =
                std::ranges::find_if(looks, [&](const map::Face& other) { return look_alike(look, other); });
            const auto number = static_cast<std::uint32_t>(known - looks.begin());
            if (known == looks.end()) looks.push_back(look);
            add(ring, face.plane, number);
        }
        // Other programs write rings the other way round, or planes that face inwards.
        if (is_closed() && enclosed_volume(faces) < 0) {
            for (Polygon& face : faces) face = {reversed(face.ring), face.plane.flipped(), face.look};
        }
    }

    bool is_warped() const {
        return std::ranges::any_of(faces, [&](const Polygon& face) { return !is_flat(face, least_flaw); });
    }

    bool is_concave() const {
        return std::ranges::any_of(faces, [&](const Polygon& face) {
            return std::ranges::any_of(faces, [&](const Polygon& other) {
                const Lies lies = classify(other.ring, face.plane, least_flaw + rounding_);
                return lies == Lies::front || lies == Lies::across;
            });
        });
    }

    // Whether the solid behind the planes is the brush: it reaches no further than the vertices, and no plane
    // has faces of two looks.
    bool is_given_by_planes() const {
        std::vector<Plane> planes;
        Box box;
        for (const Polygon& face : faces) {
            planes.push_back(face.plane);
            box.add(Box::around(face.ring));
            const auto competes = [&](const Polygon& other) {
                return other.look != face.look &&
                       dot(other.plane.normal, face.plane.normal) > tolerance::nearly_parallel &&
                       classify(other.ring, face.plane, tolerance::plane_weld) == Lies::on;
            };
            if (std::ranges::any_of(faces, competes)) return false;
        }
        const Polyhedron solid = polyhedron_from(planes);
        box = box.grown(2 * (least_flaw + rounding_));
        return solid.fault == Polyhedron::Fault::none && box.contains(solid.box.min) &&
               box.contains(solid.box.max);
    }

    Piece behind_planes() const {
        Piece piece;
        for (const Polygon& face : faces) piece.push_back({face.plane, centre(face.ring), face.look});
        return piece;
    }

    // The faces, with those that are warped or hollow cut into triangles.
    std::vector<Polygon> polygons() const {
        std::vector<Polygon> result;
        for (const Polygon& face : faces) {
            if (is_flat(face, tolerance::on_plane) &&
                is_convex(face.ring, face.plane.normal, tolerance::on_plane + rounding_)) {
                result.push_back(face);
                continue;
            }
            for (const Winding& triangle : triangles_of(face.ring, face.plane.normal)) {
                if (width(triangle) > tolerance::on_plane)
                    result.push_back({triangle,
                                      Plane::through(triangle[0], normalized(area_vector(triangle))),
                                      face.look});
            }
        }
        return result;
    }

    std::vector<Polygon> faces;  // These may yet be warped or hollow.
    std::vector<map::Face> looks;

private:
    static Winding reversed(Ring ring) { return Winding(std::vector<Vec3>(ring.rbegin(), ring.rend())); }

    bool is_flat(const Polygon& face, double slack) const {
        return classify(face.ring, face.plane, slack + rounding_) == Lies::on;
    }

    bool is_closed() const {
        constexpr double least_gap = 1e-3;  // As a share of the area.
        Vec3 sum;
        double total = 0;
        for (const Polygon& face : faces) {
            sum += area_vector(face.ring);
            total += area(face.ring);
        }
        return length(sum) < least_gap * total;
    }

    // The file's normal is known better than that of a narrow ring, as long as it fits the ring at all.
    void add(const Winding& ring, const std::optional<Plane>& stated, std::uint32_t look) {
        const Vec3 middle = centre(ring), own = normalized(area_vector(ring));
        Polygon face{ring, Plane::through(middle, stated ? stated->normal : own), look};
        if (!is_flat(face, tolerance::on_plane))
            face.plane = Plane::through(middle, dot(own, face.plane.normal) < -0.5 ? -own : own);
        if (face.plane.is_axial() && is_flat(face, 0))
            face.plane = Plane::through(ring[0], face.plane.normal);
        if (dot(face.plane.normal, own) < 0) face.ring = reversed(ring);
        faces.push_back(face);
    }

    double rounding_ = 0;
};

map::Placement in_map_units(map::Placement transform) {
    transform.offset = transform.offset * map_units;
    return transform;
}

}  // namespace

std::vector<map::Brush> map_brushes(const Brush& brush, double brush_scale, bool whole,
                                    Diagnostics& diagnostics) {
    const auto report = [&](Severity severity, std::string_view problem) {
        const Vec3& at = brush.transform.offset;
        diagnostics.add(
            {severity, fmt::format("{} (brush {}, near {:g} {:g} {:g})", problem, brush.id, at.x, at.y, at.z),
             "", brush.line},
            problem);
    };
    const Outline outline(brush, brush_scale);
    if (outline.faces.empty() || std::abs(brush.transform.determinant()) < least_factor) {
        report(Severity::warning, "this brush has no face with any area, and is left out; delete it");
        return {};
    }

    std::vector<Piece> pieces;
    const bool is_warped = outline.is_warped(), is_malformed = is_warped || outline.is_concave();
    if (whole || (!is_malformed && outline.is_given_by_planes())) {
        pieces = {outline.behind_planes()};
    } else if (auto solid = solid_pieces(outline.polygons())) {
        pieces = std::move(*solid);
        if (is_malformed) {
            report(Severity::warning,
                   fmt::format("this brush {}; it is kept as drawn, but slice it into convex brushes to "
                               "choose how it is cut",
                               is_warped ? "has a face that is not flat" : "is not convex"));
        }
    } else {
        pieces = plates(outline.polygons());
        report(
            Severity::warning,
            "this brush is flat, open or passes through itself; its faces are kept as drawn, but rebuild it "
            "to make it solid inside");
    }

    const map::Face hidden{.texture = "NULL", .u = {{1, 0, 0}}, .v = {{0, 1, 0}}, .line = brush.line};
    std::vector<map::Brush> brushes;
    for (const Piece& piece : pieces) {
        map::Brush& result =
            brushes.emplace_back(map::Brush{.line = brush.line, .number = std::max(brush.id, 0)});
        for (const Bound& bound : piece)
            result.faces.push_back(
                on_plane(bound.look ? outline.looks[*bound.look] : hidden, bound.plane, bound.middle));
        if (result.faces.size() > map::max_faces_per_brush) {
            report(Severity::error,
                   "this brush is not flat and has too many faces to be kept as drawn; split it");
            return {};
        }
        if (!in_map_units(brush.transform).apply(result)) {
            report(Severity::error, "this brush's transform puts it outside the world; move it or delete it");
            return {};
        }
    }
    return brushes;
}

std::optional<map::Brush> box_around(const std::vector<const Brush*>& brushes) {
    Box box;
    for (const Brush* brush : brushes) {
        for (const Vec3& vertex : brush->vertices) box.add(brush->transform.moved(vertex) * map_units);
    }
    const Box world = Box{{}, {}}.grown(tolerance::world_extent);
    const Vec3 size = box.empty() ? Vec3{} : box.size();
    if (std::min({size.x, size.y, size.z}) < tolerance::crack || !world.contains(box.min) ||
        !world.contains(box.max))
        return std::nullopt;
    map::Brush result{.line = brushes.front()->line, .number = std::max(brushes.front()->id, 0)};
    const map::Face look{.texture = "TRIGGER", .line = result.line};
    for (int axis = 0; axis < 3; ++axis) {
        result.faces.push_back(on_plane(look, Plane::through(box.max, unit_axis(axis)), box.centre()));
        result.faces.push_back(on_plane(look, Plane::through(box.min, -unit_axis(axis)), box.centre()));
    }
    return result;
}

}  // namespace difbuild::csx
