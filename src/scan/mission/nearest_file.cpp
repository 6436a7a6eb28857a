#include "scan/mission/nearest_file.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::scan {
namespace {

constexpr const char* every_folder = "**";

}  // namespace

const NearestFile::Listing& NearestFile::list(const std::string& folder,
                                              const std::vector<std::string>& extensions) {
    const auto [known, added] = listings_.try_emplace({lower(folder), extensions});
    Listing& listing = known->second;
    if (!added) return listing;
    std::vector<std::string> folders{folder};
    if (folder != every_folder) std::ranges::move(stock_.counterparts(folder), std::back_inserter(folders));
    for (const std::string& place : folders) {
        for (const std::string& extension : extensions) {
            for (const std::string& path : files_.match(join_path(place, "*" + extension))) {
                if (listing.paths.try_emplace(lower(stem_of(path)), path).second)
                    listing.stems.emplace_back(stem_of(path));
            }
        }
    }
    return listing;
}

std::optional<std::string> NearestFile::nearest_in(const Listing& listing, std::string_view stem) {
    const std::optional<std::string> nearest = nearest_word(stem, listing.stems);
    return nearest ? std::optional(listing.paths.at(lower(*nearest))) : std::nullopt;
}

std::optional<std::string> NearestFile::find(const std::string& path) {
    if (has_wildcard(path)) return std::nullopt;
    const std::vector<std::string> extension{lower(extension_of(path))};
    if (!extension[0].empty()) {
        const Listing& everywhere = list(every_folder, extension);
        if (const auto same = everywhere.paths.find(lower(stem_of(path))); same != everywhere.paths.end())
            return same->second;
    }
    return nearest_in(list(std::string(folder_of(path)), extension), stem_of(path));
}

std::optional<std::string> NearestFile::find_image(const std::string& path) {
    if (has_wildcard(path)) return std::nullopt;
    const std::vector<std::string> extensions{".jpg", ".png", ".gif", ".bmp", ".jpeg", ".dds", ".tga"};
    const bool has_extension = std::ranges::count(extensions, lower(extension_of(path))) > 0;
    return nearest_in(list(std::string(folder_of(path)), extensions),
                      has_extension ? stem_of(path) : name_of(path));
}

}  // namespace difbuild::scan
