#pragma once

#include <string>

#include "compile/entity_table.h"

namespace difbuild::compile {

// The entity table as an entity definition file (FGD), which TrenchBroom, Hammer and J.A.C.K. read.
std::string entity_definitions();
// One class of such a file. `look` is a point class's size and colour, in place of the usual ones.
std::string class_definition(const ClassInfo& info, std::string look = {});

// That of func_group, which is no class of the table, but takes lighting controls.
std::string group_definition();

}  // namespace difbuild::compile
