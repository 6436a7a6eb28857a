#include "compile/marble/level.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text/text.h"
#include "compile/parse/exported.h"
#include "compile/parse/movers.h"

namespace difbuild::compile::marble {
namespace {

// An object's class and place are made from these keys, or take the place of them.
constexpr std::array placing_keys{"classname", "game_class", "datablock", "origin",     "position",  "angle",
                                  "angles",    "rotation",   "scale",     "polyhedron", "mapversion"};
// The classes that an entity with a datablock of the user's own may have.
constexpr std::array own_classes{"StaticShape", "Item", "SpawnSphere"};
// In lower case. The TrenchBroom kit writes 0 for the usual one.
constexpr std::array hunt_gems{"0", "gemitem", "gemitem_2pts", "gemitem_5pts"};
constexpr double largest_in_rotation = 1e6;
constexpr std::array smoothing_names{"Linear", "Spline", "Accelerate"};

const KeyInfo* find_key(std::span<const KeyInfo> keys, std::string_view name) {
    const auto found =
        std::ranges::find_if(keys, [&](const KeyInfo& key) { return equal_ignoring_case(key.name, name); });
    return found != keys.end() ? &*found : nullptr;
}

std::string value_of(const Keys& entity, const KeyInfo& key) {
    switch (key.type) {
        case KeyType::integer:
        case KeyType::choice: return std::to_string(entity.integer(key.name, INT32_MIN, INT32_MAX));
        case KeyType::number: return number_text(entity.real(key.name));
        case KeyType::vector: return vector_text(entity.vector(key.name));
        default: return std::string(entity.text(key.name));
    }
}

void warn_of_misspelling(const Keys& entity, const std::string& key, std::span<const KeyInfo> known) {
    std::vector<std::string> names;
    for (const KeyInfo& info : known) names.emplace_back(info.name);
    if (const auto meant = nearest_word(key, names); meant && !entity.has(*meant))
        entity.warning(key, fmt::format("unknown key {}; did you mean {}?", key, *meant));
}

// The keys that are left for the game. Those in `known` are checked, and the rest are kept for scripts.
Fields fields_of(const Keys& entity, std::span<const KeyInfo> known, std::span<const KeyInfo> left_out = {}) {
    const ClassInfo* compiled = find_class(entity.class_name());
    Fields fields;
    for (const map::Property& property : entity.entity().properties) {
        const std::string key = lower(property.key);
        if (entity.entity().find(key) != &property || key.starts_with('_') ||
            std::ranges::count(placing_keys, key) > 0 || find_key(left_out, key) != nullptr ||
            (compiled != nullptr && compiled->find(key) != nullptr) ||
            (key == "name" && !entity.is("worldspawn"))) {
            continue;
        }
        if (const KeyInfo* info = find_key(known, key)) {
            fields.set(info->name, value_of(entity, *info));
        } else if (is_field_name(property.key)) {
            // "type" is one letter from "time".
            if (key != "type") warn_of_misspelling(entity, property.key, known);
            fields.set(property.key, property.value);
        } else {
            entity.warning(
                key,
                fmt::format("the key \"{:.40}\" cannot be a field in a mission, and is left out; use "
                            "letters, digits and _, and none of the script's own words",
                            property.key),
                "unfit key");
        }
    }
    return fields;
}

std::string_view trigger_datablock(const Keys& trigger) {
    return trigger.text(datablock_key(trigger));
}

// A mission's own `rotation` is taken too, so that an object can be copied from one.
Rotation rotation_of(const Keys& entity) {
    if (entity.has("rotation")) {
        const auto words = split(entity.text("rotation"), " \t");
        std::vector<double> numbers;
        for (const std::string_view word : words) {
            if (const auto number = parse_number(word); number && std::abs(*number) <= largest_in_rotation)
                numbers.push_back(*number);
        }
        const bool is_whole = words.size() == 4 && numbers.size() == 4;
        const Vec3 axis = is_whole ? Vec3{numbers[0], numbers[1], numbers[2]} : Vec3{};
        if (length(axis) > 0) return {normalized(axis), numbers[3]};
        entity.error("rotation", "rotation is an axis and degrees, such as \"0 0 1 90\"; or use angles");
    }
    if (entity.has("angles")) return Rotation::of_angles(entity.vector("angles"));
    return Rotation::of_angles({0, std::fmod(entity.real("angle"), 360), 0});
}

Vec3 scale_of(const Keys& entity) {
    if (!entity.has("scale")) return {1, 1, 1};
    const auto even = parse_number(trim(entity.text("scale")));
    return even ? Vec3{*even, *even, *even} : entity.vector("scale");
}

class Reader {
public:
    Reader(const LevelSettings& settings, Level& level)
        : settings_(settings), level_(level), scale_(level.world.power_of_two("geometry_scale")) {}

