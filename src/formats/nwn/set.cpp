#include "formats/nwn/set.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "base/text/lines.h"

namespace difbuild::nwn {
namespace {

constexpr int max_count = 1 << 20;

struct Value {
    std::string_view text;
    int line = 0;  // The section's, if the key is absent.
};

struct Section {
    std::string_view name;
    int line = 0;
    std::unordered_map<std::string, Value> values;

    Value operator[](std::string_view key) const {
        const auto found = values.find(lower(key));
        return found == values.end() ? Value{{}, line} : found->second;
    }
};

class Reader {
public:
    Reader(std::string_view text, Diagnostics& diagnostics) : diagnostics_(diagnostics) {
        Section* section = nullptr;
        for_each_line(text, [&](int number, std::string_view line) {
            const std::size_t equals = line.find('=');
            if (line[0] == ';' || line[0] == '\x1A') return;
            if (line[0] == '[' && line.find(']') != std::string_view::npos) {
                const std::string_view name = trim(line.substr(1, line.find(']') - 1));
                const auto [place, is_new] = sections_.try_emplace(lower(name), Section{name, number});
                if (!is_new) {
                    diagnostics_.warning(
                        number,
                        fmt::format(
                            "[{}] is on line {} already, and this one is ignored; renumber or remove it",
                            name, place->second.line),
                        "section");
                }
                section = is_new ? &place->second : nullptr;
            } else if (equals == std::string_view::npos) {
                stray_lines_.push_back(number);
            } else if (section != nullptr) {
                section->values.try_emplace(lower(trim(line.substr(0, equals))),
                                            Value{trim(line.substr(equals + 1)), number});
            }
        });
    }

    Set read() {
        const Section* general = find("GENERAL");
        if (general == nullptr) {
            diagnostics_.error(
                0,
                "this is not a tileset: it has no [GENERAL] section; name a .set file, saved as plain text");
            return {};
        }
        for (const int line : stray_lines_) {
            diagnostics_.warning(
                line, "this line is neither [SECTION] nor Key=Value, and is ignored; begin a comment with ;");
        }
        for (const Section* item : list("TERRAIN TYPES", "TERRAIN")) declare(*item, set_.terrains);
        for (const Section* item : list("CROSSER TYPES", "CROSSER")) declare(*item, set_.crossers);
        set_.declared_terrains = set_.terrains.size();
        set_.declared_crossers = set_.crossers.size();
        read_general(*general);
        for (const Section* item : list("PRIMARY RULES", "PRIMARY RULE")) {
            set_.rules.push_back({rule_corner(*item, "Placed"), rule_corner(*item, "Adjacent"),
                                  rule_corner(*item, "Changed")});
        }
        if (set_.has_heights && set_.rules.empty()) {
            diagnostics_.warning((*general)["HasHeightTransition"].line,
                                 "the set has heights but no primary rules, so painting adjusts no terrain");
        }
        if (find("TILES") == nullptr)
            diagnostics_.error(0, "the set has no [TILES] section; the file may be cut off");
        for (const Section* item : list("TILES", "TILE")) read_tile(*item);
        if (diagnostics_.failed()) return {};
        for (const Section* item : list("GROUPS", "GROUP")) read_group(*item);
        return std::move(set_);
    }

private:
    const Section* find(std::string_view name) const {
        const auto found = sections_.find(lower(name));
        return found == sections_.end() ? nullptr : &found->second;
    }

    int integer(const Section& section, std::string_view key, int least, int most) {
        const Value value = section[key];
        const auto number = parse_integer(value.text);
        if (number && *number >= least && *number <= most) return static_cast<int>(*number);
        diagnostics_.error(
            value.line,
            fmt::format("{} of [{}] is {}; give a whole number from {} to {}", key, section.name,
                        value.text.empty() ? "missing" : fmt::format("'{}'", value.text), least, most),
            "number");
        return least;
    }

    // Stops at the first that is missing, so that a wild count costs nothing.
    std::vector<const Section*> list(std::string_view header_name, std::string_view prefix) {
        const Section* header = find(header_name);
        const int count = header == nullptr ? 0 : integer(*header, "Count", 0, max_count);
        std::vector<const Section*> items;
        for (int i = 0; i < count; ++i) {
            const Section* item = find(fmt::format("{}{}", prefix, i));
            if (item == nullptr) {
                diagnostics_.error(
                    (*header)["Count"].line,
                    fmt::format("Count is {}, but there is no [{}{}]; add it, or correct the count", count,
                                prefix, i));
                break;
            }
            items.push_back(item);
        }
        return items;
    }

    std::string required(const Section& section, std::string_view key) {
        const Value value = section[key];
        if (value.text.empty()) {
            diagnostics_.error(value.line, fmt::format("[{}] has no {}; give it one", section.name, key),
                               key);
        }
        return std::string(value.text);
    }

    static void add_name(std::string_view name, std::vector<std::string>& names, int line) {
        if (names.size() == max_names) {
            throw Error(
                fmt::format("the set is over the limit of {} terrains or crossers; split it", max_names), {},
                line);
        }
        names.emplace_back(name);
    }

    void declare(const Section& section, std::vector<std::string>& names) {
        add_name(required(section, "Name"), names, section.line);
    }

