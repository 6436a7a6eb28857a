#pragma once

#include <map>

#include "scan/stock.h"

namespace difbuild::scan {

// Finds the file that a path which leads nowhere was most likely meant for. It lists each folder once.
class NearestFile {
public:
    NearestFile(FileView& files, Stock stock) : files_(files), stock_(std::move(stock)) {}

    // A file of that very name elsewhere in the project, or else one of a like name in the path's folder.
    std::optional<std::string> find(const std::string& path);
    // An image of a like name in that folder, whatever its extension.
    std::optional<std::string> find_image(const std::string& path);

private:
    struct Listing {
        std::vector<std::string> stems;
        std::map<std::string, std::string> paths;  // By stem in lower case.
    };

    const Listing& list(const std::string& folder, const std::vector<std::string>& extensions);
    static std::optional<std::string> nearest_in(const Listing& listing, std::string_view stem);

    FileView& files_;
    Stock stock_;
    std::map<std::pair<std::string, std::vector<std::string>>, Listing> listings_;
};

}  // namespace difbuild::scan
