#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/detail_map/bake.h"
#include "assets/detail_map/script.h"
#include "base/text/paths.h"
#include "stages/named_files.h"
#include "stages/pictures.h"

namespace difbuild::stages {
namespace {

using image::Image;

// One number stands for them all.
template <std::size_t Count>
std::array<double, Count> numbers_of(const Options& options, std::string_view name) {
    const std::vector<double> given = options.numbers(name);
    if (given.size() != 1 && given.size() != Count) {
        throw Error(fmt::format("`{}` has {} numbers; give 1 or {}", name, given.size(), Count));
    }
    std::array<double, Count> values{};
    for (std::size_t i = 0; i < Count; ++i) values[i] = given[i % given.size()];
    return values;
}

// A width alone keeps the texture's shape.
image::Size size_of(const Options& options, const Image& texture) {
    if (!options.has("size")) return {texture.width, texture.height};
    auto [width, height] = numbers_of<2>(options, "size");
    if (options.list("size").size() == 1)
        height = std::max(1.0, std::round(width * texture.height / texture.width));
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

Image read_detail(Stage& stage) {
    const std::string path(stage.part("detail-path"));
    Image detail = read_picture(path, stage.read(path));
    if (stage.options().flag("recentre")) return detail_map::recentred(std::move(detail));
    if (!detail_map::is_centred(detail)) {
        const auto [red, green, blue] = detail_map::mean_colour(detail);
        stage.diagnostics().add(
            {Severity::warning,
             fmt::format("the detail map's mean is ({:.0f}, {:.0f}, {:.0f}), not 128, so it shifts the "
                         "brightness of the whole surface; set `recentre` to correct that",
                         red, green, blue),
             path});
    }
    return detail;
}

Image preview_of(Stage& stage, const Image& baked) {
    const std::string path(stage.part("shadow-path"));
    std::array<std::uint8_t, 3> light{};
    if (stage.options().has("vertex-light")) {
        std::copy_n(numbers_of<3>(stage.options(), "vertex-light").begin(), 3, light.begin());
    } else if (path.empty()) {
        light.fill(128);
    }
    if (path.empty()) return detail_map::lit(baked, nullptr, light);
    const Image shadow = read_picture(path, stage.read(path));
    return detail_map::lit(baked, &shadow, light);
}

}  // namespace

void detail_map_find(Stage& stage) {
    stage.give("shadow-path", file_of_option(stage, "shadow"));
    stage.give("detail-path", file_of_option(stage, "detail"));
}

void detail_map_bake(Stage& stage) {
    const Options& options = stage.options();
    const detail_map::Scale scale = numbers_of<2>(options, "scale");
    if (scale[0] != std::floor(scale[0]) || scale[1] != std::floor(scale[1])) {
        stage.diagnostics().warning(0,
                                    "`scale` is not a whole number, so the result will not tile; round it");
    }
    const Image texture = read_picture(stage.source_path(), stage.part("source"));
    const Image detail = read_detail(stage);
    const Image baked = detail_map::bake(texture, detail, scale, size_of(options, texture));

    const std::string& compression = options.text("compression");
    const Encoding encoding{static_cast<int>(options.integer("quality")),
                            compression == "dxt1"   ? dds::Compression::dxt1
                            : compression == "dxt5" ? dds::Compression::dxt5
                                                    : dds::Compression::none};
    const auto write = [&](std::string_view output, const Image& picture) {
        stage.give(output, write_picture(stage.output_path(output), picture, encoding));
    };
    write("baked", baked);
    if (options.has("mips")) write("baked-mips", baked);
    if (options.has("detail-output")) write("detail-copy", detail);
    if (options.has("preview")) write("lit", preview_of(stage, baked));
}

void detail_map_script(Stage& stage) {
    const Options& options = stage.options();
    const std::string_view own_detail =
        name_of(options.has("detail-output") ? options.text("detail-output") : stage.part("detail-path"));
    std::vector<std::string> entries = options.list("material");
    if (entries.empty()) entries.emplace_back(stem_of(stage.source_path()));
    std::vector<detail_map::Material> materials;
    for (const std::string& entry : entries) {
        const std::size_t equals = entry.find('=');
        materials.push_back({entry.substr(0, equals),
                             equals == std::string::npos ? std::string(own_detail) : entry.substr(equals + 1),
                             numbers_of<2>(options, "scale")});
    }
    stage.give("materials", detail_map::material_script(materials));
}

}  // namespace difbuild::stages
