#include "stages/named_files.h"

#include <fmt/core.h>

#include "base/text/paths.h"

namespace difbuild::stages {

std::optional<std::string> find_named(Stage& stage, const std::string& kind, const std::string& name,
                                      std::string_view folder) {
    const std::string written = normal_path(name);
    const std::string path = is_absolute(written) ? written : normal_path(join_path(folder, written));
    // Case is ignored below the root; the folders that lead out of it must be spelt right.
    auto found =
        leaves_root(path) ? stage.find(std::string(folder_of(path)), name_of(path)) : stage.find("", path);
    stage.depend({kind, name, found, found ? std::vector<std::string>{} : std::vector{path}});
    return found;
}

std::string file_of_option(Stage& stage, const std::string& option) {
    if (!stage.options().has(option)) return {};
    const std::string& name = stage.options().text(option);
    if (const auto path = find_named(stage, option, name)) return *path;
    throw Error(fmt::format("there is no file {}; correct `{}`", name, option));
}

}  // namespace difbuild::stages
