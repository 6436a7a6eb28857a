// Games that players already have: the manifest's `stock`. Each is searched as if it were the project's root,
// after the project itself, and its files are never packed.
#pragma once

#include "base/file_view.h"

namespace difbuild::scan {

struct Stock {
    std::vector<std::string> roots;

    // As FileView::find, in these games alone. `folder` is one of the project's.
    std::optional<std::string> find(FileView& files, std::string_view folder, std::string_view name) const;
    // Where a path of the project lies in each game. Nowhere, if it leaves the root.
    std::vector<std::string> counterparts(std::string_view path) const;
    // If the path leads into one of these games, the part of it from that game's root on.
    std::optional<std::string> path_in_game(std::string_view path) const;
    bool holds(std::string_view path) const { return path_in_game(path).has_value(); }
    // Whether one of these games has just these bytes at this path of the project.
    bool has_copy(FileView& files, std::string_view path, ByteView bytes) const;
};

// The stock games alone, for a search that was written for the project. It answers with their real paths.
class StockView : public FileView {
public:
    StockView(FileView& files, Stock stock) : files_(files), stock_(std::move(stock)) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        return stock_.find(files_, folder, name);
    }
    std::vector<std::string> match(const std::string& pattern) override;
    ByteView read(const std::string& path) override { return files_.read(path); }

private:
    FileView& files_;
    Stock stock_;
};

}  // namespace difbuild::scan
