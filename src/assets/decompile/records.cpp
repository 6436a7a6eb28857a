#include "assets/decompile/records.h"

#include <fmt/core.h>

#include <set>

#include "assets/decompile/block.h"
#include "assets/decompile/hulls.h"
#include "base/text/text.h"

namespace difbuild::decompile {
namespace {

// trigger0_name to trigger7_name.
constexpr std::size_t trigger_keys = 8;
constexpr double origin_half_side = 8;

// map2dif_plus copies these into the game entities. They have no meaning without their brushes.
bool is_brush_class(std::string_view name) {
    return std::ranges::any_of(std::array{"worldspawn", "detail", "portal", "collision", "vehicle_collision",
                                          "func_group", "trigger", "door_elevator", "force_field"},
                               [&](const char* other) { return equal_ignoring_case(name, other); });
}

// A map has no escapes, but for a quote within a value.
bool can_be_quoted(std::string_view text, bool is_key) {
    const bool has_control = std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t'; });
    return !has_control && !text.ends_with('\\') &&
           text.find(is_key ? "\"" : "\\\"") == std::string_view::npos;
}

class Records {
public:
    Records(const dif::File& file, BrushMaker& maker, Effort& effort, map::Map& map, Diagnostics& diagnostics)
        : file_(file), maker_(maker), effort_(effort), map_(map), diagnostics_(diagnostics) {}

    void add_vehicle_hulls() {
        map::Entity entity{{{"classname", "vehicle_collision"}}};
        for (const std::optional<Solid>& solid : hull_solids(file_.vehicle, effort_)) {
            if (solid) {
                entity.brushes.push_back(maker_.brush_of(*solid, "NULL"));
            } else {
                diagnostics_.warning(0, "a vehicle hull is damaged, and is left out; draw it again");
            }
        }
        if (!entity.brushes.empty()) map_.entities.push_back(std::move(entity));
    }

    void add_point_entities() {
        std::size_t copies = 0;
        for (const dif::GameEntity& stored : file_.entities) {
            if (is_brush_class(stored.datablock)) {
                ++copies;
                continue;
            }
            if (stored.datablock.empty() || !can_be_quoted(stored.datablock, true)) {
                diagnostics_.warning(0,
                                     "a game entity has no datablock that a map can name, and is left out");
                continue;
            }
            map::Entity entity = point_entity(stored.datablock, stored.position);
            set(entity, "game_class", stored.game_class);
            set_all(entity, stored.properties, {"game_class"});
            map_.entities.push_back(std::move(entity));
        }
        if (copies > 0) {
            diagnostics_.add(
                {Severity::note,
                 fmt::format("left out {} that the compiler copied from worldspawn or other brush "
                             "entities, and that no game can create",
                             counted(copies, "game entity", "game entities"))});
        }
        for (const dif::AiNode& node : file_.ai_nodes) {
            map_.entities.push_back(point_entity("ai_special_node", node.position));
            set(map_.entities.back(), "name", node.name);
        }
    }

    void add_force_fields() {
        for (const dif::ForceField& field : file_.force_fields) {
            map::Entity entity{{{"classname", "force_field"}}};
            set(entity, "name", field.name);
            set(entity, "color", fmt::format("{} {} {}", field.colour[0], field.colour[1], field.colour[2]));
            for (std::size_t i = 0; i < std::min(field.triggers.size(), trigger_keys); ++i)
                set(entity, fmt::format("trigger{}_name", i), field.triggers[i]);
            add_with_brushes(std::move(entity), field.shape, BlockKind::force_field,
                             "the force field " + map::describe(field.name));
        }
    }

    // The compilers give a door the waypoints and triggers that follow it in the file, so those of no door
    // come first.
    void add_doors_and_triggers() {
        std::set<std::uint32_t> owned, moved;
        for (const dif::PathFollower& door : file_.path_followers) {
            if (door.sub_object < file_.sub_objects.size())
                owned.insert(door.triggers.begin(), door.triggers.end());
            moved.insert(door.sub_object);
        }
        for (std::uint32_t i = 0; i < file_.triggers.size(); ++i) {
            if (!owned.contains(i)) add_trigger(i);
        }
        for (const dif::PathFollower& door : file_.path_followers) add_door(door);
        for (std::uint32_t i = 0; i < file_.sub_objects.size(); ++i) {
            if (!moved.contains(i)) add_door({.name = fmt::format("part{}", i), .sub_object = i});
        }
    }

private:
    void set(map::Entity& entity, const std::string& key, const std::string& value) {
        if (key.empty() || value.empty()) return;
        if (can_be_quoted(key, true) && can_be_quoted(value, false) &&
            entity.properties.size() < map::max_properties_per_entity)
            return entity.properties.push_back({key, value});
        diagnostics_.warning(0,
                             fmt::format("a map cannot hold the property {} of a {}, so it is left out",
                                         map::describe(key), map::describe(entity.value("classname"))),
                             "unfit property");
    }

    // Without those that would replace a key which the entity has from its record, and without TrenchBroom's,
    // which name groups that are gone.
    void set_all(map::Entity& entity, const std::vector<dif::Property>& properties,
                 std::initializer_list<std::string_view> reserved) {
        const bool has_origin = entity.find("origin") != nullptr;
        for (const dif::Property& property : properties) {
            const std::string key = lower(property.key);
            if (key != "classname" && !key.starts_with("_tb_") && !(key == "origin" && has_origin) &&
                std::ranges::count(reserved, key) == 0)
                set(entity, property.key, property.value);
        }
    }

    map::Entity point_entity(const std::string& class_name, const dif::Vec& position) {
        Vec3 origin = to_map(position);
        if (!is_in_world(origin)) {
            diagnostics_.warning(
                0, fmt::format("a {} lies outside the world, and is put at 0 0 0", map::describe(class_name)),
                "outside the world");
            origin = {};
        }
        return {{{"classname", class_name}, {"origin", position_text(origin)}}};
    }

