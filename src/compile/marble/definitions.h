#pragma once

#include <string>

namespace difbuild::compile::marble {

// The compiler's classes and the catalogue, as an entity definition file (FGD).
std::string entity_definitions();

}  // namespace difbuild::compile::marble
