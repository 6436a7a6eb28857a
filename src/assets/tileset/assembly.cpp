#include "assets/tileset/assembly.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "assets/tileset/pose.h"
#include "base/diagnostics/in_file.h"
#include "base/text/text.h"

namespace difbuild::tileset {
namespace {

constexpr double metres_a_tile = 10;

bool is_class(const map::Entity& entity, std::string_view name) {
    return equal_ignoring_case(entity.value("classname"), name);
}

bool defines_name(const std::string& key) {
    return key == "name" || key == "targetname";
}

bool holds_name(const std::string& key) {
    return defines_name(key) || key == "target" || key == "killtarget" || key == "path_name" ||
           key == "path_start" || key == "next_node" ||
           (key.starts_with("trigger") && key.ends_with("_name"));
}

// TrenchBroom's ids of groups and layers would collide between cells.
bool is_editors(const map::Property& property) {
    return property.key.starts_with("_tb_");
}

std::set<std::string> names_in(const map::Map& map) {
    std::set<std::string> names;
    for (const map::Entity& entity : map.entities) {
        for (const map::Property& property : entity.properties) {
            if (defines_name(lower(property.key)) && !property.value.empty())
                names.insert(lower(property.value));
        }
    }
    return names;
}

// Long text counts as several lines, so that the limit bounds memory too.
std::size_t lines_in(const map::Map& map) {
    std::size_t lines = 0;
    for (const map::Entity& entity : map.entities) {
        for (const map::Property& property : entity.properties)
            lines += 1 + (property.key.size() + property.value.size()) / 256;
        for (const map::Brush& brush : entity.brushes) {
            for (const map::Face& face : brush.faces) lines += 1 + face.texture.size() / 256;
        }
    }
    return lines + map.entities.size();
}

void check_size(const Grid& grid, const std::vector<Prefab>& prefabs) {
    std::vector<std::size_t> lines;
    lines.reserve(prefabs.size());
    for (const Prefab& prefab : prefabs) lines.push_back(lines_in(prefab.map));
    std::size_t total = 0;
    for (const Placement& cell : grid.cells) total += lines[cell.tile];
    if (total > max_assembled_lines) {
        throw Error(
            fmt::format("the map would have {} faces and properties, over the limit of {}; split the layout",
                        total, max_assembled_lines));
    }
}

map::Entity worldspawn_of(const Assembly& assembly, const std::vector<Prefab>& prefabs,
                          Diagnostics& diagnostics) {
    map::Entity world{.properties = {{"classname", "worldspawn"}, {"mapversion", "220"}}};
    for (const auto& [key, value] : assembly.worldspawn) world.properties.push_back({key, value});
    std::set<std::string> settled;
    for (const map::Property& property : world.properties) settled.insert(lower(property.key));
    std::map<std::string, std::pair<std::string_view, std::string_view>> taken;  // Value and prefab, by key.
    for (const Prefab& prefab : prefabs) {
        const auto& entities = prefab.map.entities;
        const auto own = std::find_if(entities.begin(), entities.end(), [](const map::Entity& entity) {
            return is_class(entity, "worldspawn");
        });
        if (own == entities.end()) continue;
        for (const map::Property& property : own->properties) {
            const std::string key = lower(property.key);
            if (settled.contains(key) || is_editors(property) || own->find(key) != &property) continue;
            const auto [first, is_new] = taken.try_emplace(key, property.value, prefab.path);
            if (is_new) world.properties.push_back(property);
            if (first->second.first == property.value) continue;
            diagnostics.add(
                {Severity::warning,
                 fmt::format("{} is '{}' here, but '{}' in {}, which counts; give it under `worldspawn` in "
                             "the layout",
                             property.key, property.value, first->second.first, first->second.second),
                 prefab.path, property.line},
                key);
        }
    }
    return world;
}

}  // namespace

Plan plan_of(const nwn::Set& set, Grid grid, Assembly assembly) {
    if (!assembly.height_step) assembly.height_step = assembly.tile_size * set.transition / metres_a_tile;
    Plan plan{std::move(grid), {}, std::move(assembly)};
    std::map<std::string, std::int32_t> indices;
    for (Placement& cell : plan.grid.cells) {
        const std::string& model = set.tiles[cell.tile].model;
        const auto [place, is_new] = indices.try_emplace(lower(model), plan.models.size());
        if (is_new) plan.models.push_back(model);
        cell.tile = place->second;
    }
    return plan;
}

map::Map assemble(const Plan& plan, const std::vector<Prefab>& prefabs, Diagnostics& diagnostics) {
    check_size(plan.grid, prefabs);
    std::vector<std::set<std::string>> names;
    names.reserve(prefabs.size());
    for (const Prefab& prefab : prefabs) names.push_back(names_in(prefab.map));

    map::Map result{{worldspawn_of(plan.assembly, prefabs, diagnostics)}};
    // A trigger or path node belongs to the last door before it, so those that have none in their prefab must
    // come before every door.
    std::vector<map::Entity> from_doors_on;
    const double size = plan.assembly.tile_size;
    for (int i = 0; i < static_cast<int>(plan.grid.cells.size()); ++i) {
        const Placement& cell = plan.grid.cells[i];
        const Place place{i % plan.grid.width, i / plan.grid.width};
        const Pose pose{cell.turns,
                        {(place.x + 0.5) * size, (place.y + 0.5) * size,
                         cell.base * plan.assembly.height_step.value_or(0)}};
        bool after_door = false;
        for (map::Entity entity : prefabs[cell.tile].map.entities) {
            in_file(prefabs[cell.tile].path, [&] { pose.apply(entity); });
            if (is_class(entity, "worldspawn") || is_class(entity, "func_group")) {
                std::move(entity.brushes.begin(), entity.brushes.end(),
                          std::back_inserter(result.entities[0].brushes));
                continue;
            }
            std::erase_if(entity.properties, is_editors);
            for (map::Property& property : entity.properties) {
                if (holds_name(lower(property.key)) && names[cell.tile].contains(lower(property.value))) {
                    property.value += fmt::format("_{}_{}", place.x, place.y);
                }
            }
            after_door = after_door || is_class(entity, "door_elevator");
            (after_door ? from_doors_on : result.entities).push_back(std::move(entity));
        }
    }
    std::move(from_doors_on.begin(), from_doors_on.end(), std::back_inserter(result.entities));
    return result;
}

}  // namespace difbuild::tileset
