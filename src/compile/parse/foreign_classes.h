// Point entities that belong to another game or compiler, and so do nothing in Torque.
#pragma once

#include "compile/parse/keys.h"

namespace difbuild::compile {

// Whether the entity stands for brushes or a model in another file, as misc_external_map does.
bool is_prefab(const Keys& entity);

// Warns of each prefab, once of all other tools' lights, and once of all their other classes.
void warn_of_foreign_points(std::span<const Keys> entities);

}  // namespace difbuild::compile
