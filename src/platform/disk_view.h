#pragma once

#include <mutex>
#include <unordered_map>

#include "base/file_view.h"
#include "platform/disk.h"

namespace difbuild {

// A disk as a FileView, for commands that run once and record nothing. Each folder is listed, and each file
// read, once. Thread-safe.
class DiskView : public FileView {
public:
    explicit DiskView(const Disk& disk) : disk_(disk) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name) override;
    std::vector<std::string> match(const std::string& pattern) override;
    ByteView read(const std::string& path) override;

    // Whether this file has been read, under any name.
    bool has_read(const std::string& path);

private:
    struct Entry {
        std::string folded;
        std::string name;
        bool is_folder = false;
        bool is_link = false;
        friend auto operator<=>(const Entry&, const Entry&) = default;  // NOLINT(modernize-use-nullptr)
    };
    // Sorted. A folder that cannot be listed counts as empty here, because map2dif's search for textures
    // climbs the real parent folders, and some of those belong to other users.
    const std::vector<Entry>& listing(const std::string& folder);
    std::optional<std::string> find_below(const std::string& folder, std::span<const std::string_view> names);
    void match_below(const std::string& folder, std::span<const std::string_view> patterns,
                     std::vector<std::string>& paths);

    const Disk& disk_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::vector<Entry>> listings_;
    std::unordered_map<std::string, Bytes> contents_;
};

// A path as it was typed in this absolute folder, made absolute and normal. Links are not followed.
std::string absolute_path(std::string_view folder, std::string_view path);

}  // namespace difbuild