    void read_point_entity(const Keys& entity) {
        const std::string_view name = entity.text(entity.has("datablock") ? "datablock" : "classname");
        const Datablock* datablock = find_datablock(name);
        if (datablock == nullptr && !entity.has("game_class") && !is_own(name) && !nearest_datablock(name)) {
            return entity.warning(
                "classname",
                fmt::format("{:.60} is nothing that Marble Blast has, and is left out of the "
                            "mission; give it another class, or delete it",
                            name),
                "foreign class");
        }
        if (datablock != nullptr && (datablock->is_trigger() || datablock->purpose == Purpose::platform)) {
            return entity.error("classname",
                                fmt::format("{} is made of brushes; draw one, and make it a {}", name,
                                            datablock->is_trigger() ? name : "door_elevator"));
        }
        auto object =
            object_of(entity, name, datablock != nullptr ? datablock->game_class : own_class(entity));
        if (!object) return;
        if (object->purpose == Purpose::gem_spawn) check_gem_of(entity);
        object->pose = {entity.origin() / scale_, rotation_of(entity), scale_of(entity)};
        level_.objects.push_back(std::move(*object));
    }

    // A trigger that is no platform's.
    void read_trigger(const Keys& entity, const Keys& quiet) {
        if (trigger_datablock(entity).empty()) {
            return entity.error("",
                                "this trigger has no datablock; give it one, such as HelpTrigger or "
                                "InBoundsTrigger");
        }
        auto trigger = trigger_of(entity, quiet, trigger_datablock(entity));
        if (trigger && trigger->purpose == Purpose::platform_trigger) {
            entity.warning("",
                           "this trigger belongs to no platform, and is left out; give it a name, and the "
                           "door_elevator that name as its trigger0_name");
        } else if (trigger) {
            level_.objects.push_back(std::move(*trigger));
        }
    }

    // The file's order binds any trigger to the door before it, but only these can move one.
    static bool moves_platform(const Keys& trigger) {
        const std::string_view name = trigger_datablock(trigger);
        return name.empty() || lower(name).starts_with("triggergoto");
    }

    std::optional<Object> trigger_of(const Keys& entity, const Keys& quiet,
                                     std::string_view datablock) const {
        Diagnostics reported_by_compiler;
        auto corners = trigger_corners(quiet, reported_by_compiler);
        auto trigger = object_of(entity, datablock, "Trigger");
        if (!corners || !trigger) return std::nullopt;
        for (Vec3& corner : *corners) corner = corner / scale_;
        trigger->volume = Volume::of(*corners);
        return trigger;
    }

