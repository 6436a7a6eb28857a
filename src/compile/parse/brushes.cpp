#include "compile/parse/brushes.h"

#include <fmt/core.h>

#include <utility>

#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "compile/copies.h"
#include "compile/interner.h"
#include "compile/mesh/slabs.h"
#include "geometry/polyhedron.h"

namespace difbuild::compile {
namespace {

using geometry::Polyhedron;

constexpr std::size_t brushes_per_task = 128;
// A player, seen from the soles: a swept brush covers each place where those cannot be.
constexpr Box player_sweep{{-16, -16, -64}, {16, 16, 0}};

struct Outline {
    std::vector<Plane> planes;
    std::vector<PlaneId> ids;
    Polyhedron solid;
};

Outline outline_of(const Draft& draft, bool extrude) {
    Outline outline;
    if (is_mesh(draft)) {
        outline.solid.fault = Polyhedron::Fault::empty;
        return outline;
    }
    outline.planes.reserve(draft.brush->faces.size());
    for (const map::Face& face : draft.brush->faces)
        outline.planes.push_back(*Plane::through(face.points[0], face.points[1], face.points[2]));
    outline.solid = geometry::polyhedron_from(outline.planes);
    if (extrude && draft.role != Role::portal && outline.solid.fault == Polyhedron::Fault::none) {
        append_slice(outline.planes, geometry::bevel_planes(outline.solid, outline.planes));
        for (Plane& plane : outline.planes) plane = geometry::swept(plane, player_sweep);
        outline.solid = geometry::polyhedron_from(outline.planes);
    }
    outline.ids.resize(outline.planes.size());
    return outline;
}

// The first plane seen stands for the rest, so the best-known ones go first: axial ones, then large faces.
Table<PlaneId, Plane> weld_planes(std::vector<Outline>& outlines) {
    struct Turn {
        float rank;
        std::uint32_t outline;
        std::uint32_t face;
    };
    std::vector<Turn> turns;
    Box box;
    for (std::uint32_t i = 0; i < outlines.size(); ++i) {
        const Outline& outline = outlines[i];
        if (outline.solid.fault != Polyhedron::Fault::none) continue;
        box.add(outline.solid.box);
        for (std::uint32_t k = 0; k < outline.planes.size(); ++k) {
            const Ring face = outline.solid.face(k);
            if (face.empty()) continue;
            turns.push_back(
                {outline.planes[k].is_axial() ? 0 : static_cast<float>(geometry::area(face)), i, k});
        }
    }
    const auto slanted =
        std::stable_partition(turns.begin(), turns.end(), [](Turn turn) { return turn.rank == 0; });
    std::stable_sort(slanted, turns.end(), [](Turn a, Turn b) { return a.rank > b.rank; });

    geometry::PlaneWelder welder(box.centre(), turns.size());
    for (const Turn turn : turns) {
        Outline& outline = outlines[turn.outline];
        outline.ids[turn.face] = welder.add(outline.planes[turn.face], outline.solid.face(turn.face));
    }
    return welder.planes();
}

void move_onto(const Table<PlaneId, Plane>& welded, Outline& outline) {
    if (outline.solid.fault != Polyhedron::Fault::none) return;
    std::vector<Plane> planes;
    std::vector<std::uint32_t> faces;
    bool moved = false;
    for (std::uint32_t k = 0; k < outline.planes.size(); ++k)
        moved = moved || (!outline.solid.face(k).empty() && welded[outline.ids[k]] != outline.planes[k]);
    if (!moved) return;
    for (std::uint32_t k = 0; k < outline.planes.size(); ++k) {
        if (outline.solid.face(k).empty()) continue;
        planes.push_back(welded[outline.ids[k]]);
        faces.push_back(k);
    }
    outline.solid = geometry::polyhedron_from(planes);
    std::vector<Slice> rings(outline.planes.size());
    for (std::size_t i = 0; i < faces.size(); ++i) rings[faces[i]] = outline.solid.faces[i];
    outline.solid.faces = std::move(rings);
}

void report_fault(const Draft& draft, Polyhedron::Fault fault, Diagnostics& diagnostics) {
    const Vec3& at = draft.brush->faces[0].points[0];
    const std::string where = fmt::format("(entity {}, brush {}, near {:g} {:g} {:g})", draft.entity,
                                          draft.brush->number, at.x, at.y, at.z);
    if (fault == Polyhedron::Fault::open) {
        diagnostics.error(
            draft.brush->line,
            "this brush is open on one side; add the missing face, or delete the brush " + where,
            "open brush");
    } else {
        diagnostics.warning(
            draft.brush->line,
            "this brush is flat or inside out, and is left out; rebuild or delete it " + where,
            "empty brush");
    }
}

void report_copies(const Shaped& shaped, Diagnostics& diagnostics) {
    const Table<BrushId, BrushId> shown = shown_copies(shaped.solids);
    Table<BrushId, std::uint32_t> unreported{std::vector<std::uint32_t>(shown.size())};
    for (const BrushId brush : shown.ids()) ++unreported[shown[brush]];
    for (const BrushId brush : shown.ids()) {
        if (shown[brush] == brush || unreported[shown[brush]] == 0) continue;
        const Draft& draft = *shaped.drafts[brush];
        const Vec3 at = Box::around(shaped.solids.corners_of(brush)).centre();
        diagnostics.warning(
            draft.brush->line,
            fmt::format(
                "this brush is a duplicate: {} have the same shape and place; delete all but the one at "
                "line {} (entity {}, brush {}, near {:g} {:g} {:g})",
                std::exchange(unreported[shown[brush]], 0), shaped.drafts[shown[brush]]->brush->line,
                draft.entity, draft.brush->number, at.x, at.y, at.z),
            "duplicate brush");
    }
}

// A bevel has no face of its own in the map, and looks like the one that is turned most its way.
const map::Face& face_of(const Draft& draft, const Outline& outline, std::size_t k) {
    const auto& faces = draft.brush->faces;
    if (k < faces.size()) return faces[k];
    const Vec3& normal = outline.planes[k].normal;
    const auto nearest = std::max_element(
        outline.planes.begin(), outline.planes.begin() + std::ssize(faces),
        [&](const Plane& a, const Plane& b) { return dot(a.normal, normal) < dot(b.normal, normal); });
    return faces[nearest - outline.planes.begin()];
}

Plane plane_of(const map::Axis& axis) {
    return {axis.direction / axis.scale, axis.shift};
}

struct MappingHash {
    std::size_t operator()(const Mapping& mapping) const {
        std::size_t hash = index_of(mapping.texture);
        for (const Plane& p : {mapping.u, mapping.v})
            boost::hash_combine(hash, p.normal.x + 3 * p.normal.y + 7 * p.normal.z + 11 * p.d);
        return hash;
    }
};

}  // namespace

Shaped shape(std::span<const Draft> drafts, bool extrude, Diagnostics& diagnostics, double geometry_scale) {
    std::vector<Outline> outlines(drafts.size());
    parallel_for(drafts.size(), brushes_per_task,
                 [&](std::size_t i) { outlines[i] = outline_of(drafts[i], extrude); });
    Shaped shaped;
    Solids& solids = shaped.solids;
    solids.planes = weld_planes(outlines);
    parallel_for(drafts.size(), brushes_per_task,
                 [&](std::size_t i) { move_onto(solids.planes, outlines[i]); });

    std::size_t corners = 0;
    for (const Outline& outline : outlines) corners += outline.solid.corners.size();
    solids.corners.reserve(corners);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const Outline& outline = outlines[i];
        if (is_mesh(drafts[i])) continue;
        if (outline.solid.fault != Polyhedron::Fault::none) {
            report_fault(drafts[i], outline.solid.fault, diagnostics);
            continue;
        }
        const BrushId brush = shaped.drafts.add(&drafts[i]);
        const std::uint32_t first = solids.sides.size();
        for (std::size_t k = 0; k < outline.planes.size(); ++k) {
            if (outline.solid.face(k).empty()) continue;
            solids.sides.add({outline.ids[k], brush, append_slice(solids.corners, outline.solid.face(k))});
            shaped.faces.add(&face_of(drafts[i], outline, k));
        }
        solids.brushes.add({{first, solids.sides.size() - first}, drafts[i].role});
    }
    report_copies(shaped, diagnostics);
    add_slabs(drafts, geometry_scale, shaped, diagnostics);
    return shaped;
}

