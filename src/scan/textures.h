// Where a map's textures are. The same search serves a project, whose paths are relative to its root, and
// map2dif, whose paths are absolute: it walks up from a start folder and stops short of the root, "" or "/".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.h"
#include "base/file_view.h"
#include "formats/image/image.h"

namespace difbuild::scan {

// The search for one file, and how it went.
struct Lookup {
    std::string name;                 // As the map spells it.
    std::optional<std::string> path;  // The file that was found, spelled as on the disk.
    std::vector<std::string> tried;   // The paths that were tried in vain, in order.
};

struct Texture {
    Lookup lookup;
    bool in_wad = false;  // If so, the path is the wad's.
    image::Size size;     // Zero if it was not found.
};

struct SearchSettings {
    std::string map;      // Wads are named relative to its folder.
    std::string start;    // The map's folder, unless the user names a texture folder.
    std::string wad_key;  // Worldspawn's `wad`.
    bool parents = true;  // False for map2dif's -s.
};

// Decodes a file, and says which it was if that fails.
auto decode_file(FileView& files, const std::string& path, const auto& decode) {
    const ByteView bytes = files.read(path);
    try {
        return decode(bytes);
    } catch (const Error& error) {
        throw Error(error.diagnostic().message, path);
    }
}

// `start`, and each folder above it short of the root.
std::vector<std::string> folders_upward(std::string_view start);

// Whether the search finds an image file for the texture. This reads no file, and a wad's textures do not
// count.
bool has_image(FileView& files, const SearchSettings& settings, std::string_view name);

class TextureSearch {
public:
    // Looks for the wads at once, but opens them only when a texture has no image file.
    TextureSearch(FileView& files, SearchSettings settings);

    // Never looks above the folders of the search, whatever the name holds. Throws an Error that names the
    // image or wad if that is damaged.
    Texture find(std::string_view name);
    // For a texture that was not found: where was looked, what is near it, and what to do.
    std::string describe_missing(const Texture& texture);

    // The wads that worldspawn's key names. If a texture had no image file, a wad that is named after the map
    // and lies beside it follows them.
    const std::vector<Lookup>& wads() const { return wads_; }
    const std::string& wad_folder() const { return wad_folder_; }

private:
    Lookup find_wad(std::string_view written);
    void open_wads();
    std::optional<std::string> find_elsewhere(std::string_view name);
    std::optional<std::string> find_near_miss(const std::vector<std::string>& folders,
                                              const std::string& name);
    const std::vector<std::string>& names_in(const std::string& folder);

    struct WadTexture {
        std::string name;
        std::string wad;
        image::Size size;
    };

    FileView& files_;
    SearchSettings settings_;
    std::string wad_folder_;  // The first wad's name, which the original takes for a sub-folder.
    std::vector<Lookup> wads_;
    bool wads_opened_ = false;
    std::map<std::string, WadTexture> wad_textures_;               // By name in lower case.
    std::map<std::string, std::vector<std::string>> image_names_;  // By folder.
};

struct Pixels {
    image::Image image;
    bool lacks_palette = false;  // It is from a WAD2, and grey, because no palette.lmp was found near that.
};

// Reads the pixels of a texture that was found. Throws an Error that names the file.
Pixels read_pixels(FileView& files, const Texture& texture);
image::Size read_image_size(FileView& files, const std::string& path);

// A name's last part, which is all that wads and the game know of it.
std::string_view bare_name(std::string_view name);

}  // namespace difbuild::scan
