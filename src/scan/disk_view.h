#pragma once

#include <mutex>
#include <unordered_map>

#include "base/file_view.h"

namespace difbuild::scan {

// The real disk, for commands that run once and record nothing. Each folder is listed, and each file read,
// once. Paths are absolute, or relative to the current folder. Thread-safe.
class DiskView : public FileView {
public:
    std::optional<std::string> find(const std::string& folder, std::string_view name) override;
    std::vector<std::string> match(const std::string& pattern) override;
    ByteView read(const std::string& path) override;

private:
    struct Entry {
        std::string folded;
        std::string name;
        bool is_folder = false;
        bool is_link = false;
        friend auto operator<=>(const Entry&, const Entry&) = default;  // NOLINT(modernize-use-nullptr)
    };
    // Sorted; empty for a folder that cannot be listed.
    const std::vector<Entry>& listing(const std::string& folder);
    std::optional<std::string> find_below(const std::string& folder, std::span<const std::string_view> names);
    void match_below(const std::string& folder, std::span<const std::string_view> patterns,
                     std::vector<std::string>& paths);

    std::mutex mutex_;
    std::unordered_map<std::string, std::vector<Entry>> listings_;
    std::unordered_map<std::string, Bytes> contents_;
};

// Absolute and normal, as a search of the real parent folders needs it. Backslashes count as slashes.
std::string absolute_path(std::string_view path);

}  // namespace difbuild::scan
