#include "scan/materials.h"

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace difbuild::scan {
namespace {

constexpr auto stock_with_shadows = std::to_array<std::string_view>(
    {"edge_white", "friction_high", "friction_low", "tile_advanced", "tile_advanced_blue",
     "tile_advanced_green", "tile_beginner", "tile_beginner_blue", "tile_beginner_red", "tile_intermediate",
     "tile_intermediate_green", "tile_intermediate_red"});
constexpr auto other_stock = std::to_array<std::string_view>(
    {"beam", "beam_side", "plate_1", "plate_1_small", "sizer_32", "sizer_64", "sizer_128", "sizer_256",
     "sizer_512", "sizer_1024", "sizer_circle", "stripe_caution", "tile_underside", "tube_cool",
     "tube_neutral", "tube_warm", "wall_beginner"});

}  // namespace

bool is_stock_material(std::string_view name) {
    constexpr std::string_view shadow = "_shadow";
    std::string plain = lower(name);
    if (std::ranges::count(other_stock, plain) > 0) return true;
    if (plain.ends_with(shadow)) plain.resize(plain.size() - shadow.size());
    return std::ranges::count(stock_with_shadows, plain) > 0;
}

std::vector<std::string> materials_files(FileView& files) {
    std::vector<std::string> paths = files.match("**/*.mat.json");
    for (std::string& path : files.match("**/materials.cs")) paths.push_back(std::move(path));
    return paths;
}

void MaterialTable::add(FileView& files, const std::string& path, Diagnostics& diagnostics) {
    try {
        for (materials::Material& material : materials::read(path, files.read(path))) {
            std::string name = lower(material.map_to);
            by_name_.try_emplace(std::move(name), Entry{std::move(material), path});
        }
    } catch (const Error& error) {
        diagnostics.add({Severity::warning, error.diagnostic().message, path}, path);
    }
}

const MaterialTable::Entry* MaterialTable::find(std::string_view name) const {
    const auto found = by_name_.find(lower(name));
    return found != by_name_.end() ? &found->second : nullptr;
}

}  // namespace difbuild::scan
