#include "assets/tileset/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"

namespace difbuild::tileset {
namespace {

constexpr double longest_length = 65536;                   // In map units.
constexpr std::size_t max_touches = std::size_t{1} << 22;  // Corners and cells, over all strokes.

int integer_between(const Yaml& value, int least, int most) {
    const std::int64_t number = value.integer();
    if (number < least || number > most)
        value.fail(fmt::format("give a number from {} to {}, not {}", least, most, number));
    return static_cast<int>(number);
}

double length(const Yaml& value) {
    if (value.number() <= 0 || value.number() > longest_length) {
        value.fail(fmt::format("give a length in map units, above 0 and up to {}", longest_length));
    }
    return value.number();
}

Place pair_between(const Yaml& value, int least, int most) {
    if (value.kind != Yaml::Kind::list || value.children.size() != 2)
        value.fail("give two numbers, as in [3, 4]");
    return {integer_between(value.children[0], least, most), integer_between(value.children[1], least, most)};
}

Place place(const Yaml& value) {
    return pair_between(value, -1, max_area_side);
}

std::size_t index_of(const Yaml& where, std::string_view name, const std::vector<std::string>& names,
                     std::string_view what) {
    if (const auto index = nwn::index_of_name(names, name)) return *index;
    where.fail(fmt::format("the tileset has no {} '{}'; {}", what, name,
                           names.empty() ? "it has none at all" : suggest(name, names)));
}

class Painter {
public:
    Painter(const nwn::Set& set, const std::vector<PaletteLink>& palette, Place size)
        : set_(set), palette_(palette), size_(size), area_(set, size.x, size.y) {}

    Area paint(const Yaml& layout) {
        if (const Yaml* corners = layout.find("corners")) set_corners(*corners);
        if (const Yaml* edges = layout.find("edges")) {
            for (const Yaml& item : edges->list()) at_line(item, &Painter::set_edges);
        }
        if (const Yaml* strokes = layout.find("strokes")) {
            for (const Yaml& item : strokes->list()) at_line(item, &Painter::stroke);
        }
        return std::move(area_);
    }

private:
    void at_line(const Yaml& item, void (Painter::*work)(const Yaml&)) {
        area_.begin_stroke(item.line);
        try {
            (this->*work)(item);
        } catch (const Error& error) {
            if (error.diagnostic().line > 0) throw;
            item.fail(error.diagnostic().message);
        }
    }

    void spend(std::size_t touches) {
        touches_ += touches;
        if (touches_ > max_touches)
            throw Error(fmt::format(
                "the strokes are over the limit of {} corners and cells in all; use fewer", max_touches));
    }

    nwn::Terrain terrain(const Yaml& where, std::string_view name) const {
        return static_cast<nwn::Terrain>(index_of(where, name, set_.terrains, "terrain"));
    }

    nwn::Crosser crosser(const Yaml& name) const {
        if (equal_ignoring_case(name.text(), "none")) return nwn::Crosser::none;
        return static_cast<nwn::Crosser>(index_of(name, name.text(), set_.crossers, "crosser"));
    }

    const nwn::Group& group(const Yaml& name) const {
        std::vector<std::string> names;
        for (const nwn::Group& group : set_.groups) names.push_back(group.name);
        if (parse_integer(name.text()) && !nwn::index_of_name(names, name.text()) && !names.empty()) {
            return set_.groups[integer_between(name, 0, static_cast<int>(names.size()) - 1)];
        }
        for (const PaletteLink& link : palette_) {
            names.push_back(link.name.empty() ? link.model : link.name);
            names.push_back(link.model);
        }
        const std::size_t index = index_of(name, name.text(), names, "group");
        return set_
            .groups[index < set_.groups.size() ? index : palette_[(index - set_.groups.size()) / 2].group];
    }

    // Rows as on a map, north first.
    void set_corners(const Yaml& rows) {
        if (static_cast<int>(rows.list().size()) != size_.y + 1) {
            rows.fail(fmt::format("an area {} high has {} rows of corners, not {}", size_.y, size_.y + 1,
                                  rows.list().size()));
        }
        int y = size_.y;
        for (const Yaml& row : rows.list()) {
            std::vector<std::string> words = row.texts();
            if (row.kind == Yaml::Kind::scalar) {
                const auto parts = split(row.text(), " \t,");
                words.assign(parts.begin(), parts.end());
            }
            if (static_cast<int>(words.size()) != size_.x + 1) {
                row.fail(fmt::format("an area {} wide has {} corners in a row, not {}", size_.x, size_.x + 1,
                                     words.size()));
            }
            area_.begin_stroke(row.line);
            for (int x = 0; x <= size_.x; ++x) area_.set_corner({x, y}, corner(row, words[x]));
            --y;
        }
    }

