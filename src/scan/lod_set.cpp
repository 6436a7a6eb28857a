#include "scan/lod_set.h"

#include "base/text/paths.h"

namespace difbuild::scan {

std::optional<int> lod_suffix(std::string_view map_path) {
    const std::string_view stem = stem_of(map_path);
    if (stem.size() < 3 || stem[stem.size() - 2] != '_' || stem.back() < '0' || stem.back() > '9')
        return std::nullopt;
    return stem.back() - '0';
}

std::string_view set_name(std::string_view map_path) {
    const std::string_view stem = stem_of(map_path);
    return lod_suffix(map_path) ? stem.substr(0, stem.size() - 2) : stem;
}

std::vector<std::string> lod_members(FileView& files, const std::string& map_path) {
    const std::string folder(folder_of(map_path));
    std::vector<std::string> members;
    const auto add = [&](std::string_view name) {
        if (auto path = files.find(folder, name)) members.push_back(std::move(*path));
    };
    if (!lod_suffix(map_path)) {
        add(name_of(map_path));
        return members;
    }
    for (char digit = '0'; digit <= '9'; ++digit) {
        add(std::string(set_name(map_path)).append({'_', digit}).append(extension_of(map_path)));
    }
    return members;
}

}  // namespace difbuild::scan