    void read_platform(const Keys& entity, std::span<const Keys* const> nodes, std::vector<Object> triggers) {
        const std::string_view datablock =
            entity.has("datablock") ? entity.text("datablock") : "PathedDefault";
        // One that is refused keeps its place, since the others are known by their numbers.
        Platform platform{
            object_of(entity, datablock, "PathedInterior").value_or(Object{entity}), {}, std::move(triggers)};
        Fields& fields = platform.object.fields = fields_of(entity, platform_keys());
        if (platform.triggers.empty() && !entity.has("initialTargetPosition")) {
            fields.set("initialTargetPosition", "-1");
            entity.warning("",
                           "this platform is not told to loop and has no trigger, so it would stand still; "
                           "it is made to loop. Set initialTargetPosition to -1, or give it a trigger");
        }
        for (const Keys* node : nodes) {
            platform.path.push_back({node->origin() / scale_, node->integer("next_time", 0, INT32_MAX),
                                     smoothing_names[node->integer("smoothing", 0, 2)]});
        }
        const bool loops = fields["initialTargetPosition"].starts_with('-') ||
                           std::ranges::any_of(platform.triggers, [](const Object& trigger) {
                               return trigger.fields["targetTime"].starts_with('-');
                           });
        // Only OpenMBU spends the last marker's time on the way back, so the way back is spelled out.
        if (nodes.size() > 1 && platform.path.back().position != platform.path.front().position &&
            (loops || (nodes.front()->has("name") &&
                       equal_ignoring_case(nodes.back()->text("next_node"), nodes.front()->text("name"))))) {
            platform.path.push_back(platform.path.front());
        }
        if (!nodes.empty()) platform.path.back().ms_to_next = 0;
        for (Object& trigger : platform.triggers)
            trigger.fields.set_if_absent("targetTime", std::to_string(platform.duration_ms()));
        level_.platforms.push_back(std::move(platform));
    }

private:
    bool is_own(std::string_view name) const {
        return std::ranges::any_of(settings_.more_datablocks,
                                   [&](const std::string& own) { return equal_ignoring_case(own, name); });
    }

    void check_gem_of(const Keys& spawn) const {
        const std::string_view gem = spawn.text("gemDataBlock");
        if (gem.empty() || is_own(gem) || std::ranges::count(hunt_gems, lower(gem)) > 0) return;
        spawn.error("gemDataBlock",
                    fmt::format("{} has no gem {:.60}; write GemItem, GemItem_2pts or GemItem_5pts",
                                title_of(level_.game), gem));
    }

    std::optional<std::string> nearest_datablock(std::string_view name) const {
        std::vector<std::string> names = settings_.more_datablocks;
        for (const Datablock& datablock : datablocks()) names.emplace_back(datablock.name);
        return nearest_word(name, names);
    }

    // Empty if it is none of those that can be used.
    static std::string_view own_class(const Keys& entity) {
        for (const std::string_view name : own_classes) {
            if (equal_ignoring_case(name, entity.text("game_class"))) return name;
        }
        return {};
    }

    std::optional<Object> object_of(const Keys& entity, std::string_view name,
                                    std::string_view game_class) const {
        const Datablock* datablock = find_datablock(name);
        if (const std::string problem = refusal(entity, name, datablock, game_class); !problem.empty()) {
            entity.error(entity.has("datablock") ? "datablock" : "", problem);
            return std::nullopt;
        }
        Object object{entity, game_class, std::string(name)};
        if (datablock != nullptr) {
            object.purpose = datablock->purpose;
            object.datablock = object.purpose == Purpose::file ? "" : datablock->name_in(level_.game);
        } else if (game_class == "Trigger") {
            object.purpose = Purpose::other_trigger;
        }
        if (game_class != "PathedInterior")
            object.fields =
                fields_of(entity, datablock != nullptr ? datablock->keys : std::span<const KeyInfo>{});
        return object;
    }

    std::string refusal(const Keys& entity, std::string_view name, const Datablock* datablock,
                        std::string_view game_class) const {
        const std::string_view game = title_of(level_.game);
        if (datablock == nullptr && !is_own(name)) {
            const auto meant = nearest_datablock(name);
            return fmt::format("{} has no datablock {:.60}; {}", game, name,
                               meant ? fmt::format("did you mean {}?", *meant)
                                     : "if your game has it, list it in the rule's `datablocks`");
        }
        if (datablock == nullptr)
            return game_class.empty() ? "set game_class to StaticShape, Item or SpawnSphere" : "";
        if (!datablock->is_in(level_.game) && !is_own(name)) {
            return fmt::format("{} has no {}, which is in {} only; remove it, or change the rule's `game`",
                               game, name, games_of(*datablock));
        }
        const std::string_view wanted = entity.has("game_class") ? entity.text("game_class") : game_class;
        if (datablock->game_class == game_class && equal_ignoring_case(wanted, game_class)) return {};
        return fmt::format("{} is of the class {}, not {:.60}; correct the entity's datablock or game_class",
                           name, datablock->game_class, wanted);
    }

