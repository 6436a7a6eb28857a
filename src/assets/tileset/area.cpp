#include "assets/tileset/area.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/data/hash.h"
#include "base/text/text.h"

namespace difbuild::tileset {
namespace {

constexpr std::array<Place, 4> corner_steps{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<Place, 8> neighbour_steps{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// Lowers the outline until a corner is at 0, and returns by how much.
int ground(nwn::Outline& outline) {
    int lowest = outline.corners[0].height;
    for (const nwn::Corner& corner : outline.corners) lowest = std::min(lowest, corner.height);
    for (nwn::Corner& corner : outline.corners) corner.height -= lowest;
    return lowest;
}

// In the words of a .set, so that the missing tile can be added as it stands.
std::string describe(const nwn::Set& set, nwn::Outline outline) {
    ground(outline);
    std::vector<std::string> parts;
    for (const std::size_t i : {3, 2, 0, 1}) {
        const nwn::Corner corner = outline.corners[i];
        parts.push_back(fmt::format("{}={}{}", nwn::corner_keys[i],
                                    set.terrains[static_cast<std::size_t>(corner.terrain)],
                                    corner.height > 0 ? fmt::format("+{}", corner.height) : ""));
    }
    for (const std::size_t i : {2, 1, 0, 3}) {
        if (outline.edges[i] == nwn::Crosser::none) continue;
        parts.push_back(fmt::format("{}={}", nwn::edge_keys[i],
                                    set.crossers[static_cast<std::size_t>(outline.edges[i])]));
    }
    return join(parts, " ") + (parts.size() == 4 ? " and no crosser" : "");
}

}  // namespace

nwn::Outline outline_of(const nwn::Set& set, Placement placement) {
    const nwn::Outline& own = set.tiles[placement.tile].outline;
    nwn::Outline outline{};
    for (std::size_t i = 0; i < 4; ++i) {
        outline.corners[(i + placement.turns) % 4] = {own.corners[i].terrain,
                                                      own.corners[i].height + placement.base};
        outline.edges[(i + placement.turns) % 4] = own.edges[i];
    }
    return outline;
}

std::string to_text(const nwn::Set& set, const Grid& grid) {
    std::string text = fmt::format("{} {} {}\n", lower(set.name), grid.width, grid.height);
    for (std::size_t i = 0; i < grid.cells.size(); ++i) {
        const Placement& cell = grid.cells[i];
        text += fmt::format("{},{},{}{}", cell.tile, cell.turns, cell.base,
                            (i + 1) % grid.width == 0 ? '\n' : ' ');
    }
    return text;
}

Matcher::Matcher(const nwn::Set& set) {
    for (int tile = 0; tile < static_cast<int>(set.tiles.size()); ++tile) {
        if (set.tiles[tile].grouped) continue;
        for (int turns = 0; turns < 4; ++turns) {
            nwn::Outline outline = outline_of(set, {tile, turns, 0});
            const int lowest = ground(outline);
            placements_[outline].push_back({tile, turns, -lowest});
        }
    }
}

std::vector<Placement> Matcher::candidates(nwn::Outline wanted) const {
    const int lowest = ground(wanted);
    const auto found = placements_.find(wanted);
    if (found == placements_.end()) return {};
    std::vector<Placement> result;
    for (Placement placement : found->second) {
        placement.base += lowest;
        if (placement.base >= 0) result.push_back(placement);
    }
    return result;
}

Area::Area(const nwn::Set& set, int width, int height)
    : set_(set), width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height) {
    for (int y = 0; y <= height; ++y) {
        for (int x = 0; x <= width; ++x) {
            corners_.push_back({x == 0 || y == 0 || x == width || y == height ? set.border : set.floor});
        }
    }
    for (const nwn::PrimaryRule& rule : set.rules)
        rules_.try_emplace({rule.placed, rule.adjacent}, rule.changed);
}

std::size_t Area::corner_index(Place place) const {
    if (has_corner(place)) return place.y * (width_ + 1) + place.x;
    throw Error(
        fmt::format("corner [{}, {}] is outside the area, whose corners run from [0, 0] to [{}, {}]; move "
                    "it, or enlarge `size`",
                    place.x, place.y, width_, height_));
}

std::size_t Area::cell_index(Place place) const {
    if (has_cell(place)) return place.y * width_ + place.x;
    throw Error(
        fmt::format("cell [{}, {}] is outside the area, whose cells run from [0, 0] to [{}, {}]; move it, or "
                    "enlarge `size`",
                    place.x, place.y, width_ - 1, height_ - 1));
}

nwn::Corner Area::corner(Place place) const {
    return corners_[corner_index(place)];
}

nwn::Outline Area::outline(Place cell) const {
    nwn::Outline outline{.edges = cells_[cell_index(cell)].edges};
    for (std::size_t i = 0; i < 4; ++i) outline.corners[i] = corner(cell + corner_steps[i]);
    return outline;
}

void Area::touch(Place place) {
    if (!has_cell(place)) return;
    Cell& cell = cells_[cell_index(place)];
    if (cell.group != nullptr) {
        throw Error(fmt::format(
            "this stroke would change cell [{}, {}], which holds the group {} from line {} and must stay {}; "
            "move one of them",
            place.x, place.y, cell.group->name, cell.group_stroke, describe(set_, outline(place))));
    }
    cell.stroke = stroke_;
}

void Area::set_corner(Place corner, nwn::Corner value) {
    nwn::Corner& current = corners_[corner_index(corner)];
    if (current == value) return;
    for (const Place step : corner_steps) touch({corner.x - step.x, corner.y - step.y});
    current = value;
}

void Area::set_edge(Place cell, std::size_t side, nwn::Crosser crosser) {
    nwn::Crosser& current = cells_[cell_index(cell)].edges[side];
    if (current == crosser) return;
    const Place beyond = cell + edge_steps[side];
    touch(cell);
    touch(beyond);
    current = crosser;
    if (has_cell(beyond)) cells_[cell_index(beyond)].edges[(side + 2) % 4] = crosser;
}

void Area::apply_rules(Place painted) {
    const nwn::Corner placed = corner(painted);
    for (const Place step : neighbour_steps) {
        if (!has_corner(painted + step)) continue;
        const nwn::Corner adjacent = corner(painted + step);
        const int base = std::min(placed.height, adjacent.height);
        const auto rule =
            rules_.find({{placed.terrain, placed.height - base}, {adjacent.terrain, adjacent.height - base}});
        if (rule != rules_.end())
            set_corner(painted + step, {rule->second.terrain, base + rule->second.height});
    }
}

void Area::paint(Place place, nwn::Terrain terrain) {
    set_corner(place, {terrain, corner(place).height});
    apply_rules(place);
}

std::size_t Area::lift(const std::vector<Place>& corners, int step) {
    if (!set_.has_heights)
        throw Error("this tileset has no heights (HasHeightTransition=0); remove the stroke");
    for (const Place place : corners) {
        set_corner(place,
                   {corner(place).terrain, std::clamp(corner(place).height + step, 0, nwn::max_height)});
    }
    std::vector<Place> moved = corners;
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const int limit = corner(moved[i]).height - step;
        for (const Place offset : neighbour_steps) {
            const Place next = moved[i] + offset;
            if (!has_corner(next) || (limit - corner(next).height) * step <= 0) continue;
            set_corner(next, {corner(next).terrain, limit});
            moved.push_back(next);
        }
    }
    for (const Place place : corners) apply_rules(place);
    return moved.size();
}

void Area::place_group(const nwn::Group& group, Place cell, int turns) {
    nwn::Outline under = outline(cell);
    const int base = ground(under);
    std::vector<std::pair<Place, Placement>> parts;
    for (int i = 0; i < static_cast<int>(group.tiles.size()); ++i) {
        Place offset{i % group.columns, i / group.columns};
        for (int turn = 0; turn < turns; ++turn) offset = {-offset.y, offset.x};
        if (group.tiles[i] != nwn::no_tile)
            parts.emplace_back(cell + offset, Placement{group.tiles[i], turns, base});
    }
    for (const auto& [place, placement] : parts) {
        touch(place);
        const nwn::Outline wanted = outline_of(set_, placement);
        for (std::size_t i = 0; i < 4; ++i) {
            set_edge(place, i, wanted.edges[i]);
            set_corner(place + corner_steps[i], wanted.corners[i]);
        }
    }
    // Only now, since a group's own tiles need not agree where they meet.
    for (const auto& [place, placement] : parts) {
        Cell& part = cells_[cell_index(place)];
        part.fixed = placement;
        part.group = &group;
        part.group_stroke = stroke_;
    }
}

Grid Area::solve(std::string_view seed, Diagnostics& diagnostics) const {
    const Matcher matcher(set_);
    Grid grid{width_, height_};
    for (const Cell& cell : cells_) {
        const int index = static_cast<int>(grid.cells.size());
        const Place place{index % width_, index / width_};
        grid.cells.push_back(cell.fixed);
        if (cell.group != nullptr) continue;
        const std::vector<Placement> candidates = matcher.candidates(outline(place));
        if (!candidates.empty()) {
            grid.cells.back() =
                candidates[hash_of(fmt::format("{},{}:{}", place.x, place.y, seed)).low % candidates.size()];
            continue;
        }
        diagnostics.error(cell.stroke,
                          fmt::format("no tile fits cell [{}, {}], which {}needs {}; paint it otherwise, or "
                                      "add such a tile to the set",
                                      place.x, place.y, cell.stroke > 0 ? "after this line " : "",
                                      describe(set_, outline(place))),
                          "no tile");
    }
    return grid;
}

}  // namespace difbuild::tileset
