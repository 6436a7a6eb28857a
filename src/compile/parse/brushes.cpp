#include "compile/parse/brushes.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "compile/copies.h"
#include "compile/interner.h"
#include "compile/mesh/slabs.h"

namespace difbuild::compile {
namespace {

using geometry::Polyhedron;

constexpr std::size_t brushes_per_task = 128;
// A player, seen from the soles: a swept brush covers each place where those cannot be.
constexpr Box player_sweep{{-16, -16, -64}, {16, 16, 0}};

// Without meshes, which have no planes, and so no solid.
struct Outline {
    Outline() {}  // Not defaulted, for the same reason as Winding's.

    boost::container::small_vector<Plane, 6> planes;
    boost::container::small_vector<PlaneId, 6> ids;
    std::shared_ptr<const Polyhedron> solid;

    bool is_sound() const { return solid && solid->fault == Polyhedron::Fault::none; }
};

std::shared_ptr<const Polyhedron> solid_behind(std::span<const Plane> planes, Recall<Polyhedron>* known) {
    return recall(
        known, [&](Digest& digest) { digest.add_all(planes); },
        [&] { return geometry::polyhedron_from(planes); });
}

void trace(const Draft& draft, bool extrude, Recall<Polyhedron>* known, Outline& outline) {
    if (is_mesh(draft)) return;
    const auto planes = [&] { return std::span(outline.planes.data(), outline.planes.size()); };
    outline.planes.reserve(draft.brush->faces.size());
    for (const map::Face& face : draft.brush->faces)
        outline.planes.push_back(*Plane::through(face.points[0], face.points[1], face.points[2]));
    outline.solid = solid_behind(planes(), known);
    if (extrude && draft.role != Role::portal && outline.is_sound()) {
        for (const Plane& bevel : geometry::bevel_planes(*outline.solid, planes()))
            outline.planes.push_back(bevel);
        for (Plane& plane : outline.planes) plane = geometry::swept(plane, player_sweep);
        outline.solid = solid_behind(planes(), known);
    }
    outline.ids.resize(outline.planes.size());
}

// The first plane seen stands for the rest, so the best-known ones go first: axial ones, then large faces.
Table<PlaneId, Plane> weld_planes(std::vector<Outline>& outlines) {
    Box box;
    for (const Outline& outline : outlines) {
        if (outline.is_sound()) box.add(outline.solid->box);
    }
    geometry::PlaneWelder welder(box.centre(), 2 * outlines.size());
    const auto weld = [&](Outline& outline, std::size_t k) {
        outline.ids[k] = welder.add(outline.planes[k], outline.solid->face(k));
    };
    struct Turn {
        float area;
        std::uint32_t face;
        Outline* outline;
    };
    std::vector<Turn> slanted;
    for (Outline& outline : outlines) {
        for (std::uint32_t k = 0; outline.is_sound() && k < outline.planes.size(); ++k) {
            const Ring face = outline.solid->face(k);
            if (face.empty()) continue;
            if (outline.planes[k].is_axial()) {
                weld(outline, k);
            } else {
                slanted.push_back({static_cast<float>(geometry::area(face)), k, &outline});
            }
        }
    }
    std::stable_sort(slanted.begin(), slanted.end(), [](Turn a, Turn b) { return a.area > b.area; });
    for (const Turn turn : slanted) weld(*turn.outline, turn.face);
    return welder.planes();
}

void move_onto(const Table<PlaneId, Plane>& welded, Recall<Polyhedron>* known, Outline& outline) {
    if (!outline.is_sound()) return;
    const Polyhedron& before = *outline.solid;
    bool moved = false;
    for (std::uint32_t k = 0; k < outline.planes.size(); ++k)
        moved = moved || (!before.face(k).empty() && welded[outline.ids[k]] != outline.planes[k]);
    if (!moved) return;
    std::vector<Plane> planes;
    planes.reserve(outline.planes.size());
    for (std::uint32_t k = 0; k < outline.planes.size(); ++k) {
        if (!before.face(k).empty()) planes.push_back(welded[outline.ids[k]]);
    }
    std::shared_ptr<const Polyhedron> after = solid_behind(planes, known);
    if (planes.size() < outline.planes.size()) {
        // The planes that did not bound the solid keep their places, with empty faces.
        Polyhedron spread = *after;
        spread.faces = before.faces;
        auto next = after->faces.begin();
        for (Slice& face : spread.faces) face = face.count == 0 ? Slice{} : *next++;
        after = std::make_shared<const Polyhedron>(std::move(spread));
    }
    outline.solid = std::move(after);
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
        // Adding zero turns -0 into 0, which it equals.
        for (const Plane& p : {mapping.u, mapping.v})
            hash = mix(hash, std::bit_cast<std::uint64_t>(p.normal.x + 3 * p.normal.y + 7 * p.normal.z +
                                                          11 * p.d + 0.0));
        return hash;
    }
};

}  // namespace

