// What collides: a model's own brushes, or the collision brushes that replace them.
#pragma once

#include "compile/link/hulls.h"
#include "compile/link/link.h"

namespace difbuild::compile {

// `stored` says what each surface of the block has become, and `points` each of its points.
void add_brush_hulls(const Block& block, const Table<SurfaceId, dif::SurfaceRef>& stored,
                     const Table<PointId, std::uint32_t>& points, Tables& tables, PlaneRefs& planes,
                     dif::HullSet& hulls, Recall<HullShell>* known,
                     const std::function<void(BrushId)>& refuse);

// With a null surface for each face.
void add_collision_hulls(const Solids& solids, Tables& tables, dif::Interior& interior,
                         const std::function<void(BrushId)>& refuse);

dif::VehicleCollision vehicle_collision(const Solids& solids, double scale,
                                        const std::function<void(BrushId)>& refuse);

// OpenMBU takes every surface of a hull for a real one. These get the material NULL and are in no zone.
void make_null_surfaces_real(dif::Interior& interior);

}  // namespace difbuild::compile
