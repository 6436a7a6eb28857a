// From a scene's entities to a map's.
#include "formats/csx/csx.h"

#include <fmt/core.h>

#include <bit>
#include <map>
#include <numbers>

#include "base/text/text.h"
#include "formats/csx/brushes.h"

namespace difbuild::csx {
namespace {

// By Brush::type. Any other type is whatever its owner is.
constexpr std::array<std::string_view, 5> class_of_type{"worldspawn", "detail", "collision", "portal",
                                                        "trigger"};

bool is(const Entity& entity, std::string_view class_name) {
    return equal_ignoring_case(entity.class_name, class_name);
}

void erase(map::Entity& entity, std::string_view key) {
    std::erase_if(entity.properties,
                  [&](const map::Property& one) { return equal_ignoring_case(one.key, key); });
}

void set(map::Entity& entity, std::string_view key, std::string value, int line) {
    erase(entity, key);
    entity.properties.push_back({std::string(key), std::move(value), line});
}

std::string text_of(const Vec3& vector) {
    return fmt::format("{} {} {}", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

// The brushes of each entity. A brush of a special type that the world or nobody owns gets an entity of its
// own, which is added to the level.
std::vector<std::vector<const Brush*>> sort_brushes(Level& level, Diagnostics& diagnostics) {
    std::vector<Entity>& entities = level.entities;
    const auto is_world = [](const Entity& entity) { return is(entity, "worldspawn"); };
    if (std::ranges::none_of(entities, is_world))
        entities.insert(entities.begin(), {.id = -1, .class_name = "worldspawn", .line = level.line});
    const auto world = static_cast<std::size_t>(std::ranges::find_if(entities, is_world) - entities.begin());
    std::map<int, std::size_t> by_id;
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (!entities[i].origin) by_id.emplace(entities[i].id, i);
    }
    std::vector<std::vector<const Brush*>> owned(entities.size());
    for (const Brush& brush : level.brushes) {
        const auto found = by_id.find(brush.owner);
        std::size_t owner = found != by_id.end() ? found->second : world;
        if (owner == world && brush.type > 0 && brush.type < std::ssize(class_of_type)) {
            owner = entities.size();
            entities.push_back({.class_name = std::string(class_of_type[brush.type]), .line = brush.line});
            owned.emplace_back();
        } else if (found == by_id.end() && brush.type != 0) {
            diagnostics.warning(
                brush.line,
                fmt::format("the entity that owned this brush is gone, so it is structural; give "
                            "it an entity or a type (brush {})",
                            brush.id),
                "no owner");
        }
        owned[owner].push_back(&brush);
    }
    return owned;
}

class Converter {
public:
    explicit Converter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    map::Map convert(Level& level) {
        const std::vector<std::vector<const Brush*>> owned = sort_brushes(level, diagnostics_);
        map::Map result;
        bool door_is_left_out = false;
        for (std::size_t i = 0; i < owned.size(); ++i) {
            const Entity& entity = level.entities[i];
            if (is(entity, "door_elevator")) door_is_left_out = owned[i].empty();
            if (door_is_left_out && (is(entity, "path_node") || is(entity, "trigger"))) continue;
            // Constructor keeps an entity when its last brush is deleted.
            if (owned[i].empty() && !entity.origin && !is(entity, "worldspawn")) {
                warn_of_empty(entity);
                continue;
            }
            map::Entity& converted = result.entities.emplace_back(keys_of(entity, level));
            add_brushes(entity, owned[i], level.brush_scale, converted);
        }
        return result;
    }

private:
    void warn_of_empty(const Entity& entity) const {
        if (is(entity, "detail") || is(entity, "collision") || is(entity, "portal")) return;
        diagnostics_.warning(
            entity.line,
            fmt::format("this {:.60} has no brush, and is left out{}; give it one, or delete it",
                        entity.class_name, is(entity, "door_elevator") ? " with its path and triggers" : ""),
            "no brush");
    }

    map::Entity keys_of(const Entity& entity, const Level& level) const {
        map::Entity result{.properties = entity.properties, .line = entity.line};
        const auto offer = [&](std::string_view key, const char* value) {
            if (result.find(key) == nullptr) set(result, key, value, entity.line);
        };
        set(result, "classname", entity.class_name, entity.line);
        if (is(entity, "worldspawn")) {
            set_world_keys(level, result);
        } else if (is(entity, "door_elevator")) {
            offer("datablock", "PathedDefault");
        } else if (is(entity, "trigger")) {
            offer("datablock", "DefaultTrigger");
        } else if (is(entity, "light_point") || is(entity, "light_spotlight")) {
            result = light_of(result, is(entity, "light_spotlight"));
        } else if (entity.origin && result.find("game_class") != nullptr &&
                   result.find("datablock") != nullptr) {
            set(result, "classname", std::string(result.value("datablock")), entity.line);
            erase(result, "datablock");
        }
        if (entity.origin) set(result, "origin", text_of(*entity.origin * map_units), entity.line);
        return result;
    }

    // The level's settings win over worldspawn's copies of them.
    static void set_world_keys(const Level& level, map::Entity& world) {
        const auto put = [&](std::string_view key, const std::string& value) {
            if (!value.empty()) set(world, key, value, level.line);
        };
        put("geometry_scale", fmt::format("{}", map_units));
        put("ambient_color", level.ambient);
        put("emergency_ambient_color", level.alarm_ambient);
        if (level.min_pixels > 0) put("min_pixels", fmt::format("{:.0f}", level.min_pixels));
        if (!level.light_scale) return;
        // The nearest power of two.
        const double lumel = std::clamp(*level.light_scale / level.brush_scale * map_units, 1.0, 65536.0);
        put("light_geometry_scale",
            std::to_string(std::bit_floor(static_cast<std::uint32_t>(lumel * std::numbers::sqrt2))));
    }

    double number(const map::Entity& entity, std::string_view key, double otherwise) const {
        constexpr double largest = 1e5;
        const map::Property* property = entity.find(key);
        if (property == nullptr) return otherwise;
        const std::optional<double> value = parse_number(trim(property->value));
        if (value && std::abs(*value) <= largest) return *value;
        diagnostics_.error(
            property->line,
            fmt::format(
                "{} is \"{:.60}\"; write a number up to {}, with a decimal point if it has a fraction", key,
                property->value, largest),
            key);
        return otherwise;
    }

    map::Entity light_of(const map::Entity& light, bool is_spot) const {
        map::Entity result{.line = light.line};
        const auto put = [&](std::string_view key, double value) {
            set(result, key, fmt::format("{}", value), light.line);
        };
        set(result, "classname", "light_constructor", light.line);
        for (const char* key : {"color", "name", "alarm_type"}) {
            if (const map::Property* property = light.find(key)) result.properties.push_back(*property);
        }
        put("intensity", number(light, "intensity", 100));
        put("falloff1", number(light, "falloff_inner", 1) * map_units);
        put("falloff2", number(light, "falloff_outer", 10) * map_units);
        if (!is_spot) return result;
        // As Torque turns things: from +y, down by the pitch and clockwise by the heading.
        const map::Placement aim = map::Placement::turn({0, 0, 1}, -number(light, "heading", 0)) *
                                   map::Placement::turn({1, 0, 0}, -number(light, "pitch", 0));
        set(result, "direction", text_of(aim.turned({0, 1, 0})), light.line);
        constexpr double half_in_radians = std::numbers::pi / 360;
        put("theta", number(light, "angle_inner", 30) * half_in_radians);
        put("phi", number(light, "angle_outer", 60) * half_in_radians);
        return result;
    }

    static bool is_box(const Brush& brush) {
        constexpr double slack = 1e-3;
        const auto has_opposite = [&](const Face& face) {
            return face.corners.size() == 4 && std::ranges::any_of(brush.faces, [&](const Face& other) {
                       return face.plane && other.plane &&
                              length(face.plane->normal + other.plane->normal) < slack;
                   });
        };
        return brush.faces.size() == 6 && std::ranges::all_of(brush.faces, has_opposite);
    }

    void add_brushes(const Entity& entity, const std::vector<const Brush*>& brushes, double brush_scale,
                     map::Entity& result) {
        const bool is_trigger = is(entity, "trigger");
        if (is_trigger && (brushes.size() != 1 || !is_box(*brushes.front()))) {
            if (std::optional<map::Brush> box = box_around(brushes)) {
                diagnostics_.warning(entity.line,
                                     "this trigger is not one box, so the box around it is used; reshape it");
                return result.brushes.push_back(std::move(*box));
            }
        }
        for (const Brush* brush : brushes) {
            for (map::Brush& piece :
                 map_brushes(*brush, brush_scale, is_trigger || is(entity, "portal"), diagnostics_)) {
                faces_ += piece.faces.size();
                result.brushes.push_back(std::move(piece));
            }
            if (faces_ <= map::max_faces) continue;
            throw Error(
                fmt::format("cut into convex brushes, the scene is over the limit of {} faces; split it "
                            "into several interiors",
                            map::max_faces),
                {}, brush->line);
        }
    }

    Diagnostics& diagnostics_;
    std::size_t faces_ = 0;
};

map::Entity& world_of(map::Map& map) {
    return *std::ranges::find_if(map.entities, [](const map::Entity& entity) {
        return equal_ignoring_case(entity.value("classname"), "worldspawn");
    });
}

}  // namespace

std::vector<map::Map> read(std::string_view text, Diagnostics& diagnostics) {
    std::vector<map::Map> maps;
    Converter converter(diagnostics);
    for (Level& level : read_scene(text, diagnostics)) {
        if (!maps.empty() && level.brushes.empty()) {
            diagnostics.warning(level.line, "this detail level has no brush, and is left out; delete it");
            continue;
        }
        maps.push_back(converter.convert(level));
        if (maps.size() == 1) continue;
        // With one number, they stay together and in this order among the levels of other files.
        const map::Property* first = world_of(maps.front()).find("detail_number");
        set(world_of(maps.back()), "detail_number", first != nullptr ? first->value : "",
            first != nullptr ? first->line : 0);
    }
    return maps;
}

}  // namespace difbuild::csx
