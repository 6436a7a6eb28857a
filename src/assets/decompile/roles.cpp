#include "assets/decompile/roles.h"

namespace difbuild::decompile {
namespace {

// By the surfaces that its hull lists, or else by those that lie on it. Unknown if there are none.
Role role_from_surfaces(const Solid& solid, const Skin& skin) {
    // A structural surface may lie flush on a detail brush, but it hides a detail surface that lies on its
    // own.
    Role role = Role::unknown;
    const auto heed = [&](std::uint32_t polygon) {
        role = std::max(role, skin.polygons()[polygon].is_detail ? Role::detail : Role::structural);
    };
    for (const dif::SurfaceRef surface : solid.listed) heed(skin.index_of(surface));
    if (role != Role::unknown) return role;
    for (const Contact& contact : skin.contacts(solid)) heed(contact.polygon);
    return role;
}

}  // namespace

void settle_roles(std::vector<Solid>& solids, const Skin& skin, Effort& effort) {
    for (Solid& solid : solids) {
        if (solid.role == Role::unknown) solid.role = role_from_surfaces(solid, skin);
    }
    const geometry::BoxTree tree(boxes_of(solids));
    const auto is_in = [&](const Vec3& point, Role role) {
        return tree.any(Box{point, point}, [&](std::uint32_t i) {
            effort.spend(1);
            return solids[i].role == role && solids[i].contains(point);
        });
    };
    for (Solid& solid : solids) {
        if (solid.role != Role::unknown) continue;
        bool under_detail = false;
        for (std::size_t i = 0; i < solid.planes.size() && !under_detail; ++i) {
            const Vec3 outside = geometry::centre(solid.face(i)) + solid.planes[i].normal * slack;
            under_detail = is_in(outside, Role::detail) && !is_in(outside, Role::structural);
        }
        solid.role = under_detail ? Role::detail : Role::structural;
    }
}

}  // namespace difbuild::decompile