TextureId TextureList::add(const map::Face& face) {
    if (const auto found = ids_.find(face.texture); found != ids_.end()) return found->second;
    const auto [entry, is_new] = ids_.try_emplace(lower(face.texture), static_cast<TextureId>(names.size()));
    const TextureId id = entry->second;
    if (is_new) {
        names.push_back(face.texture);
        first_uses.push_back({face.line});
    }
    ids_.emplace(face.texture, id);
    return id;
}

Model model_of(Shaped&& shaped, TextureList& textures) {
    Model model;
    Interner<Mapping, MappingHash> mappings;
    for (const SideId side : shaped.solids.sides.ids()) {
        const map::Face& face = *shaped.faces[side];
        const Mapping mapping{plane_of(face.u), plane_of(face.v), textures.add(face), face.in_repeats};
        model.texturing.of_side.add(mappings.intern(model.texturing.mappings, mapping));
        model.shading.drawn.add(shaped.solids.role(side) != Role::portal && !is_invisible(face.texture));
    }
    for (const BrushId brush : shaped.drafts.ids()) {
        const Draft& draft = *shaped.drafts[brush];
        model.shading.brushes.add(draft.shading);
        if (draft.glow != Colour{}) model.lights.glow.emplace_back(brush, draft.glow);
    }
    model.solids = std::move(shaped.solids);
    return model;
}

}  // namespace difbuild::compile
