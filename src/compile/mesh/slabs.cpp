#include "compile/mesh/slabs.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "compile/mesh/panels.h"
#include "compile/units.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::plane_weld;

// A rim meets the front at 30 degrees or more.
constexpr double steepest_cosine = 0.866;
// Rims that lean would draw a sharp corner out into a spike. This is how far, in thicknesses, they may.
constexpr double longest_corner = 6;

// In map units. A thinner slab would be welded flat.
constexpr double least_thickness = 0.125;

const map::Face undrawn_face{.texture = "NULL"};

struct Rim {
    Vec3 normal;
    std::optional<PlaneId> plane;  // Set if it is that of a neighbour.
    bool is_square = false;
};

class SlabMaker {
public:
    // The brushes' planes go into the welder first, so that a mesh that lies on one gets that very plane.
    SlabMaker(Shaped& shaped, double scale, const Vec3& centre, std::size_t faces)
        : shaped_(shaped), solids_(shaped.solids), scale_(scale), welder_(centre, 4 * faces) {
        for (const SideId side : solids_.sides.ids()) {
            const PlaneId welded = welder_.add(solids_.plane(side), solids_.ring(side));
            stored_.items.resize(welder_.planes().size());
            if (stored_[welded]) continue;
            stored_[welded] = solids_.sides[side].plane;
            stored_[opposite(welded)] = opposite(solids_.sides[side].plane);
        }
    }

    void add(const Draft& draft, Diagnostics& diagnostics) {
        const Weave weave = weave_of(*draft.brush);
        const std::vector<Panel> panels = panels_of(weave, welder_);
        if (panels.empty()) {
            diagnostics.warning(
                draft.brush->line,
                "every face of this mesh is too small or too thin to be drawn; raise mesh-scale");
        }
        if (!weave.clashes.empty()) {
            const Edge edge = weave.clashes[0];
            diagnostics.warning(
                weave.triangles[triangle_of(edge)].front->line,
                fmt::format("at {} the faces on either side face opposite ways, so some can be seen through "
                            "(the first near {}, in world units); recalculate the normals, or set two-sided",
                            counted(weave.clashes.size(), "edge"), position_text(weave.start(edge) / scale_)),
                "turned face");
        }
        for (const Panel& panel : panels) {
            const SideId front{solids_.sides.size()};
            add_slab(panel, weave.triangles[panel.triangle], draft);
            if (!draft.brush->normals.empty()) add_normals(panel, weave, *draft.brush, front);
        }
    }

private:
    // The backs of panels with two sides are seen, and meet only if the rim halves the angle between them.
    Rim rim_of(const Panel& panel, Ring front, std::size_t i, bool two_sided) const {
        const Vec3& normal = welder_.planes()[panel.plane].normal;
        const Vec3 outward = geometry::edge_plane(front, i, normal).normal;
        const std::array edge{front[i], front[(i + 1) % front.size()]};
        const auto facing_out = [&](const Vec3& way) { return dot(way, outward) > 0 ? way : -way; };
        const auto stands_on = [](const Vec3& a, const Vec3& b) {
            return std::abs(dot(a, b)) < steepest_cosine;
        };
        const std::optional<PlaneId> beyond = panel.corners[i].beyond;
        const Plane& other = welder_.planes()[beyond.value_or(panel.plane)];
        if (!beyond || classify(edge, other, plane_weld) != Lies::on ||
            dot(other.normal, normal) <= -steepest_cosine)
            return {outward, {}, true};
        if (!two_sided && stands_on(other.normal, normal))
            return {facing_out(other.normal), dot(other.normal, outward) > 0 ? *beyond : opposite(*beyond)};
        const Vec3 halving = facing_out(normalized(cross(normal + other.normal, edge[1] - edge[0])));
        // The rows of a landscape then share one plane.
        const int axis = geometry::major_axis(halving);
        const Vec3 axial = geometry::unit_axis(axis);
        if (!two_sided && std::abs(edge[1][axis] - edge[0][axis]) < geometry::tolerance::on_plane &&
            stands_on(axial, normal) && stands_on(axial, other.normal))
            return {facing_out(axial)};
        return {halving};
    }

    // The corners of the back, each behind that of the front. Rims that would spoil it are made square.
    static Winding back_of(Ring front, const Vec3& normal, double thickness, std::vector<Rim>& rims) {
        const std::size_t count = front.size();
        for (;;) {
            bool spoilt = false;
            const auto make_square = [&](std::size_t i) {
                if (rims[i % count].is_square) return;
                rims[i % count] = {geometry::edge_plane(front, i % count, normal).normal, {}, true};
                spoilt = true;
            };
            Winding back;
            for (std::size_t i = 0; i < count; ++i) {
                const Rim &in = rims[(i + count - 1) % count], &out = rims[i];
                const Vec3 along = in.is_square && out.is_square ? normal : cross(in.normal, out.normal);
                const double rise = dot(along, normal);
                if (std::abs(rise) * longest_corner > length(along)) {
                    back.push_back(front[i] - along * (thickness / rise));
                } else {
                    make_square(i + count - 1);
                    make_square(i);
                }
            }
            for (std::size_t i = 0; i < count && !spoilt; ++i) {
                const Vec3 edge = front[(i + 1) % count] - front[i];
                if (dot(back[(i + 1) % count] - back[i], edge) > 0.25 * length_squared(edge)) continue;
                for (const std::size_t near_it : {i + count - 1, i, i + 1}) make_square(near_it);
            }
            if (!spoilt) return back;
        }
    }

