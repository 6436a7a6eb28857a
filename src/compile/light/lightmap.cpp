#include "compile/light/lightmap.h"

#include "compile/light/direct.h"

namespace difbuild::compile {

Table<SurfaceId, Lightmap> bake(const Solids& solids, const Shading& shading, const Surfaces& surfaces,
                                const Lights& lights, LightingModel model) {
    const Level level{solids, shading, surfaces, lights};
    const auto is_drawn = [](const Surface& surface) { return surface.is(Surface::drawn); };
    if (model != LightingModel::none &&
        std::any_of(surfaces.items.items.begin(), surfaces.items.items.end(), is_drawn))
        return model == LightingModel::smooth ? bake_smooth(level) : bake_classic(level);
    Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(surfaces.items.size())};
    each_receiver(level, [&](const Receiver& receiver) {
        lightmaps[receiver.id] = {receiver.grid, {{255, 255, 255}}};
    });
    return lightmaps;
}

}  // namespace difbuild::compile
