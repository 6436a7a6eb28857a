#include "compile/light/packing.h"

#include <numeric>

#include "compile/surfaces/lumel_grid.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

constexpr std::uint32_t padding = 2 * lightmap_border;

// Shelves from the top, each filled with columns from the left. Takes rectangles from the front of `order`,
// tallest first, and returns how many fit.
std::size_t fill(image::Size sheet, std::span<const std::uint32_t> order,
                 std::span<dif::Rectangle> rectangles) {
    dif::Rectangle shelf, column;
    for (std::size_t i = 0; i < order.size(); ++i) {
        dif::Rectangle& rectangle = rectangles[order[i]];
        const std::uint32_t width = rectangle.width + padding, height = rectangle.height + padding;
        if (column.height + height > shelf.height || column.x + width >= sheet.width)
            column = {column.x + column.width};
        if (height > shelf.height || column.x + width >= sheet.width) {
            shelf = {0, shelf.y + shelf.height, 0, height};
            column = {};
        }
        if (shelf.y + shelf.height >= sheet.height || width >= sheet.width) return i;
        rectangle.x = column.x + lightmap_border;
        rectangle.y = shelf.y + column.height + lightmap_border;
        column.width = std::max(column.width, width);
        column.height += height;
    }
    return order.size();
}

}  // namespace

std::vector<PackedSheet> pack(std::span<dif::Rectangle> rectangles, std::uint32_t least_side) {
    std::vector<std::uint32_t> order(rectangles.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(rectangles[a].height, rectangles[a].width) >
               std::pair(rectangles[b].height, rectangles[b].width);
    });

    std::vector<PackedSheet> sheets;
    for (std::span<const std::uint32_t> rest = order; !rest.empty();) {
        image::Size size{least_side, least_side};
        std::size_t count = fill(size, rest, rectangles);
        while (count < rest.size() && size.width < dif::max_sheet_side) {
            (size.height == size.width ? size.height : size.width) *= 2;
            count = fill(size, rest, rectangles);
        }
        if (count == 0) throw std::logic_error("a lightmap is larger than a sheet");
        sheets.push_back({size, {rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(count)}});
        rest = rest.subspan(count);
    }
    return sheets;
}

}  // namespace difbuild::compile
