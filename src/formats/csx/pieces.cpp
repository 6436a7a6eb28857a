#include "formats/csx/pieces.h"

#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"

namespace difbuild::csx {
namespace {

using namespace geometry;

// Polygons are cut this finely. It covers the rounding of a scene's six digits.
constexpr double slack = tolerance::plane_weld;
// How often one brush's polygons may be compared with a plane. Past either limit, it becomes plates.
constexpr std::size_t most_steps = 4'000'000;
constexpr std::size_t most_pieces = 512;
constexpr double plate_depth = 0.5;

bool lies_on(const Polygon& polygon, const Plane& plane) {
    return dot(polygon.plane.normal, plane.normal) > 0 && classify(polygon.ring, plane, slack) == Lies::on;
}

double volume_of(const Polyhedron& solid, const std::vector<Plane>& planes) {
    const Vec3 inside = centre(solid.corners);
    double sum = 0;
    for (std::size_t i = 0; i < planes.size(); ++i)
        sum -= area(solid.face(i)) * planes[i].distance(inside) / 3;
    return sum;
}

// A BSP of the polygons, whose leaves behind them are the pieces.
class Carver {
public:
    explicit Carver(const std::vector<Polygon>& polygons) : all_(polygons) {
        Box box;
        for (const Polygon& polygon : polygons) box.add(Box::around(polygon.ring));
        box = box.grown(1);
        for (int axis = 0; axis < 3; ++axis) {
            cell_.push_back(Plane::through(box.max, unit_axis(axis)));
            cell_.push_back(Plane::through(box.min, -unit_axis(axis)));
        }
    }

    // `polygons` are those in the cell, and there is at least one.
    void carve(std::vector<Polygon> polygons) {
        const std::size_t depth = cell_.size();
        while (!polygons.empty() && !gave_up()) {
            const Plane plane = polygons.front().plane;
            std::vector<Polygon> before, behind;
            for (std::size_t i = 1; i < polygons.size(); ++i) sort(polygons[i], plane, before, behind);
            if (!before.empty()) {
                cell_.push_back(plane.flipped());
                carve(std::move(before));
                cell_.pop_back();
            }
            cell_.push_back(plane);
            polygons = std::move(behind);
        }
        add_cell();
        cell_.resize(depth);
    }

    bool gave_up() const { return steps_ > most_steps || pieces.size() > most_pieces; }

    std::vector<Piece> pieces;
    double volume = 0;
    bool is_open = false;

private:
    void sort(const Polygon& polygon, const Plane& plane, std::vector<Polygon>& before,
              std::vector<Polygon>& behind) {
        ++steps_;
        const Lies lies = classify(polygon.ring, plane, slack);
        if (lies == Lies::front) before.push_back(polygon);
        if (lies == Lies::back) behind.push_back(polygon);
        if (lies != Lies::across) return;
        before.push_back({{}, polygon.plane, polygon.look});
        behind.push_back(before.back());
        split(polygon.ring, plane, slack, before.back().ring, behind.back().ring);
    }

    // The polygons that cover some of the cell's face `face` on `plane`.
    std::vector<const Polygon*> showing_on(Ring face, const Plane& plane) {
        std::vector<const Polygon*> found;
        steps_ += all_.size();
        for (const Polygon& polygon : all_) {
            if (dot(polygon.plane.normal, plane.normal) < tolerance::nearly_parallel) continue;
            Polygon part = polygon;
            for (std::size_t i = 0; i < face.size() && !part.ring.empty(); ++i)
                part.ring.clip(edge_plane(face, i, plane.normal), tolerance::rounding);
            if (!part.ring.empty() && width(part.ring) > slack && lies_on(part, plane))
                found.push_back(&polygon);
        }
        return found;
    }

    // Where one face would have to show two looks, the edge of a polygon to cut it at.
    static std::optional<Plane> seam_in(Ring face, const std::vector<const Polygon*>& shown) {
        const auto differs = [&](const Polygon* polygon) { return polygon->look != shown.front()->look; };
        const auto other = std::ranges::find_if(shown, differs);
        if (other == shown.end()) return std::nullopt;
        for (std::size_t i = 0; i < (*other)->ring.size(); ++i) {
            const Plane edge = edge_plane((*other)->ring, i, (*other)->plane.normal);
            if (classify(face, edge, 2 * slack) == Lies::across) return edge;
        }
        return std::nullopt;
    }