Shaped shape(std::span<const Draft> drafts, bool extrude, Diagnostics& diagnostics, double geometry_scale,
             Recall<Polyhedron>* known) {
    std::vector<Outline> outlines(drafts.size());
    parallel_for(drafts.size(), brushes_per_task,
                 [&](std::size_t i) { trace(drafts[i], extrude, known, outlines[i]); });
    Shaped shaped;
    Solids& solids = shaped.solids;
    solids.planes = weld_planes(outlines);
    parallel_for(drafts.size(), brushes_per_task,
                 [&](std::size_t i) { move_onto(solids.planes, known, outlines[i]); });

    std::size_t corners = 0, sides = 0;
    for (const Outline& outline : outlines) {
        corners += outline.is_sound() ? outline.solid->corners.size() : 0;
        sides += outline.planes.size();
    }
    solids.corners.reserve(corners);
    solids.sides.items.reserve(sides);
    shaped.faces.items.reserve(sides);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const Outline& outline = outlines[i];
        if (!outline.is_sound()) {
            if (outline.solid) report_fault(drafts[i], outline.solid->fault, diagnostics);
            continue;
        }
        const BrushId brush = shaped.drafts.add(&drafts[i]);
        const std::uint32_t first = solids.sides.size();
        const std::uint32_t shift = append_slice(solids.corners, outline.solid->corners).start;
        for (std::size_t k = 0; k < outline.planes.size(); ++k) {
            const Slice face = outline.solid->faces[k];
            if (face.count == 0) continue;
            solids.sides.add({outline.ids[k], brush, {face.start + shift, face.count}});
            shaped.faces.add(&face_of(drafts[i], outline, k));
        }
        solids.brushes.add({{first, solids.sides.size() - first}, drafts[i].role});
    }
    report_copies(shaped, diagnostics);
    add_slabs(drafts, geometry_scale, shaped, diagnostics);
    return shaped;
}

TextureId TextureList::add(const map::Face& face) {
    if (last_ && last_->first == face.texture) return last_->second;
    if (const auto found = ids_.find(face.texture); found != ids_.end()) return last_.emplace(*found).second;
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
    model.texturing.of_side.items.reserve(shaped.solids.sides.size());
    model.shading.drawn.items.reserve(shaped.solids.sides.size());
    Table<TextureId, std::uint8_t> visible;
    for (const SideId side : shaped.solids.sides.ids()) {
        const map::Face& face = *shaped.faces[side];
        const Mapping mapping{plane_of(face.u), plane_of(face.v), textures.add(face), face.in_repeats};
        while (visible.size() < textures.names.size())
            visible.add(!is_invisible(textures.names[visible.size()]));
        model.texturing.of_side.add(mappings.intern(model.texturing.mappings, mapping));
        model.shading.drawn.add(shaped.solids.role(side) != Role::portal && visible[mapping.texture] != 0);
    }
    for (const BrushId brush : shaped.drafts.ids()) {
        const Draft& draft = *shaped.drafts[brush];
        model.shading.brushes.add(draft.shading);
        if (draft.glow != Colour{}) model.lights.glow.emplace_back(brush, draft.glow);
        if (draft.treatment == 0) continue;
        std::vector<std::uint32_t>& treatments = model.lights.faces.of_side;
        treatments.resize(shaped.solids.sides.size());
        for (const SideId side : shaped.solids.sides_of(brush)) treatments[index_of(side)] = draft.treatment;
    }
    model.lights.faces.bent = std::move(shaped.bent);
    model.solids = std::move(shaped.solids);
    return model;
}

}  // namespace difbuild::compile
