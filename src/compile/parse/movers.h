// Doors, with the paths and triggers that belong to them, and force fields.
#pragma once

#include "compile/parse/brushes.h"
#include "compile/parse/faces.h"
#include "compile/parse/keys.h"

namespace difbuild::compile {

// Fills the source's parts, doors, triggers and force fields. Its header must be set.
void read_movers(std::span<const Keys> entities, std::uint32_t lumel, const FaceSettler& faces,
                 TextureList& textures, Source& source, Diagnostics& diagnostics);

}  // namespace difbuild::compile
