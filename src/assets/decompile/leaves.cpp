#include "assets/decompile/leaves.h"

#include "formats/dif/queries.h"
#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

using geometry::tolerance::on_plane;

// The tree cuts up a box that is this much larger than the interior, so that an endless leaf stands out.
constexpr double margin = 64;

std::vector<Solid> solid_cells(const dif::Interior& interior, Effort& effort) {
    Box bounds;
    for (const dif::Vec& point : interior.points) {
        if (is_in_world(to_map(point))) bounds.add(to_map(point));
    }
    std::optional<Solid> all = solid_from(bounds.grown(margin), effort);
    if (!all || interior.nodes.empty()) return {};
    bounds = bounds.grown(margin / 2);

    std::vector<Solid> cells;
    std::vector<bool> seen(interior.nodes.size());
    std::vector<std::pair<std::uint32_t, Solid>> stack;
    stack.emplace_back(0, std::move(*all));
    while (!stack.empty()) {
        auto [child, cell] = std::move(stack.back());
        stack.pop_back();
        if ((child & dif::leaf_bit) != 0) {
            if (bounds.contains(cell.shape.box.min) && bounds.contains(cell.shape.box.max))
                cells.push_back(std::move(cell));
            continue;
        }
        if (seen[child]) continue;
        seen[child] = true;
        const dif::Node& node = interior.nodes[child];
        const std::optional<Plane> plane = to_map(dif::plane_of(interior, node.plane));
        if (!plane) continue;
        for (const auto& [next, limit] : {std::pair(node.front, plane->flipped()), {node.back, *plane}}) {
            if ((next & (dif::leaf_bit | dif::solid_bit)) == dif::leaf_bit) continue;
            if (auto part = part_behind(cell, limit, effort)) stack.emplace_back(next, std::move(*part));
        }
    }
    return cells;
}

// Whether surfaces cover most of what can be seen of it.
bool is_borne_out(const Solid& cell, const std::vector<Contact>& contacts, const Skin& skin) {
    double exposed = 0, covered = 0;
    for (std::size_t i = 0; i < cell.planes.size(); ++i)
        exposed += skin.faces_zone(cell.face(i), cell.planes[i]) ? area(cell.face(i)) : 0;
    for (const Contact& contact : contacts) covered += contact.area;
    return covered >= exposed / 4;
}

// A leaf may hold detail and structure alike, and the structure must go on sealing rooms.
Role role_of(const std::vector<Contact>& contacts, const Skin& skin) {
    const auto is_detail = [&](const Contact& contact) { return skin.polygons()[contact.polygon].is_detail; };
    if (contacts.empty()) return Role::unknown;
    return std::ranges::all_of(contacts, is_detail) ? Role::detail : Role::structural;
}

// The union of two solids that meet in a plane, if it is convex.
std::optional<Solid> joined(const Solid& a, const Solid& b, Effort& effort) {
    if (a.role != b.role && a.role != Role::unknown && b.role != Role::unknown) return std::nullopt;
    std::vector<Plane> planes;
    std::optional<Plane> between;
    for (const auto& [own, other] : {std::pair(&a, &b), {&b, &a}}) {
        int cutting = 0;
        for (const Plane& plane : own->planes) {
            effort.spend(1);
            const Lies lies = classify(other->shape.corners, plane, on_plane);
            if (lies == Lies::back) {
                planes.push_back(plane);
                continue;
            }
            if (lies != Lies::front || ++cutting > 1 || (between && *between != plane.flipped()))
                return std::nullopt;
            between = plane;
        }
        if (cutting == 0) return std::nullopt;
    }
    std::optional<Solid> both = solid_from(planes, effort);
    if (both) both->role = std::max(a.role, b.role);
    return both;
}

// Each solid takes in what it can of its neighbours. Returns whether any did.
bool join_neighbours(std::vector<Solid>& solids, Effort& effort) {
    const geometry::BoxTree tree(boxes_of(solids));
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        std::vector<std::uint32_t> neighbours;
        if (solids[i].planes.empty()) continue;
        tree.each(solids[i].shape.box, [&](std::uint32_t k) { neighbours.push_back(k); });
        effort.spend(neighbours.size());
        std::sort(neighbours.begin(), neighbours.end());
        for (const std::uint32_t k : neighbours) {
            if (k == i || solids[k].planes.empty()) continue;
            std::optional<Solid> both = joined(solids[i], solids[k], effort);
            if (!both) continue;
            solids[i] = std::move(*both);
            solids[k] = {};
        }
    }
    return std::erase_if(solids, [](const Solid& solid) { return solid.planes.empty(); }) > 0;
}

}  // namespace

std::vector<Solid> leaf_solids(const dif::Interior& interior, const Skin& skin,
                               const std::vector<Solid>& known, Effort& effort) {
    const geometry::BoxTree tree(boxes_of(known));
    std::vector<Solid> solids;
    for (Solid& cell : solid_cells(interior, effort)) {
        const Vec3 middle = cell.centre();
        const bool is_known = tree.any(Box{middle, middle}, [&](std::uint32_t i) {
            effort.spend(1);
            return known[i].contains(middle);
        });
        if (is_known) continue;
        const std::vector<Contact> contacts = skin.contacts(cell);
        if (!is_borne_out(cell, contacts, skin)) continue;
        cell.role = role_of(contacts, skin);
        solids.push_back(std::move(cell));
    }
    for (bool more = true; more;) more = join_neighbours(solids, effort);
    return solids;
}

}  // namespace difbuild::decompile