    const LevelSettings& settings_;
    Level& level_;
    double scale_;
};

const Object* first_named(const Level& level, std::string_view name, const auto& accept) {
    if (name.empty()) return nullptr;
    for (const Object& object : level.objects) {
        if (accept(object) && equal_ignoring_case(object.name(), name)) return &object;
    }
    return nullptr;
}

}  // namespace

std::int64_t Platform::duration_ms() const {
    std::int64_t total = 0;
    for (const Waypoint& waypoint : path) total += waypoint.ms_to_next;
    return total;
}

std::vector<const Object*> Level::all(Purpose purpose) const {
    std::vector<const Object*> found;
    for (const Object& object : objects) {
        if (object.purpose == purpose) found.push_back(&object);
    }
    return found;
}

const Object* Level::checkpoint_of(const Object& trigger) const {
    const std::string_view point = trigger.entity.text("respawnPoint");
    return first_named(*this, point.empty() ? trigger.name() : point, [&](const Object& object) {
        return game == Game::platinum ? object.game_class != "Trigger"
                                      : object.purpose == Purpose::checkpoint;
    });
}

const Object* Level::destination_of(const Object& trigger) const {
    return first_named(*this, trigger.entity.text("destination"),
                       [](const Object& object) { return object.datablock == "DestinationTrigger"; });
}

bool Level::is_hunt() const {
    const std::string mode = lower(details["gameMode"]);
    return !all(Purpose::gem_spawn).empty() || mode == "scrum" || mode.find("hunt") != std::string::npos;
}

Level read_level(const map::Map& map, const LevelSettings& settings, Diagnostics& diagnostics) {
    // The same entities twice. What the compiler has read and reported too is read from the quiet ones.
    Diagnostics reported_by_compiler;
    const std::vector<Keys> quiet = exported_entities(map, reported_by_compiler);
    const std::vector<Keys> entities = exported_entities(map, diagnostics);
    const auto loud = [&](const Keys* entity) -> const Keys& { return entities[entity - quiet.data()]; };

    const auto world =
        std::ranges::find_if(entities, [](const Keys& entity) { return entity.is("worldspawn"); });
    if (world == entities.end()) throw Error("this map has no worldspawn entity; save it from a map editor");
    Level level{settings.game, *world, fields_of(*world, detail_keys(), weather_keys())};
    for (const KeyInfo& key : weather_keys())
        level.weather.set(key.name, world->has(key.name) ? value_of(*world, key) : std::string(key.fallback));

    Reader reader(settings, level);
    std::set<const Keys*> bound;
    for (const BoundDoor& door : bind_doors(quiet)) {
        std::vector<Object> triggers;
        for (const Keys* trigger : door.triggers) {
            if (!Reader::moves_platform(*trigger)) continue;
            bound.insert(trigger);
            const std::string_view datablock = trigger_datablock(*trigger);
            if (auto object = reader.trigger_of(loud(trigger), *trigger,
                                                datablock.empty() ? "TriggerGotoTarget" : datablock))
                triggers.push_back(std::move(*object));
        }
        reader.read_platform(loud(door.door), door.path, std::move(triggers));
    }
    for (const Keys& entity : quiet) {
        if (entity.is("trigger")) {
            if (!bound.contains(&entity)) reader.read_trigger(loud(&entity), entity);
        } else if (!entity.known() && entity.entity().brushes.empty() && !entity.is_grouping()) {
            reader.read_point_entity(loud(&entity));
        }
    }
    return level;
}

}  // namespace difbuild::compile::marble