    void add_cell() {
        steps_ += cell_.size() * cell_.size();
        if (gave_up()) return;
        const Polyhedron solid = polyhedron_from(cell_);
        if (solid.fault != Polyhedron::Fault::none) return;
        Piece piece;
        for (std::size_t i = 0; i < cell_.size(); ++i) {
            const Ring face = solid.face(i);
            if (face.empty()) continue;
            constexpr std::size_t sides_of_box = 6;
            is_open = is_open || i < sides_of_box;
            const std::vector<const Polygon*> shown = showing_on(face, cell_[i]);
            if (const std::optional<Plane> seam = seam_in(face, shown)) {
                for (const Plane& side : {*seam, seam->flipped()}) {
                    cell_.push_back(side);
                    add_cell();
                    cell_.pop_back();
                }
                return;
            }
            piece.push_back(
                {cell_[i], centre(face), shown.empty() ? std::nullopt : std::optional(shown[0]->look)});
        }
        volume += volume_of(solid, cell_);
        if (piece.size() > 3) pieces.push_back(std::move(piece));
    }

    const std::vector<Polygon>& all_;
    std::vector<Plane> cell_;  // It begins with a box around everything.
    std::size_t steps_ = 0;
};

double total_area(const std::vector<Polygon>& polygons) {
    double sum = 0;
    for (const Polygon& polygon : polygons) sum += area(polygon.ring);
    return sum;
}

}  // namespace

double enclosed_volume(const std::vector<Polygon>& polygons) {
    double sum = 0;
    for (const Polygon& polygon : polygons)
        sum += dot(area_vector(polygon.ring), polygon.ring[0] - polygons.front().ring[0]) / 3;
    return sum;
}

std::optional<std::vector<Piece>> solid_pieces(const std::vector<Polygon>& polygons) {
    if (polygons.empty()) return std::nullopt;
    // The planes of large polygons are the best known.
    std::vector<Polygon> by_size = polygons;
    std::ranges::stable_sort(by_size, {}, [](const Polygon& polygon) { return -area(polygon.ring); });
    Carver carver(polygons);
    carver.carve(std::move(by_size));
    const double error = std::abs(carver.volume - enclosed_volume(polygons));
    if (carver.gave_up() || carver.is_open || carver.pieces.empty() ||
        error > 2 * slack * total_area(polygons))
        return std::nullopt;
    return std::move(carver.pieces);
}

std::vector<Piece> plates(const std::vector<Polygon>& polygons) {
    // The two sides of a flat brush would bury each other, so each is lifted out of the other's plate.
    const bool is_flat = std::ranges::all_of(polygons, [&](const Polygon& polygon) {
        return classify(polygon.ring, polygons.front().plane, tolerance::crack) == Lies::on;
    });
    const double depth = is_flat ? tolerance::ray_on_plane : plate_depth;
    std::vector<Piece> pieces;
    for (const Polygon& polygon : polygons) {
        const Vec3& normal = polygon.plane.normal;
        const Vec3 lift = is_flat ? normal * depth : Vec3{};
        const Vec3 top = polygon.ring[0] + lift;
        std::vector<Plane> planes{Plane::through(top, normal), Plane::through(top - normal * depth, -normal)};
        // The rim slopes inwards, so that it does not break through the next polygon at a sharp edge.
        const double slope = is_flat ? 0 : 2;
        for (std::size_t i = 0; i < polygon.ring.size(); ++i) {
            const Vec3 outwards = edge_plane(polygon.ring, i, normal).normal;
            if (outwards != Vec3{})
                planes.push_back(Plane::through(polygon.ring[i], normalized(outwards - normal * slope)));
        }
        const Polyhedron solid = polyhedron_from(planes);
        if (solid.fault != Polyhedron::Fault::none) continue;
        Piece& piece = pieces.emplace_back();
        for (std::size_t i = 0; i < planes.size(); ++i) {
            if (solid.face(i).empty()) continue;
            piece.push_back(
                {planes[i], centre(solid.face(i)), i == 0 ? std::optional(polygon.look) : std::nullopt});
        }
    }
    return pieces;
}

}  // namespace difbuild::csx