    // "Grass", "Grass+1", or "." for the set's Default.
    nwn::Corner corner(const Yaml& row, std::string_view word) const {
        const std::size_t plus = word.rfind('+');
        const std::int64_t height =
            plus == std::string_view::npos ? 0 : parse_integer(word.substr(plus)).value_or(-1);
        if (height < 0 || height > nwn::max_height) {
            row.fail(fmt::format("'{}' needs a height from 0 to {} after the +", word, nwn::max_height));
        }
        const std::string_view name = word.substr(0, plus);
        return {name == "." ? set_.default_terrain : terrain(row, name), static_cast<int>(height)};
    }

    void set_edges(const Yaml& item) {
        item.allow_keys({"at", "top", "right", "bottom", "left"});
        for (std::size_t side = 0; side < 4; ++side) {
            if (const Yaml* name = item.find(lower(nwn::edge_keys[side]))) {
                area_.set_edge(place(item.at("at")), side, crosser(*name));
            }
        }
    }

    // The corner `at`, or the rectangle from there to `to`.
    std::vector<Place> corners_of(const Yaml& item) {
        const Place from = place(item.at("at"));
        const Place to = item.find("to") != nullptr ? place(item.at("to")) : from;
        std::vector<Place> corners;
        for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
            for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) corners.push_back({x, y});
        }
        spend(corners.size());
        return corners;
    }

    void cross(const Yaml& item) {
        const nwn::Crosser kind = crosser(item.at("crosser"));
        const std::vector<Yaml>& path = item.at("path").list();
        if (path.size() < 2) item.at("path").fail("a path needs two cells or more, as in [[0, 2], [4, 2]]");
        Place cell = place(path[0]);
        for (const Yaml& point : path) {
            const Place goal = place(point);
            if (goal.x != cell.x && goal.y != cell.y)
                point.fail("a path runs along rows and columns; add the cell where it turns");
            const std::size_t side = goal.y < cell.y ? 0 : goal.x > cell.x ? 1 : goal.y > cell.y ? 2 : 3;
            for (; cell != goal; cell = cell + edge_steps[side]) {
                spend(1);
                // It may begin or end just outside, to cross the border.
                if (area_.has_cell(cell)) {
                    area_.set_edge(cell, side, kind);
                } else {
                    area_.set_edge(cell + edge_steps[side], (side + 2) % 4, kind);
                }
            }
        }
    }

    void stroke(const Yaml& item) {
        if (const Yaml* name = item.find("terrain")) {
            item.allow_keys({"terrain", "at", "to"});
            const nwn::Terrain paint = terrain(*name, name->text());
            for (const Place corner : corners_of(item)) area_.paint(corner, paint);
        } else if (item.find("raise") != nullptr || item.find("lower") != nullptr) {
            const std::string key = item.find("raise") != nullptr ? "raise" : "lower";
            item.allow_keys({key, "at", "to"});
            const int steps = integer_between(item.at(key), 1, nwn::max_height);
            const std::vector<Place> corners = corners_of(item);
            for (int i = 0; i < steps; ++i) spend(area_.lift(corners, key == "raise" ? 1 : -1));
        } else if (item.find("crosser") != nullptr) {
            item.allow_keys({"crosser", "path"});
            cross(item);
        } else if (const Yaml* chosen = item.find("group")) {
            item.allow_keys({"group", "at", "turns"});
            const Yaml* turns = item.find("turns");
            const nwn::Group& placed = group(*chosen);
            spend(placed.tiles.size());
            area_.place_group(placed, place(item.at("at")),
                              turns != nullptr ? integer_between(*turns, 0, 3) : 0);
        } else {
            item.allow_keys({"terrain", "raise", "lower", "crosser", "group", "at", "to", "path", "turns"});
            item.fail("say what this stroke does: terrain, raise, lower, crosser or group");
        }
    }

    const nwn::Set& set_;
    const std::vector<PaletteLink>& palette_;
    Place size_;
    Area area_;
    std::size_t touches_ = 0;
};

}  // namespace

LayoutSettings read_settings(const Yaml& layout) {
    if (const Yaml* version = layout.find("version"); version != nullptr && version->integer() != 1) {
        version->fail("this difbuild reads layouts of version 1; use a newer one");
    }
    layout.allow_keys({"version", "set", "palette", "prefabs", "size", "seed", "tile-size", "height-step",
                       "worldspawn", "corners", "edges", "strokes"});
    LayoutSettings settings;
    if (const Yaml* value = layout.find("prefabs")) settings.prefabs = value->path();
    if (const Yaml* value = layout.find("seed")) settings.seed = value->text();
    if (const Yaml* value = layout.find("tile-size")) settings.assembly.tile_size = length(*value);
    if (const Yaml* value = layout.find("height-step")) settings.assembly.height_step = length(*value);
    if (const Yaml* keys = layout.find("worldspawn")) {
        for (const Yaml& value : keys->map())
            settings.assembly.worldspawn.emplace_back(value.key, value.text());
    }
    return settings;
}

Area paint_layout(const Yaml& layout, const nwn::Set& set, const std::vector<PaletteLink>& palette) {
    return Painter(set, palette, pair_between(layout.at("size"), 1, max_area_side)).paint(layout);
}

}  // namespace difbuild::tileset
