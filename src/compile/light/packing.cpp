#include "compile/light/packing.h"

#include <bit>
#include <numeric>

#include "base/threads/parallel.h"
#include "compile/surfaces/lumel_grid.h"
#include "formats/dif/limits.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using Numbers = std::vector<std::uint32_t>;
using Rectangles = std::span<dif::Rectangle>;

constexpr std::uint32_t padding = 2 * lightmap_border;
constexpr std::size_t sheet_area = std::size_t{dif::max_sheet_side} * dif::max_sheet_side;
// Each neighbourhood ends in a sheet that is partly empty, and an edit to a brush repacks about half of one.
constexpr std::size_t neighbourhood_area = 8 * sheet_area;

std::uint32_t area_of(const dif::Rectangle& rectangle) {
    return (rectangle.width + padding) * (rectangle.height + padding);
}

// Among those of one height, the widest first. Equal ones keep their order.
void sort_tallest_first(Numbers& numbers, Rectangles rectangles) {
    Numbers sorted(numbers.size());
    for (const auto side : {&dif::Rectangle::width, &dif::Rectangle::height}) {
        std::array<std::uint32_t, max_lightmap_side + 1> starts{};
        for (const std::uint32_t i : numbers) {
            if (rectangles[i].*side > max_lightmap_side)
                throw std::logic_error("a lightmap is larger than a sheet");
            ++starts[rectangles[i].*side];
        }
        std::exclusive_scan(starts.rbegin(), starts.rend(), starts.rbegin(), 0U);
        for (const std::uint32_t i : numbers) sorted[starts[rectangles[i].*side]++] = i;
        numbers.swap(sorted);
    }
}

// Shelves from the top, each filled with columns from the left. `numbers` has the tallest first. Gives those
// that do not fit.
Numbers fill(PackedSheet& sheet, const Numbers& numbers, Rectangles rectangles) {
    Numbers left_over;
    sheet.rectangles.clear();
    dif::Rectangle last_shelf, last_column;
    for (const std::uint32_t i : numbers) {
        const std::uint32_t width = rectangles[i].width + padding, height = rectangles[i].height + padding;
        dif::Rectangle shelf = last_shelf, column = last_column;
        if (column.height + height > shelf.height || column.x + width >= sheet.size.width)
            column = {column.x + column.width};
        if (height > shelf.height || column.x + width >= sheet.size.width) {
            shelf = {0, shelf.y + shelf.height, 0, height};
            column = {};
        }
        if (shelf.y + shelf.height >= sheet.size.height || width >= sheet.size.width) {
            left_over.push_back(i);
            continue;
        }
        rectangles[i].x = column.x + lightmap_border;
        rectangles[i].y = shelf.y + column.height + lightmap_border;
        sheet.rectangles.push_back(i);
        last_shelf = shelf;
        last_column = {column.x, 0, std::max(column.width, width), column.height + height};
    }
    return left_over;
}

// Each sheet is offered what the last one left over, and then as many more as would cover it.
std::vector<PackedSheet> pack_in_order(const Numbers& order, Rectangles rectangles,
                                       std::uint32_t least_side) {
    std::vector<PackedSheet> sheets;
    Numbers offered;
    for (auto next = order.begin(); next != order.end() || !offered.empty();) {
        std::size_t area = 0;
        for (const std::uint32_t i : offered) area += area_of(rectangles[i]);
        while (area < sheet_area && next != order.end())
            area += area_of(rectangles[offered.emplace_back(*next++)]);
        sort_tallest_first(offered, rectangles);

        PackedSheet& sheet = sheets.emplace_back(PackedSheet{{least_side, least_side}});
        for (auto& [width, height] = sheet.size;; (height == width ? height : width) *= 2) {
            const bool is_largest = width >= dif::max_sheet_side;
            if (!is_largest && std::size_t{width} * height < area) continue;
            Numbers left_over = fill(sheet, offered, rectangles);
            if (!is_largest && !left_over.empty()) continue;
            offered = std::move(left_over);
            break;
        }
    }
    return sheets;
}

// Halves the world's cube, and those halves in turn. Where a cut lies does not depend on the map.
class Neighbourhoods {
public:
    struct Item {
        std::array<std::uint32_t, 3> cell;
        std::uint32_t area;
        std::uint32_t number;
    };

    // Maps are built around the origin and along its axes, so this puts it far from every cut.
    static std::uint32_t cell_of(double coordinate) {
        constexpr double extent = geometry::tolerance::world_extent, origin = 0x5555555;
        return static_cast<std::uint32_t>(origin + std::clamp(coordinate, -extent, extent));
    }

    void divide(std::span<Item> items, bool in_one = false) {
        std::size_t area = 0;
        std::array<std::uint32_t, 3> differing{};
        for (const Item& item : items) {
            area += item.area;
            for (int axis = 0; axis < 3; ++axis) differing[axis] |= item.cell[axis] ^ items[0].cell[axis];
        }
        for (std::uint32_t& bits : differing) bits = std::bit_floor(bits);
        const auto axis = std::max_element(differing.begin(), differing.end()) - differing.begin();
        const std::uint32_t bit = differing[axis];

        if (!in_one && (area <= neighbourhood_area || bit == 0)) {
            orders.emplace_back().reserve(items.size());
            in_one = true;
        }
        if (area <= sheet_area || bit == 0) {
            for (const Item& item : items) orders.back().push_back(item.number);
            return;
        }
        const auto is_low = [&](const Item& item) { return (item.cell[axis] & bit) == 0; };
        const std::size_t low = std::stable_partition(items.begin(), items.end(), is_low) - items.begin();
        divide(items.first(low), in_one);
        divide(items.subspan(low), in_one);
    }

    // In each, those that are close together follow each other.
    std::vector<Numbers> orders;
};

}  // namespace

std::vector<PackedSheet> pack(Rectangles rectangles, std::uint32_t least_side) {
    Numbers order(rectangles.size());
    std::iota(order.begin(), order.end(), 0);
    sort_tallest_first(order, rectangles);
    return pack_in_order(order, rectangles, least_side);
}

std::vector<PackedSheet> pack_by_place(Rectangles rectangles, const std::function<Vec3(std::uint32_t)>& place,
                                       std::uint32_t least_side) {
    std::vector<Neighbourhoods::Item> items;
    items.reserve(rectangles.size());
    for (std::uint32_t i = 0; i < rectangles.size(); ++i) {
        const auto [x, y, z] = place(i);
        items.push_back({{Neighbourhoods::cell_of(x), Neighbourhoods::cell_of(y), Neighbourhoods::cell_of(z)},
                         area_of(rectangles[i]),
                         i});
    }
    Neighbourhoods neighbourhoods;
    neighbourhoods.divide(items);

    std::vector<std::vector<PackedSheet>> of_each(neighbourhoods.orders.size());
    parallel_for(of_each.size(), 1, [&](std::size_t i) {
        of_each[i] = pack_in_order(neighbourhoods.orders[i], rectangles, least_side);
    });
    std::vector<PackedSheet> sheets;
    for (std::vector<PackedSheet>& some : of_each)
        std::move(some.begin(), some.end(), std::back_inserter(sheets));
    return sheets;
}

}  // namespace difbuild::compile
