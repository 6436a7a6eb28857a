#include "scan/stock.h"

#include <algorithm>

#include "base/text/paths.h"

namespace difbuild::scan {

std::optional<std::string> Stock::find(FileView& files, std::string_view folder,
                                       std::string_view name) const {
    const std::string path = normal_path(join_path(folder, name));
    if (leaves_root(path)) return std::nullopt;
    for (const std::string& root : roots) {
        if (auto found = files.find(root, path)) return found;
    }
    return std::nullopt;
}

std::vector<std::string> Stock::counterparts(std::string_view path) const {
    std::vector<std::string> paths;
    if (leaves_root(path)) return paths;
    paths.reserve(roots.size());
    for (const std::string& root : roots) paths.push_back(join_path(root, path));
    return paths;
}

std::optional<std::string> Stock::path_in_game(std::string_view path) const {
    for (const std::string& root : roots) {
        if (path.size() <= root.size() || !is_within(path, root)) continue;
        const std::string_view rest = path.substr(root.size() + (root.ends_with('/') ? 0 : 1));
        if (!leaves_root(rest)) return std::string(rest);  // "../.." begins with ".." too.
    }
    return std::nullopt;
}

bool Stock::has_copy(FileView& files, std::string_view path, ByteView bytes) const {
    const std::optional<std::string> found = find(files, {}, path);
    return found && files.read(*found) == bytes;
}

std::vector<std::string> StockView::match(const std::string& pattern) {
    std::vector<std::string> paths;
    for (const std::string& there : stock_.counterparts(pattern)) {
        for (std::string& path : files_.match(there)) paths.push_back(std::move(path));
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace difbuild::scan