    bool add_with_brushes(map::Entity entity, const dif::Interior& block, BlockKind kind,
                          const std::string& title) {
        BlockBrushes brushes = brushes_of(block, kind, maker_, effort_);
        // A force field never has hulls.
        if (kind == BlockKind::force_field) brushes.from_leaves = 0;
        report_fallbacks(brushes, title, diagnostics_);
        if (brushes.structural.empty()) {
            diagnostics_.warning(0, title + " has no shape, and is left out", "shapeless");
            return false;
        }
        entity.brushes = std::move(brushes.structural);
        map_.entities.push_back(std::move(entity));
        return true;
    }

    void add_door(const dif::PathFollower& door) {
        const std::string title = "the door " + map::describe(door.name);
        if (door.sub_object >= file_.sub_objects.size())
            return diagnostics_.warning(0, title + " has no shape, and is left out", "shapeless");
        map::Entity entity{{{"classname", "door_elevator"}}};
        set(entity, "name", door.name);
        set(entity, "datablock", door.datablock);
        set_all(entity, door.properties, {"name", "datablock"});
        name_shared_triggers(door, entity);
        if (!add_with_brushes(std::move(entity), file_.sub_objects[door.sub_object], BlockKind::door, title))
            return;

        const Vec3 offset = tidy(to_map(door.offset));
        const auto origin = solid_from(Box{offset, offset}.grown(origin_half_side), effort_);
        if (origin && offset != Vec3{})
            map_.entities.back().brushes.push_back(maker_.brush_of(*origin, "ORIGIN"));
        for (const dif::Waypoint& waypoint : door.waypoints) {
            map::Entity& node = map_.entities.emplace_back(point_entity("path_node", waypoint.position));
            set(node, "next_time", std::to_string(std::min<std::uint32_t>(waypoint.ms_to_next, INT32_MAX)));
            set(node, "smoothing", std::to_string(waypoint.smoothing <= 2 ? waypoint.smoothing : 0));
        }
        for (const std::uint32_t trigger : door.triggers) add_trigger(trigger);
    }

    // A trigger can follow only one door, so doors that share one must name it, if they do not already.
    void name_shared_triggers(const dif::PathFollower& door, map::Entity& entity) {
        for (const std::uint32_t trigger : door.triggers) {
            if (trigger >= file_.triggers.size() || !is_shared(trigger)) continue;
            const std::string& name = file_.triggers[trigger].name;
            std::string free_key;
            bool is_named = false;
            for (std::size_t i = trigger_keys; i-- > 0;) {
                const std::string key = fmt::format("trigger{}_name", i);
                if (entity.find(key) == nullptr) free_key = key;
                is_named = is_named || equal_ignoring_case(entity.value(key), name);
            }
            if (!is_named) set(entity, free_key, name);
        }
    }

    bool is_shared(std::uint32_t trigger) {
        return std::ranges::count_if(file_.path_followers, [&](const dif::PathFollower& door) {
                   effort_.spend(door.triggers.size() + 1);
                   return std::ranges::count(door.triggers, trigger) > 0;
               }) > 1;
    }

    std::optional<Solid> shape_of(const dif::Trigger& trigger) {
        const Vec3 offset = to_map(trigger.offset);
        Box box;
        for (const dif::Vec& point : trigger.points) box.add(to_map(point) + offset);
        std::vector<Plane> planes;
        for (const dif::Plane& stored : trigger.planes) {
            if (const auto plane = to_map(stored))
                planes.push_back({plane->normal, plane->d - dot(plane->normal, offset)});
        }
        if (planes.size() == 6 && is_in_world(offset)) {
            std::optional<Solid> solid = solid_from(planes, effort_);
            if (solid && solid->shape.corners.size() == 24 && solid->planes.size() == 6 &&
                length(solid->shape.box.min - box.min) + length(solid->shape.box.max - box.max) < 1)
                return solid;
        }
        std::optional<Solid> bounds = solid_from(box, effort_);
        diagnostics_.warning(0,
                             fmt::format("the trigger {} is no box, so {}", map::describe(trigger.name),
                                         bounds ? "it becomes the box around it" : "it is left out"),
                             "odd trigger");
        return bounds;
    }

    void add_trigger(std::uint32_t number) {
        if (number >= file_.triggers.size() || !added_triggers_.insert(number).second) return;
        const dif::Trigger& trigger = file_.triggers[number];
        const std::optional<Solid> shape = shape_of(trigger);
        if (!shape) return;
        map::Entity entity{{{"classname", "trigger"}}, {maker_.brush_of(*shape, "TRIGGER")}};
        set(entity, "name", trigger.name);
        set(entity, "datablock", trigger.datablock);
        set_all(entity, trigger.properties, {"name", "datablock"});
        map_.entities.push_back(std::move(entity));
    }

    const dif::File& file_;
    BrushMaker& maker_;
    Effort& effort_;
    map::Map& map_;
    Diagnostics& diagnostics_;
    std::set<std::uint32_t> added_triggers_;
};

}  // namespace

std::string position_text(const Vec3& point) {
    const Vec3 short_form = tidy(point);
    return fmt::format("{} {} {}", short_form.x, short_form.y, short_form.z);
}

void add_records(const dif::File& file, BrushMaker& maker, Effort& effort, map::Map& map,
                 Diagnostics& diagnostics) {
    Records records(file, maker, effort, map, diagnostics);
    records.add_vehicle_hulls();
    records.add_point_entities();
    records.add_force_fields();
    records.add_doors_and_triggers();
}

}  // namespace difbuild::decompile
