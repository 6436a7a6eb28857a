#include "viewer/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "assets/preview/sampler.h"
#include "base/data/table.h"
#include "base/text/text.h"

namespace difbuild::viewer {
namespace {

using preview::Polygon;
using Polygons = std::vector<Polygon>;
using Order = std::vector<std::uint32_t>;

// page/shape.ts has the same two.
constexpr std::uint8_t outdoors_flag = 1;
constexpr std::uint8_t portal_flag = 2;

void append_floats(Bytes& out, std::initializer_list<double> values) {
    for (const double value : values) append(out, static_cast<float>(value));
}

Order as_they_are(std::size_t count) {
    Order order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

Bytes shape_blob(const Polygons& polygons, const Order& order) {
    Bytes starts, planes, colours, corners;
    std::uint32_t count = 0;
    append(starts, static_cast<std::uint32_t>(order.size()));
    for (const std::uint32_t index : order) {
        const Polygon& polygon = polygons[index];
        append(starts, count);
        count += polygon.ring.size();
        const auto& [normal, d] = polygon.plane;
        append_floats(planes, {normal.x, normal.y, normal.z, d});
        for (int channel = 0; channel < 3; ++channel)
            append(colours, preview::to_byte(polygon.tint[channel]));
        append<std::uint8_t>(colours,
                             (polygon.outdoors ? outdoors_flag : 0) | (polygon.is_portal ? portal_flag : 0));
        for (const Vec3& corner : polygon.ring) append_floats(corners, {corner.x, corner.y, corner.z});
    }
    append(starts, count);
    return starts + planes + colours + corners;
}

Bytes texturing_blob(const Polygons& polygons, const Order& order) {
    Bytes blob;
    for (const std::uint32_t index : order) {
        const auto& [u, v] = polygons[index].texture;
        for (const Vec3& corner : polygons[index].ring)
            append_floats(blob, {u.distance(corner), v.distance(corner)});
    }
    return blob;
}

Order group_by_material(const Polygons& polygons, std::vector<Block::Group>& groups) {
    std::map<std::string, Order> by_material;
    for (std::uint32_t i = 0; i < polygons.size(); ++i) by_material[lower(polygons[i].material)].push_back(i);
    Order order;
    for (const auto& [material, own] : by_material) {
        groups.push_back({material, append_slice(order, own).count});
    }
    return order;
}

// In rows, the tallest first. The atlas comes out about square.
void lay_out_sheets(const std::vector<image::Size>& sizes, Block& block) {
    std::uint64_t area = 0;
    std::uint64_t width = 1;
    for (const image::Size& size : sizes) {
        area += std::uint64_t{size.width} * size.height;
        while (width < size.width || width * width < area) width *= 2;
    }
    Order order = as_they_are(sizes.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return sizes[a].height > sizes[b].height; });
    block.atlas = {static_cast<std::uint32_t>(width), 1};
    block.sheets.resize(sizes.size());
    std::uint32_t x = 0, y = 0;
    for (const std::uint32_t index : order) {
        if (x + sizes[index].width > width) std::tie(x, y) = std::pair(0, block.atlas.height);
        block.sheets[index] = {x, y};
        x += sizes[index].width;
        block.atlas.height = std::max(block.atlas.height, y + sizes[index].height);
    }
}

void add_lighting(const dif::Interior& interior, const Polygons& polygons, const Order& order, Block& block,
                  Blobs& blobs) {
    const std::vector<dif::Sheet>& sheets = interior.lighting.sheets;
    std::vector<image::Size> sizes;
    sizes.reserve(sheets.size());
    for (const dif::Sheet& sheet : sheets) sizes.push_back(image::read_size(sheet.png));
    lay_out_sheets(sizes, block);
    for (std::size_t i = 0; i < sheets.size(); ++i) block.sheets[i].png = blobs.add(sheets[i].png);

    Bytes blob;
    const auto add_place = [&](const Polygon& polygon, const Vec3& corner) {
        if (polygon.sheet == nullptr) return append_floats(blob, {-1e6, -1e6});
        const std::size_t sheet = polygon.sheet - sheets.data();
        append_floats(blob,
                      {block.sheets[sheet].x + polygon.lightmap.u.distance(corner) * sizes[sheet].width,
                       block.sheets[sheet].y + polygon.lightmap.v.distance(corner) * sizes[sheet].height});
    };
    const Polygons alarmed = block.has_alarm ? preview::polygons_of(interior, {.alarm = true}) : Polygons{};
    for (const std::uint32_t index : order) {
        for (const Vec3& corner : polygons[index].ring) {
            add_place(polygons[index], corner);
            add_place((block.has_alarm ? alarmed : polygons)[index], corner);
        }
    }
    block.lighting = blobs.add(std::move(blob));
}

// `name` tells this block from every other, in any file.
Block block_of(const std::shared_ptr<const dif::Interior>& interior, const std::string& name,
               dif::Target target, Blobs& blobs) {
    Block block{interior->min_pixels, interior->bounds, interior->lighting.has_alarm};
    const Polygons polygons = preview::polygons_of(*interior, {});
    const Order order = group_by_material(polygons, block.groups);
    block.shape = blobs.add(shape_blob(polygons, order));
    block.texturing = blobs.add(texturing_blob(polygons, order));
    add_lighting(*interior, polygons, order, block, blobs);

    const auto add_view = [&](preview::Show show) {
        return blobs.add_lazily(hash_of(fmt::format("{} {}", name, static_cast<int>(show))),
                                [interior, show] {
                                    const Polygons shown = preview::polygons_of(*interior, {.show = show});
                                    return shape_blob(shown, as_they_are(shown.size()));
                                });
    };
    block.zones = add_view(preview::Show::zones);
    block.hulls = add_view(preview::Show::hulls);
    block.limits = dif::usage(*interior, target);
    return block;
}

}  // namespace

Model read_model(ByteView bytes, dif::Target target) {
    Model model{std::make_shared<const dif::File>(dif::read(bytes))};
    const std::string content = to_hex(hash_of(bytes));
    const auto add = [&](const std::vector<dif::Interior>& interiors, std::vector<Block>& blocks) {
        for (const dif::Interior& interior : interiors) {
            const std::string name =
                fmt::format("{} {}", content, model.levels.size() + model.moving_parts.size());
            blocks.push_back(block_of({model.file, &interior}, name, target, model.blobs));
        }
    };
    add(model.file->levels, model.levels);
    add(model.file->sub_objects, model.moving_parts);
    return model;
}

Bytes pixels_blob(const image::Image& image) {
    Bytes blob;
    append(blob, image.width);
    append(blob, image.height);
    const std::size_t start = blob.size(), count = std::size_t{image.width} * image.height;
    blob.resize(start + 4 * count, '\xFF');
    for (std::size_t i = 0; i < count; ++i)
        std::memcpy(&blob[start + 4 * i], &image.pixels[image.channels * i], 3);
    return blob;
}

}  // namespace difbuild::viewer
