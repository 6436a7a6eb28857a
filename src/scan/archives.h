// Tribes 2 keeps most of its files in .vl2 archives, which are zips that lie in a mod folder.
#pragma once

#include <map>

#include "base/file_view.h"
#include "formats/zip/archive.h"

namespace difbuild::scan {

// Reads paths that lead into an archive too, such as "base/lush.vl2/textures/lush/wall.png". Not thread-safe.
class ArchiveView : public FileView {
public:
    explicit ArchiveView(FileView& files) : files_(files) {}

    // In the archives of a mod folder, where the last by name wins. Throws an Error that names a damaged one.
    std::optional<std::string> find_archived(const std::string& mod, const std::string& name);

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        return files_.find(folder, name);
    }
    std::vector<std::string> match(const std::string& pattern) override { return files_.match(pattern); }
    ByteView read(const std::string& path) override;

private:
    const zip::Archive& open(const std::string& path);

    FileView& files_;
    std::map<std::string, zip::Archive> archives_;
    std::map<std::string, Bytes> entries_;
};

bool is_archive(std::string_view path);

}  // namespace difbuild::scan
