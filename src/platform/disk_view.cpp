#include "platform/disk_view.h"

#include <algorithm>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {

const std::vector<DiskView::Entry>& DiskView::listing(const std::string& folder) {
    const std::lock_guard lock(mutex_);
    const auto [known, added] = listings_.try_emplace(folder);
    std::vector<Entry>& entries = known->second;
    if (!added) return entries;
    try {
        disk_.list(folder, [&](std::string_view name, FileKind kind) {
            entries.push_back(
                {lower(name), std::string(name), kind != FileKind::file, kind == FileKind::linked_folder});
        });
    } catch (const Error&) {
        entries.clear();
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::optional<std::string> DiskView::find_below(const std::string& folder,
                                                std::span<const std::string_view> names) {
    const std::vector<Entry>& entries = listing(folder);
    const std::string folded = lower(names.front());
    const std::span spellings(std::ranges::lower_bound(entries, folded, {}, &Entry::folded),
                              std::ranges::upper_bound(entries, folded, {}, &Entry::folded));
    for (const bool exact : {true, false}) {
        for (const Entry& entry : spellings) {
            if ((entry.name == names.front()) != exact || entry.is_folder != (names.size() > 1)) continue;
            const std::string path = join_path(folder, entry.name);
            if (!entry.is_folder) return path;
            if (auto found = find_below(path, names.subspan(1))) return found;
        }
    }
    return std::nullopt;
}

std::optional<std::string> DiskView::find(const std::string& folder, std::string_view name) {
    const std::vector<std::string_view> names = split(name, "/");
    return names.empty() ? std::nullopt : find_below(folder, names);
}

void DiskView::match_below(const std::string& folder, std::span<const std::string_view> patterns,
                           std::vector<std::string>& paths) {
    const bool last = patterns.size() == 1;
    const bool any_depth = patterns.front() == "**";
    if (any_depth && !last) match_below(folder, patterns.subspan(1), paths);
    for (const Entry& entry : listing(folder)) {
        if (!matches_pattern(patterns.front(), entry.name)) continue;
        const std::string path = join_path(folder, entry.name);
        if (!entry.is_folder) {
            if (last) paths.push_back(path);
        } else if (any_depth) {
            if (!entry.is_link) match_below(path, patterns, paths);  // Links may form a loop.
        } else if (!last) {
            match_below(path, patterns.subspan(1), paths);
        }
    }
}

std::vector<std::string> DiskView::match(const std::string& pattern) {
    // Start at the deepest folder that exists as it is spelled: those above it may be closed to listing.
    std::string start(folder_of(pattern));
    while (!start.empty() && start != "/" && !disk_.stamp(start).is_folder)
        start = std::string(folder_of(start));
    const std::vector<std::string_view> patterns = split(std::string_view(pattern).substr(start.size()), "/");
    std::vector<std::string> paths;
    if (!patterns.empty()) match_below(start, patterns, paths);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

ByteView DiskView::read(const std::string& path) {
    const std::lock_guard lock(mutex_);
    const auto known = contents_.find(path);
    return known != contents_.end() ? known->second : contents_.emplace(path, disk_.read(path)).first->second;
}

bool DiskView::has_read(const std::string& path) {
    const std::lock_guard lock(mutex_);
    const std::string real = disk_.real_path(path);
    return std::ranges::any_of(contents_,
                               [&](const auto& file) { return disk_.real_path(file.first) == real; });
}

std::string absolute_path(std::string_view folder, std::string_view path) {
    const std::string given = normal_path(path);
    return is_absolute(given) ? given : normal_path(join_path(folder, given));
}

}  // namespace difbuild
