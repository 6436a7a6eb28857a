#include "compile/pipeline.h"

namespace difbuild::compile {
namespace {

Block compile_model(Model&& model, const LevelSettings& settings, Diagnostics& diagnostics) {
    const Bsp bsp = build_bsp(model.solids, settings.bsp, diagnostics);
    settings.after_stage("bsp");
    Surfaces surfaces = build_surfaces(model.solids, bsp, model.shading);
    settings.after_stage("surfaces");
    Sheets sheets = light(model.solids, model.shading, surfaces, model.lights, settings.lighting);
    settings.after_stage("light");
    return {std::move(model.solids), std::move(model.texturing), std::move(surfaces), std::move(sheets)};
}

}  // namespace

CompiledLevel compile_level(Source&& source, TextureSizes sizes, const LevelSettings& settings,
                            Diagnostics& diagnostics) {
    CompiledLevel level{compile_model(std::move(source.world), settings, diagnostics),
                        {},
                        std::move(source.collision),
                        std::move(source.entities),
                        std::move(source.textures),
                        std::move(sizes),
                        &diagnostics};
    for (Model& part : source.parts)
        level.parts.push_back(compile_model(std::move(part), settings, diagnostics));
    return level;
}

}  // namespace difbuild::compile
