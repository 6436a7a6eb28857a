// Files that the user names, in an option or in another file.
#pragma once

#include <optional>
#include <string>

#include "engine/stage.h"

namespace difbuild::stages {

// The real spelling of `name`, which is relative to `folder`. It is recorded as a dependency of this kind,
// whether it is found or not.
std::optional<std::string> find_named(Stage& stage, const std::string& kind, const std::string& name,
                                      std::string_view folder = {});
// The same for the file of a path option, whose name is the kind. Empty if the option is unset; throws Error
// if there is no such file.
std::string file_of_option(Stage& stage, const std::string& option);

}  // namespace difbuild::stages
