#include "compile/parse/world.h"

#include "base/threads/batches.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t drafts_per_task = 256;

// With the lines, which are in the world's places and reports.
Hash digest_of(std::span<const Draft> drafts) {
    Digest digest;
    for (const auto& [brush, entity, role, shading, glow, treatment] : drafts) {
        // The group's keys have gone into the draft.
        const auto& [faces, line, number, rings, two_sided, normals, group] = *brush;
        digest.add(entity, role, shading, glow, treatment, faces.size(), line, number, rings.size(),
                   two_sided);
        for (const auto& [points, texture, u, v, in_repeats, had_zero_scale, face_line] : faces) {
            digest.add(points, u, v, in_repeats, face_line);
            digest.add_all(texture);
        }
        for (const std::vector<Vec3>& ring : rings) digest.add_all(ring);
        digest.add_all(normals);
    }
    return digest.finish();
}

World shaped_world(std::span<const Draft> drafts, bool extrude, double geometry_scale, ParseMemo* memo) {
    World world;
    Diagnostics diagnostics;
    Shaped shaped =
        shape(drafts, extrude, diagnostics, geometry_scale, memo != nullptr ? &memo->solids : nullptr);
    if (memo != nullptr) memo->solids.end_run();
    for (const Draft* draft : shaped.drafts.items) {
        world.places.places.push_back(
            {draft->brush->line, static_cast<std::int32_t>(draft->entity), draft->brush->number});
    }
    world.model = model_of(std::move(shaped), world.textures);
    world.reports = diagnostics.list();
    return world;
}

}  // namespace

World build_world(std::span<const Draft> drafts, bool extrude, double geometry_scale, ParseMemo* memo) {
    const auto make = [&] { return shaped_world(drafts, extrude, geometry_scale, memo); };
    if (memo == nullptr) return make();
    Digest digest;
    digest.add(extrude, geometry_scale);
    digest.add_all(in_batches(drafts.size(), drafts_per_task, [&](std::size_t first, std::size_t end) {
        return digest_of(drafts.subspan(first, end - first));
    }));
    const std::shared_ptr<const World> world = memo->worlds.get(digest.finish(), make);
    memo->worlds.end_run();
    return *world;
}

}  // namespace difbuild::compile
