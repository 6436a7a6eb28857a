#pragma once

#include "compile/parse/keys.h"

namespace difbuild::compile {

// A map's entities, without TrenchBroom's layers that are marked "omit from export" and all that they hold.
std::vector<Keys> exported_entities(const map::Map& map, Diagnostics& diagnostics);

}  // namespace difbuild::compile
