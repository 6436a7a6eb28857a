#include "scan/bundle/paths.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "scan/game_search.h"

namespace difbuild::scan {
namespace {

// What a mod folder of Tribes 2 holds.
constexpr auto mod_folders = std::to_array<std::string_view>(
    {"audio", "fonts", "gui", "interiors", "missions", "music", "scripts", "shapes", "terrains", "textures"});

// The folder that the game puts in front of the name of such a file; empty if there is none.
std::string_view fixed_folder(std::string_view path) {
    const std::string extension = lower(extension_of(path));
    if (extension == ".mis") return "missions";
    if (extension == ".dts") return "shapes";
    return extension == ".ter" || extension == ".nav" || extension == ".spn" ? "terrains" : "";
}

std::string common_folder(std::string_view a, std::string_view b) {
    while (!is_within(b, a)) a = folder_of(a);
    return std::string(a);
}

}  // namespace

std::vector<std::string> shared_folders(const std::set<std::string>& users, std::string_view image) {
    std::map<std::string, std::string> by_top_folder;
    for (const std::string& user : users) {
        const std::vector<std::string> searched = folders_upward(folder_of(user));
        std::string& shared = by_top_folder.try_emplace(searched.back(), searched.front()).first->second;
        shared = common_folder(shared, searched.front());
    }
    const std::string own(folder_of(image));
    std::vector<std::string> folders;
    folders.reserve(by_top_folder.size());
    for (const auto& [top, shared] : by_top_folder)
        folders.push_back(!own.empty() && is_within(shared, own) ? own : shared);
    return folders;
}

std::string tribes2_interior_path(std::string_view path) {
    return mod_of(folder_of(path)) ? std::string(path) : join_path("base/interiors", name_of(path));
}

std::string path_in_archive(std::string_view path) {
    if (equal_ignoring_case(extension_of(path), ".dif")) {
        const std::string placed = tribes2_interior_path(path);
        const std::string mod = mod_of(folder_of(placed)).value_or("");
        return placed.substr(mod.empty() ? 0 : mod.size() + 1);
    }
    const std::string_view fixed = fixed_folder(path);
    for (const std::string_view folder : split(folder_of(path), "/")) {
        const std::string name = lower(folder);
        if (fixed.empty() ? std::ranges::count(mod_folders, name) > 0 : name == fixed)
            return std::string(path.substr(static_cast<std::size_t>(folder.data() - path.data())));
    }
    if (!fixed.empty()) return join_path(fixed, name_of(path));
    constexpr std::string_view base = "base/";
    return std::string(path.substr(lower(path).starts_with(base) ? base.size() : 0));
}

bool unpacks_safely(std::string_view path) {
    const auto forbidden = [](unsigned char c) {
        return c < ' ' || std::string_view("\\:*?\"<>|").find(c) != std::string_view::npos;
    };
    const auto loses_its_end = [](std::string_view name) {
        return name.ends_with('.') || name.ends_with(' ');
    };
    return !path.starts_with('/') && std::ranges::none_of(path, forbidden) &&
           std::ranges::none_of(split(path, "/"), loses_its_end);
}

}  // namespace difbuild::scan
