// The keys that steer smooth lighting. They have the names of ericw-tools' `light`, which mappers know.
#pragma once

#include "compile/entity_table.h"

namespace difbuild::compile {

// Those that an entity of this class takes. None has a default in the table, since an editor that wrote one
// into the map would change the light.
const std::vector<KeyInfo>& controls_of(std::string_view class_name, bool has_brushes);

// The name in the table for a key in lower case, which may be another spelling of it.
std::string_view usual_spelling(std::string_view key, std::string_view class_name);

// Whether it is a control of some class, or one of ericw-tools' that nothing here heeds. Plain words, such as
// `wait`, do not count, since other classes have their own use for those.
bool is_control_anywhere(std::string_view key);

}  // namespace difbuild::compile
