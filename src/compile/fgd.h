#pragma once

#include <string>

namespace difbuild::compile {

// The entity table as an entity definition file (FGD), which TrenchBroom, Hammer and J.A.C.K. read.
std::string entity_definitions();

}  // namespace difbuild::compile