    Terrain declared_terrain(const Section& section, std::string_view key) {
        const Value value = section[key];
        const auto index = index_of_name(set_.terrains, value.text);
        if (!index) {
            diagnostics_.error(
                value.line,
                fmt::format("{} of [{}] is '{}', which is no terrain of this set; use one of {}", key,
                            section.name, value.text, join(set_.terrains, ", ")),
                "terrain");
        }
        return static_cast<Terrain>(index.value_or(0));
    }

    // Of a terrain or crosser that a tile names.
    std::size_t used_name(const Section& tile, Value value, std::vector<std::string>& names,
                          std::string_view what) {
        if (const auto index = index_of_name(names, value.text)) return *index;
        diagnostics_.warning(
            value.line,
            fmt::format(
                "the {} '{}' is not declared, yet tiles use it, first [{}]; declare it, or correct the name",
                what, value.text, tile.name),
            "undeclared");
        add_name(value.text, names, value.line);
        return names.size() - 1;
    }

    int height(const Section& section, std::string_view corner) {
        const std::string key = std::string(corner) + "Height";
        if (!section[key].text.empty()) return integer(section, key, 0, max_height);
        diagnostics_.warning(section[key].line,
                             fmt::format("{} of [{}] is empty, and is read as 0", key, section.name),
                             "height");
        return 0;
    }

    Corner rule_corner(const Section& section, std::string_view key) {
        return {declared_terrain(section, key), height(section, key)};
    }

    void read_general(const Section& general) {
        set_.name = general["Name"].text;
        set_.has_heights = !general["HasHeightTransition"].text.empty() &&
                           integer(general, "HasHeightTransition", 0, 1) == 1;
        const Value transition = general["Transition"];
        set_.transition = parse_number(transition.text).value_or(-1);
        if (set_.transition < 0 && (set_.has_heights || !transition.text.empty())) {
            diagnostics_.error(
                transition.line,
                fmt::format("Transition is '{}'; give the metres of a height step, like 5", transition.text));
        }
        set_.transition = std::max(set_.transition, 0.0);
        set_.border = declared_terrain(general, "Border");
        set_.default_terrain = declared_terrain(general, "Default");
        set_.floor = declared_terrain(general, "Floor");
    }

    void read_tile(const Section& section) {
        Tile tile{.model = required(section, "Model")};
        for (std::size_t i = 0; i < 4; ++i) {
            const Value terrain = section[corner_keys[i]];
            const Value crosser = section[edge_keys[i]];
            tile.outline.corners[i] = {
                terrain.text.empty()
                    ? set_.default_terrain
                    : static_cast<Terrain>(used_name(section, terrain, set_.terrains, "terrain")),
                height(section, corner_keys[i])};
            tile.outline.edges[i] =
                crosser.text.empty()
                    ? Crosser::none
                    : static_cast<Crosser>(used_name(section, crosser, set_.crossers, "crosser"));
        }
        while (find(fmt::format("{}DOOR{}", section.name, tile.doors)) != nullptr) ++tile.doors;
        const Value doors = section["Doors"];
        if (parse_integer(doors.text.empty() ? "0" : doors.text) != tile.doors) {
            diagnostics_.warning(doors.line,
                                 fmt::format("Doors of [{}] is '{}', but it has {}; those count",
                                             section.name, doors.text, counted(tile.doors, "door section")),
                                 "doors");
        }
        const auto [first, is_new] = model_users_.try_emplace(lower(tile.model), section.name);
        if (!is_new) {
            diagnostics_.warning(
                section["Model"].line,
                fmt::format("[{}] shares the model {} with [{}], so a palette cannot tell them apart",
                            section.name, tile.model, first->second),
                "model");
        }
        set_.tiles.push_back(std::move(tile));
    }

    void read_group(const Section& section) {
        Group group{std::string(section["Name"].text), integer(section, "Rows", 1, max_group_side),
                    integer(section, "Columns", 1, max_group_side)};
        for (int i = 0; i < group.rows * group.columns; ++i) {
            const std::string key = fmt::format("Tile{}", i);
            const int tile = integer(section, key, no_tile, static_cast<int>(set_.tiles.size()) - 1);
            if (section[key].text.empty()) return;
            if (tile != no_tile) set_.tiles[tile].grouped = true;
            group.tiles.push_back(tile);
        }
        const Value first_tile = section["Tile0"];
        if (first_tile.text == "-1") {
            diagnostics_.warning(
                first_tile.line,
                fmt::format("Tile0 of [{}] is -1, so a palette cannot name the group by it", section.name),
                "no first");
        } else if (const auto [first, is_new] = first_tile_users_.try_emplace(group.tiles[0], section.name);
                   !is_new) {
            diagnostics_.warning(
                first_tile.line,
                fmt::format("[{}] shares Tile0={} with [{}], so a palette cannot tell them apart",
                            section.name, group.tiles[0], first->second),
                "first");
        }
        set_.groups.push_back(std::move(group));
    }

    Diagnostics& diagnostics_;
    std::unordered_map<std::string, Section> sections_;
    std::vector<int> stray_lines_;
    std::unordered_map<std::string, std::string_view> model_users_;
    std::unordered_map<int, std::string_view> first_tile_users_;
    Set set_;
};

}  // namespace

std::optional<std::size_t> index_of_name(const std::vector<std::string>& names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (equal_ignoring_case(names[i], name)) return i;
    }
    return std::nullopt;
}

Set read_set(std::string_view text, Diagnostics& diagnostics) {
    return Reader(text, diagnostics).read();
}

}  // namespace difbuild::nwn
