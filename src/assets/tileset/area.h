// The ground of an area, painted as in the Aurora toolset, and the tiles that fit it. x grows east and y
// north; cell (x, y) has corner (x, y) at its south-west.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/nwn/set.h"

namespace difbuild::tileset {

constexpr int max_area_side = 256;

struct Place {
    int x = 0;
    int y = 0;
    friend bool operator==(const Place&, const Place&) = default;
    friend Place operator+(Place a, Place b) { return {a.x + b.x, a.y + b.y}; }
};

// The step from a cell to its neighbour across each edge, in the order of nwn::Outline.
constexpr std::array<Place, 4> edge_steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

struct Placement {
    std::int32_t tile = nwn::no_tile;
    std::int32_t turns = 0;  // Quarter turns, counter-clockwise.
    std::int32_t base = 0;   // Added to the tile's heights.
    friend bool operator==(const Placement&, const Placement&) = default;
};

struct Grid {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<Placement> cells;  // Row by row from the south-west.
};

nwn::Outline outline_of(const nwn::Set& set, Placement placement);
// "SET WIDTH HEIGHT", then a line of "tile,turns,base" for each row, southernmost first.
std::string to_text(const nwn::Set& set, const Grid& grid);

// Finds the tiles, in every turn, that have a wanted outline. Tiles of groups are left out.
class Matcher {
public:
    explicit Matcher(const nwn::Set& set);
    std::vector<Placement> candidates(nwn::Outline wanted) const;

private:
    std::map<nwn::Outline, std::vector<Placement>> placements_;  // With the lowest corner at 0.
};

// A grid of corners and edges that is being painted. The strokes throw Error if they leave the area or would
// change a group.
class Area {
public:
    // The outer corners start with the set's Border terrain, and the others with its Floor.
    Area(const nwn::Set& set, int width, int height);

    // Notes the layout's line of the strokes that follow. If no tile fits a cell that they change, the error
    // is reported at this line.
    void begin_stroke(int line) { stroke_ = line; }
    // These two set one value. Unlike `paint`, they do not adjust the neighbours by the set's rules.
    void set_corner(Place corner, nwn::Corner value);
    void set_edge(Place cell, std::size_t side, nwn::Crosser crosser);

    void paint(Place corner, nwn::Terrain terrain);
    // Moves these corners together by one step, up (1) or down (-1). Neighbours follow, so that none differs
    // by more than one step. Returns how many corners moved in all.
    std::size_t lift(const std::vector<Place>& corners, int step);
    // `cell` gets the group's first tile, and the others turn about it.
    void place_group(const nwn::Group& group, Place cell, int turns);

    bool has_cell(Place cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    nwn::Corner corner(Place place) const;
    nwn::Outline outline(Place cell) const;

    // A cell's choice depends only on the seed, its place and its outline, so an edit elsewhere leaves it be.
    // A cell that no tile fits is an error, and holds no_tile.
    Grid solve(std::string_view seed, Diagnostics& diagnostics) const;

private:
    struct Cell {
        std::array<nwn::Crosser, 4> edges{nwn::Crosser::none, nwn::Crosser::none, nwn::Crosser::none,
                                          nwn::Crosser::none};
        Placement fixed;  // The tile that a group has put here, if any.
        const nwn::Group* group = nullptr;
        int group_stroke = 0;
        int stroke = 0;
    };

    bool has_corner(Place place) const {
        return place.x >= 0 && place.y >= 0 && place.x <= width_ && place.y <= height_;
    }
    std::size_t corner_index(Place place) const;
    std::size_t cell_index(Place place) const;
    void touch(Place cell);
    void apply_rules(Place painted);

    const nwn::Set& set_;
    int width_;
    int height_;
    std::vector<nwn::Corner> corners_;
    std::vector<Cell> cells_;
    std::map<std::pair<nwn::Corner, nwn::Corner>, nwn::Corner> rules_;
    int stroke_ = 0;
};

}  // namespace difbuild::tileset
