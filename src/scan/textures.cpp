#include "scan/textures.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/wad/wad.h"

namespace difbuild::scan {
namespace {

constexpr std::array image_extensions{".png", ".jpg"};
constexpr std::array other_extensions{".jpeg", ".tga", ".bmp", ".gif", ".dds"};

// The folders within a texture's name, without any that lead upward or name a drive.
std::string folders_in(std::string_view name) {
    std::string path;
    for (const std::string_view part : split(name.substr(0, name.size() - bare_name(name).size()), "/\\")) {
        if (part != "." && part != ".." && !part.ends_with(':')) path = join_path(path, part);
    }
    return path;
}

std::vector<std::string_view> wad_paths(std::string_view key) {
    std::vector<std::string_view> paths;
    for (const std::string_view path : split(key, ";")) {
        if (!bare_name(trim(path)).empty()) paths.push_back(trim(path));
    }
    return paths;
}

// The folders that `folder` and `start` share are spelled rightly; in the rest, case is ignored.
std::optional<std::string> find_in(FileView& files, std::string_view start, std::string_view folder,
                                   std::string_view name) {
    while (!is_top(start) && !is_within(folder, start)) start = folder_of(start);
    if (is_top(start) && !start.empty()) start = root_of(folder);
    folder.remove_prefix(start.size());
    if (folder.starts_with('/')) folder.remove_prefix(1);
    return files.find(std::string(start), join_path(folder, name));
}

bool try_file(FileView& files, std::string_view start, std::string_view folder, std::string_view name,
              Lookup& lookup) {
    std::string path = join_path(folder, name);
    if (std::ranges::find(lookup.tried, path) != lookup.tried.end()) return false;
    lookup.path = find_in(files, start, folder, name);
    if (!lookup.path) lookup.tried.push_back(std::move(path));
    return lookup.path.has_value();
}

std::string wad_folder_of(std::string_view wad_key) {
    const std::vector<std::string_view> paths = wad_paths(wad_key);
    const std::string_view name = paths.empty() ? "" : bare_name(paths[0]);
    return std::string(name.substr(0, name.find('.')));
}

// In the order in which they are searched for a texture of this name.
std::vector<std::string> folders_for(const SearchSettings& settings, std::string_view name) {
    std::vector<std::string> folders;
    const std::string below = join_path(wad_folder_of(settings.wad_key), folders_in(name));
    for (std::string_view at = below; !at.empty(); at = folder_of(at))
        folders.push_back(join_path(settings.start, at));
    for (std::string& folder : folders_upward(settings.start)) folders.push_back(std::move(folder));
    if (!settings.parents) folders.resize(1);
    return folders;
}

bool find_image(FileView& files, const SearchSettings& settings, Lookup& lookup) {
    const std::string name(bare_name(lookup.name));
    for (const std::string& folder : folders_for(settings, lookup.name)) {
        for (const char* extension : image_extensions) {
            if (try_file(files, settings.start, folder, name + extension, lookup)) return true;
        }
    }
    return false;
}

ByteView find_palette(FileView& files, const std::string& wad_path) {
    std::vector<std::string> folders = folders_upward(folder_of(wad_path));
    if (!leaves_root(wad_path)) folders.emplace_back();
    for (const std::string& folder : folders) {
        for (const char* name : {"palette.lmp", "gfx/palette.lmp"}) {
            if (const auto path = files.find(folder, name))
                return files.read(*path).substr(0, wad::palette_size);
        }
    }
    return {};
}

}  // namespace

std::string_view bare_name(std::string_view name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

std::vector<std::string> folders_upward(std::string_view start) {
    std::vector<std::string> folders{std::string(start)};
    for (auto at = folder_of(start); !is_top(at) && name_of(at) != ".."; at = folder_of(at)) {
        folders.emplace_back(at);
    }
    return folders;
}

bool has_image(FileView& files, const SearchSettings& settings, std::string_view name) {
    Lookup lookup{std::string(name)};
    return find_image(files, settings, lookup);
}

TextureSearch::TextureSearch(FileView& files, SearchSettings settings)
    : files_(files), settings_(std::move(settings)), wad_folder_(wad_folder_of(settings_.wad_key)) {
    for (const std::string_view path : wad_paths(settings_.wad_key)) wads_.push_back(find_wad(path));
}

Lookup TextureSearch::find_wad(std::string_view written) {
    Lookup lookup{std::string(written)};
    const std::string_view map_folder = folder_of(settings_.map);
    const bool in_project = !is_absolute(settings_.map);
    const std::string path = normal_path(written);
    const bool relative = !leaves_root(path) || is_within(path, "..");

    std::vector<std::string> places{relative ? normal_path(join_path(map_folder, path)) : path};
    if (in_project) places.push_back(path);  // Editors also save the path from the game's root.
    for (const std::string& place : places) {
        if (in_project ? leaves_root(place) : !is_absolute(place)) continue;
        // Windows would log in to any server that a downloaded map names.
        if (place.starts_with("//") && root_of(place) != root_of(settings_.map)) continue;
        if (try_file(files_, map_folder, folder_of(place), name_of(place), lookup)) return lookup;
    }
    for (const std::string& folder : folders_for(settings_, {})) {
        if (try_file(files_, settings_.start, folder, bare_name(written), lookup)) break;
    }
    return lookup;
}

void TextureSearch::open_wads() {
    if (std::exchange(wads_opened_, true)) return;
    const std::string own_name = std::string(stem_of(settings_.map)) + ".wad";
    const auto own = files_.find(std::string(folder_of(settings_.map)), own_name);
    if (own && std::ranges::find(wads_, own, &Lookup::path) == wads_.end()) wads_.push_back({own_name, own});
    for (const Lookup& lookup : wads_) {
        if (!lookup.path) continue;
        for (const wad::Texture& texture : decode_file(files_, *lookup.path, wad::read)) {
            wad_textures_.try_emplace(lower(texture.name),
                                      WadTexture{texture.name, *lookup.path, texture.size});
        }
    }
}

Texture TextureSearch::find(std::string_view name) {
    Texture texture{{std::string(name)}};
    if (find_image(files_, settings_, texture.lookup)) {
        texture.size = read_image_size(files_, texture.lookup.path.value_or(""));
        return texture;
    }
    open_wads();
    if (const auto held = wad_textures_.find(lower(bare_name(name))); held != wad_textures_.end()) {
        texture.lookup.path = held->second.wad;
        texture.in_wad = true;
        texture.size = held->second.size;
    }
    return texture;
}

const std::vector<std::string>& TextureSearch::names_in(const std::string& folder) {
    const auto [known, added] = image_names_.try_emplace(folder);
    if (added && !has_wildcard(folder)) {
        for (const char* extension : image_extensions) {
            for (const std::string& path : files_.match(join_path(folder, std::string("*") + extension))) {
                known->second.emplace_back(stem_of(path));
            }
        }
    }
    return known->second;
}

// A file that the user probably takes for the texture, with the reason why it is not.
std::optional<std::string> TextureSearch::find_near_miss(const std::vector<std::string>& folders,
                                                         const std::string& name) {
    const bool in_project = !is_absolute(settings_.start);
    const std::string top(root_of(settings_.start));
    for (const std::string& root : {top, in_project ? std::string("..") : top}) {
        for (const char* extension : image_extensions) {
            if (const auto path = files_.find(root, name + extension)) {
                return fmt::format("{} lies {} the root, where the game never looks; move it to {}", *path,
                                   leaves_root(root) && in_project ? "above" : "in",
                                   folders.back().empty() ? "the root" : folders.back());
            }
        }
    }
    for (const std::string& folder : folders) {
        for (const char* extension : other_extensions) {
            if (const auto path = find_in(files_, settings_.start, folder, name + extension)) {
                return fmt::format("save {} as .png or .jpg", *path);
            }
        }
    }
    return std::nullopt;
}

// Many projects keep their textures in a folder beside that of the maps.
std::optional<std::string> TextureSearch::find_elsewhere(std::string_view name) {
    if (is_absolute(settings_.start) || has_wildcard(name)) return std::nullopt;
    for (const char* extension : image_extensions) {
        std::vector<std::string> paths;
        try {
            paths = files_.match(fmt::format("**/{}{}", bare_name(name), extension));
        } catch (const Error&) {
            return std::nullopt;  // A hint is not worth an error about some folder that cannot be listed.
        }
        if (paths.empty()) continue;
        const std::string below = lower("/" + folders_in(name));
        const auto fitting = std::ranges::find_if(
            paths, [&](const std::string& path) { return lower(folder_of(path)).ends_with(below); });
        const std::string& path = fitting != paths.end() ? *fitting : paths[0];
        std::string_view start = folder_of(path);
        if (fitting != paths.end()) start.remove_suffix(below.size());
        return fmt::format(
            "{} is off the search; move it, or start there with --textures {} or the manifest's textures",
            path, start);
    }
    return std::nullopt;
}

std::string TextureSearch::describe_missing(const Texture& texture) {
    const std::string name(bare_name(texture.lookup.name));
    const std::vector<std::string> folders = folders_for(settings_, texture.lookup.name);
    std::vector<std::string> places;
    std::vector<std::string> known_names;
    for (const std::string& folder : folders) {
        places.push_back(folder.empty() ? "the root" : folder);
        known_names.insert(known_names.end(), names_in(folder).begin(), names_in(folder).end());
    }
    for (const auto& held : wad_textures_) known_names.push_back(held.second.name);
    std::vector<std::string> absent_wads;
    for (const Lookup& lookup : wads_) {
        if (lookup.path) places.push_back(*lookup.path);
        if (!lookup.path) absent_wads.emplace_back(bare_name(lookup.name));
    }

    std::string text = fmt::format("texture '{}' was not found: no {}.png or .jpg in {}", texture.lookup.name,
                                   name, join(places, ", "));
    if (!absent_wads.empty()) text += fmt::format(" (and there is no {})", join(absent_wads, ", "));
    if (const auto near_miss = find_near_miss(folders, name)) return text + "; " + *near_miss;
    if (const auto elsewhere = find_elsewhere(texture.lookup.name)) return text + "; " + *elsewhere;
    if (const auto nearest = nearest_word(name, known_names))
        return text + fmt::format("; did you mean '{}'?", *nearest);
    return text + "; add the image, or give the faces another texture";
}

image::Size read_image_size(FileView& files, const std::string& path) {
    return decode_file(files, path, image::read_size);
}

Pixels read_pixels(FileView& files, const Texture& texture) {
    const std::string path = texture.lookup.path.value_or("");
    if (!texture.in_wad) return {decode_file(files, path, image::read)};
    for (wad::Texture& held : decode_file(files, path, wad::read)) {
        if (!equal_ignoring_case(held.name, bare_name(texture.lookup.name))) continue;
        if (held.palette.empty()) held.palette = find_palette(files, path);
        return {wad::to_image(held), held.palette.empty()};
    }
    throw Error(fmt::format("the wad no longer holds '{}'; build again", texture.lookup.name), path);
}

}  // namespace difbuild::scan
