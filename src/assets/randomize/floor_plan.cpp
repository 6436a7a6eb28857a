#include "assets/randomize/floor_plan.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace difbuild::randomize {
namespace {

constexpr int highest_step = 24;
constexpr int deepest_tree = 256;  // Past this the nodes may be a loop, and the ray is used.

// Positive if (x, y) is to the right of the direction (dx, dy).
std::int64_t rightness(std::int64_t x, std::int64_t y, std::int64_t dx, std::int64_t dy) {
    return x * dy - y * dx;
}

}  // namespace

int Strips::strip_of(int y) {
    return std::clamp(y + 0x8000, 0, 0xFFFF) >> 7;
}

void Strips::add(std::uint32_t item, int south, int north) {
    constexpr std::uint64_t steps_to_store = 64;  // So that the limit bounds memory too.
    effort_.spend(steps_to_store * (strip_of(north) - strip_of(south) + 1));
    for (int strip = strip_of(south); strip <= strip_of(north); ++strip) strips_[strip].push_back(item);
}

FloorPlan::FloorPlan(const doom::Level& level, Effort& effort) : level_(level), lines_(effort) {
    for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
        const int a = level.vertices[level.linedefs[i].start].y;
        const int b = level.vertices[level.linedefs[i].end].y;
        lines_.add(i, std::min(a, b), std::max(a, b));
    }
}

const doom::Sector* FloorPlan::sector_of(const doom::Linedef& line, bool left) const {
    const std::uint16_t side = line.sides[left ? 1 : 0];
    return side == doom::no_side ? nullptr : &level_.sectors[level_.sidedefs[side].sector];
}

// Null if the nodes are missing or damaged.
const doom::Sector* FloorPlan::sector_by_nodes(int x, int y) const {
    std::size_t at = level_.nodes.size() - 1;
    for (int steps = 0; steps < deepest_tree && at < level_.nodes.size(); ++steps) {
        const doom::Node& node = level_.nodes[at];
        at = node.children[rightness(x - node.x, y - node.y, node.dx, node.dy) > 0 ? 0 : 1];
        if ((at & doom::subsector_bit) == 0) continue;
        at -= doom::subsector_bit;
        if (at >= level_.subsectors.size() || level_.subsectors[at].first_seg >= level_.segs.size()) break;
        const doom::Seg& seg = level_.segs[level_.subsectors[at].first_seg];
        if (seg.linedef >= level_.linedefs.size()) break;
        return sector_of(level_.linedefs[seg.linedef], seg.side != 0);
    }
    return nullptr;
}

const doom::Sector* FloorPlan::sector_by_ray(int x, int y) const {
    const double ray = y + 0x1p-10;  // Off the grid, so that it meets no vertex.
    double nearest = std::numeric_limits<double>::infinity();
    const doom::Sector* sector = nullptr;
    lines_.visit(y, y, [&](std::uint32_t index) {
        const doom::Linedef& line = level_.linedefs[index];
        const doom::Vertex a = level_.vertices[line.start];
        const doom::Vertex b = level_.vertices[line.end];
        if ((a.y < ray) == (b.y < ray)) return;
        const double hit = a.x + (ray - a.y) * (b.x - a.x) / (b.y - a.y);
        if (hit < x || hit >= nearest) return;
        nearest = hit;
        sector = sector_of(line, b.y > a.y);
    });
    return sector;
}

// Whether the line passes through the inside of the square; touching it does not count.
bool FloorPlan::crosses(const doom::Linedef& line, int x, int y, int radius) const {
    const doom::Vertex a = level_.vertices[line.start];
    const doom::Vertex b = level_.vertices[line.end];
    if (std::max(a.x, b.x) <= x - radius || std::min(a.x, b.x) >= x + radius ||
        std::max(a.y, b.y) <= y - radius || std::min(a.y, b.y) >= y + radius) {
        return false;
    }
    const int dx = b.x - a.x;
    const int dy = b.y - a.y;
    return std::abs(rightness(x - a.x, y - a.y, dx, dy)) < radius * (std::abs(dx) + std::abs(dy));
}

FloorPlan::Spot FloorPlan::spot(int x, int y) const {
    Spot spot{x, y, sector_by_nodes(x, y)};
    if (spot.sector == nullptr) spot.sector = sector_by_ray(x, y);
    lines_.visit(y - largest_radius, y + largest_radius, [&](std::uint32_t index) {
        if (crosses(level_.linedefs[index], x, y, largest_radius)) spot.lines.push_back(index);
    });
    return spot;
}

Fit FloorPlan::fit(const Spot& spot, const ThingType& monster) const {
    if (spot.sector == nullptr) return Fit::in_wall;
    std::int16_t floor = spot.sector->floor;
    std::int16_t ceiling = spot.sector->ceiling;
    for (const std::uint32_t index : spot.lines) {
        const doom::Linedef& line = level_.linedefs[index];
        if (!crosses(line, spot.x, spot.y, monster.radius)) continue;
        if ((line.flags & doom::line_blocks_monsters) != 0) return Fit::in_wall;
        for (const bool left : {false, true}) {
            const doom::Sector* sector = sector_of(line, left);
            if (sector == nullptr) return Fit::in_wall;
            floor = std::max(floor, sector->floor);
            ceiling = std::min(ceiling, sector->ceiling);
        }
    }
    if (ceiling - floor < monster.height) return Fit::too_tall;
    return floor - spot.sector->floor > highest_step ? Fit::step_too_high : Fit::fits;
}

}  // namespace difbuild::randomize
