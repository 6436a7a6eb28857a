#include "scan/archives.h"

#include <algorithm>

#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::scan {

bool is_archive(std::string_view path) {
    return equal_ignoring_case(extension_of(path), ".vl2");
}

const zip::Archive& ArchiveView::open(const std::string& path) {
    if (const auto known = archives_.find(path); known != archives_.end()) return known->second;
    const ByteView bytes = files_.read(path);
    return archives_.emplace(path, in_file(path, [&] { return zip::Archive(bytes); })).first->second;
}

std::optional<std::string> ArchiveView::find_archived(const std::string& mod, const std::string& name) {
    if (has_wildcard(mod)) return std::nullopt;
    std::vector<std::string> paths = files_.match(join_path(mod, "*.vl2"));
    std::ranges::stable_sort(paths, std::greater{}, lower);
    for (const std::string& path : paths) {
        if (const auto entry = open(path).find(name)) return join_path(path, *entry);
    }
    return std::nullopt;
}

ByteView ArchiveView::read(const std::string& path) {
    std::string archive(folder_of(path));
    while (!name_of(archive).empty() && !is_archive(archive)) archive = std::string(folder_of(archive));
    // A folder may have such a name too.
    if (!is_archive(archive) || !files_.find(std::string(folder_of(archive)), name_of(archive)))
        return files_.read(path);
    if (const auto known = entries_.find(path); known != entries_.end()) return known->second;
    Bytes bytes = in_file(archive, [&] { return open(archive).read(path.substr(archive.size() + 1)); });
    return entries_.emplace(path, std::move(bytes)).first->second;
}

}  // namespace difbuild::scan
