// The light stage. It is apart from sheets.h, so that the stages that only repack lightmaps do not count
// the lighting in their code versions.
#pragma once

#include <memory>

#include "compile/light/settings.h"
#include "compile/light/sheets.h"

namespace difbuild::compile {

// What is lit. If these are the objects of the last run, no surface has to be compared.
struct LitShape {
    std::shared_ptr<const Solids> solids;
    std::shared_ptr<const Shading> shading;
    std::shared_ptr<const Surfaces> surfaces;
    friend bool operator==(const LitShape&, const LitShape&) = default;
};

// What one run leaves for the next, which then lights and encodes only what an edit can have reached.
struct LightMemo;

// Bakes and packs. Moving parts are white whatever the model.
Sheets light(const Solids& solids, const Shading& shading, const Surfaces& surfaces, const Lights& lights,
             const LightSettings& settings);
// The same bytes, from any memo or none. It leaves a memo of this run, or none if it throws.
Sheets light(const LitShape& shape, const Lights& lights, const LightSettings& settings,
             std::shared_ptr<LightMemo>& memo);

}  // namespace difbuild::compile