    void add_slab(const Panel& panel, const Weave::Triangle& looks, const Draft& draft) {
        const Plane plane = welder_.planes()[panel.plane];
        const double thickness = std::max(slab_thickness * scale_, least_thickness);
        Winding front;
        for (const Panel::Corner& corner : panel.corners) front.push_back(corner.point);
        std::vector<Rim> rims;
        rims.reserve(front.size());
        for (std::size_t i = 0; i < front.size(); ++i)
            rims.push_back(rim_of(panel, front, i, looks.back != nullptr));
        const Winding back = back_of(front, plane.normal, thickness, rims);
        Winding turned;
        for (std::size_t i = back.size(); i-- > 0;) turned.push_back(back[i]);

        const BrushId brush = shaped_.drafts.add(&draft);
        const std::uint32_t first = solids_.sides.size();
        const auto add_side = [&](PlaneId on, Ring ring, const map::Face* face) {
            solids_.sides.add({stored(on), brush, append_slice(solids_.corners, ring)});
            shaped_.faces.add(face != nullptr ? face : &undrawn_face);
        };
        add_side(panel.plane, front, looks.front);
        add_side(welder_.add({-plane.normal, -plane.d - thickness}, turned), turned, looks.back);
        for (std::size_t i = 0; i < front.size(); ++i) {
            const std::size_t next = (i + 1) % front.size();
            const std::array ring{front[next], front[i], back[i], back[next]};
            const std::optional<PlaneId> shared = rims[i].plane;
            add_side(shared ? *shared : welder_.add(Plane::through(front[i], rims[i].normal), ring), ring,
                     nullptr);
        }
        solids_.brushes.add({{first, solids_.sides.size() - first}, Role::detail, looks.shell});
    }

    void add_normals(const Panel& panel, const Weave& weave, const map::Brush& mesh, SideId front) {
        const Vec3 flat = solids_.plane(front).normal;
        std::vector<Vec3> normals;
        for (const Panel::Corner& corner : panel.corners) {
            const std::size_t face = weave.triangles[corner.triangle].front - mesh.faces.data();
            const std::vector<Vec3>& ring = mesh.rings[face];
            const auto nearest = std::ranges::min_element(
                ring, {}, [&](const Vec3& point) { return length_squared(point - corner.point); });
            const Vec3& normal = mesh.normals[face][nearest - ring.begin()];
            normals.push_back(dot(normal, flat) > 0 ? normalized(normal) : flat);
        }
        if (std::ranges::count(normals, flat) == std::ssize(normals)) return;
        shaped_.bent.push_back({front, normals});
        if (weave.triangles[panel.triangle].back == nullptr) return;
        std::ranges::reverse(normals);
        for (Vec3& normal : normals) normal = -normal;
        shaped_.bent.push_back({SideId{index_of(front) + 1}, normals});
    }

    // From the welder's id to that of the solids.
    PlaneId stored(PlaneId welded) {
        stored_.items.resize(welder_.planes().size());
        std::optional<PlaneId>& known = stored_[welded];
        if (known) return *known;
        const PlaneId pair = solids_.planes.add(welder_.planes()[unflipped(welded)]);
        solids_.planes.add(solids_.planes[pair].flipped());
        const PlaneId id = is_flipped(welded) ? opposite(pair) : pair;
        stored_[opposite(welded)] = opposite(id);
        return known.emplace(id);
    }

    Shaped& shaped_;
    Solids& solids_;
    double scale_;
    geometry::PlaneWelder welder_;
    Table<PlaneId, std::optional<PlaneId>> stored_;
};

bool is_in_world(const Vec3& point) {
    constexpr double extent = geometry::tolerance::world_extent;
    return std::abs(point.x) <= extent && std::abs(point.y) <= extent && std::abs(point.z) <= extent;
}

}  // namespace

void add_slabs(std::span<const Draft> drafts, double geometry_scale, Shaped& shaped,
               Diagnostics& diagnostics) {
    std::vector<const Draft*> meshes;
    Box box;
    std::size_t faces = 0;
    for (const Draft& draft : drafts) {
        if (!is_mesh(draft)) continue;
        const auto& rings = draft.brush->rings;
        const auto stray = std::ranges::find_if_not(
            rings, [](const std::vector<Vec3>& ring) { return std::ranges::all_of(ring, is_in_world); });
        if (stray != rings.end()) {
            diagnostics.error(draft.brush->faces[stray - rings.begin()].line,
                              fmt::format("a face lies over {:.0f} world units from the origin; move it "
                                          "nearer, or lower mesh-scale",
                                          geometry::tolerance::world_extent / geometry_scale));
            continue;
        }
        meshes.push_back(&draft);
        for (const std::vector<Vec3>& ring : rings) box.add(Box::around(ring));
        faces += rings.size();
    }
    if (meshes.empty()) return;
    SlabMaker maker(shaped, geometry_scale, box.centre(), faces);
    for (const Draft* draft : meshes) maker.add(*draft, diagnostics);
}

}  // namespace difbuild::compile
