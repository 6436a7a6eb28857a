#include "compile/parse/movers.h"

#include <fmt/core.h>

#include <map>

#include "base/text/text.h"
#include "compile/controls/face_controls.h"
#include "compile/units.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

constexpr int trigger_keys = 8;

std::vector<Draft> drafts_of(const Keys& entity, std::uint32_t lumel) {
    std::vector<Draft> drafts;
    for (const map::Brush& brush : entity.entity().brushes)
        drafts.push_back({&brush, entity.number(), Role::structural, {lumel}});
    return drafts;
}

// A door has no list of collision brushes. As detail, a clip brush at least hides none of its faces.
std::vector<Draft> door_drafts(const Keys& door, std::uint32_t lumel, const FaceSettler& faces) {
    std::vector<Draft> drafts = drafts_of(door, lumel);
    std::erase_if(drafts, [&](const Draft& draft) { return faces.use_of(*draft.brush) == BrushUse::hint; });
    for (Draft& draft : drafts) {
        if (faces.use_of(*draft.brush) == BrushUse::clip) draft.role = Role::detail;
    }
    return drafts;
}

// The corners in the order that saved missions rely on: round one face, then their opposites.
std::optional<std::array<Vec3, 8>> box_corners(const Solids& solids) {
    if (solids.brushes.size() != 1 || solids.sides.size() != 6 || solids.corners.size() != 24)
        return std::nullopt;
    const auto facing = [&](const Vec3& direction, std::initializer_list<const Plane*> across) {
        const Plane* best = nullptr;
        for (const SideId side : solids.sides.ids()) {
            const Plane* plane = &solids.plane(side);
            const auto parallel = [&](const Plane* other) {
                return std::abs(dot(other->normal, plane->normal)) > 0.999;
            };
            if (std::any_of(across.begin(), across.end(), parallel)) continue;
            if (best == nullptr || dot(plane->normal, direction) > dot(best->normal, direction)) best = plane;
        }
        return best;
    };
    const Plane* y = facing({0, 1, 0}, {});
    const Plane* x = facing({1, 0, 0}, {y});
    const Plane* z = x != nullptr ? facing(cross(x->normal, y->normal), {x, y}) : nullptr;
    if (z == nullptr) return std::nullopt;
    std::array<Vec3, 8> corners;
    for (int i = 0; i < 8; ++i) {
        const auto inside = [&](const Vec3& point) {
            const auto on = [&](const Plane* p) {
                return p->distance(point) > -geometry::tolerance::point_weld;
            };
            return on(x) == (i % 4 == 0 || i % 4 == 3) && on(y) == (i >= 4) && on(z) == (i % 4 >= 2);
        };
        const auto corner = std::find_if(solids.corners.begin(), solids.corners.end(), inside);
        if (corner == solids.corners.end()) return std::nullopt;
        corners[i] = *corner;
    }
    return corners;
}

dif::Trigger trigger_of(const Keys& entity, double scale, Diagnostics& diagnostics) {
    dif::Trigger trigger{entity.stored_text("name"), entity.stored_text(datablock_key(entity)),
                         entity.properties({"name", "datablock"})};
    auto corners = trigger_corners(entity, diagnostics);
    if (!corners) {
        entity.error("", "a trigger must be one box of six faces; reshape it, or make several triggers");
        return trigger;
    }
    const Vec3 middle = geometry::centre(*corners);
    trigger.offset = to_world(middle, scale);
    for (Vec3& corner : *corners) {
        corner = corner - middle;
        trigger.points.push_back(to_world(corner, scale));
    }
    const auto add_plane = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const Plane plane = Plane::through((*corners)[a], (*corners)[b], (*corners)[c]).value_or(Plane{});
        trigger.planes.push_back(to_world(plane.d < 0 ? plane : plane.flipped(), scale));
    };
    for (std::uint32_t i = 0; i < 4; ++i) {
        const std::uint32_t next = (i + 1) % 4, previous = (i + 3) % 4;
        add_plane(i, next, 4 + i);
        trigger.edges.insert(trigger.edges.end(),
                             {{i, 4, i, next}, {5, i, 4 + i, 4 + next}, {previous, i, i, 4 + i}});
    }
    add_plane(0, 1, 2);
    add_plane(4, 5, 6);
    return trigger;
}

// Takes the origin brush out of the drafts, and returns its centre.
Vec3 take_origin(std::vector<Draft>& drafts, Diagnostics& diagnostics) {
    const auto origin = std::find_if(drafts.begin(), drafts.end(), [](const Draft& draft) {
        return equal_ignoring_case(draft.brush->faces[0].texture, "ORIGIN");
    });
    if (origin == drafts.end()) return {};
    const Solids solids = shape({&*origin, 1}, false, diagnostics).solids;
    drafts.erase(origin);
    return solids.corners.empty() ? Vec3{} : geometry::centre(solids.corners);
}

bool is_waypoint(const Keys& entity) {
    return entity.is("path_node") || entity.is("path_start");
}

// Who belongs to which door: those that it names, and of those that no door names, the ones after it.
class Binding {
public:
    explicit Binding(std::span<const Keys> entities) {
        for (const Keys& entity : entities) {
            if (!entity.has("name")) continue;
            if (is_waypoint(entity)) waypoints_.emplace(lower(entity.text("name")), &entity);
            if (entity.is("trigger")) triggers_.emplace(lower(entity.text("name")), &entity);
        }
        std::vector<bool> named(entities.back().number() + 1);
        for (const Keys& entity : entities) {
            if (!entity.is("door_elevator") && !entity.is("force_field")) continue;
            BoundDoor owned{&entity, path_of(entity), triggers_of(entity)};
            for (const Keys* waypoint : owned.path) named[waypoint->number()] = true;
            for (const Keys* trigger : owned.triggers) named[trigger->number()] = true;
            owned.path_is_named = !owned.path.empty();
            if (entity.is("door_elevator")) doors.push_back(std::move(owned));
        }
        std::size_t doors_before = 0;
        for (const Keys& entity : entities) {
            doors_before += entity.is("door_elevator") ? 1 : 0;
            if (named[entity.number()]) continue;
            BoundDoor* latest = doors_before > 0 ? &doors[doors_before - 1] : nullptr;
            if (entity.is("trigger") && latest != nullptr) latest->triggers.push_back(&entity);
            if (!is_waypoint(entity)) continue;
            if (latest != nullptr && !latest->path_is_named) {
                latest->path.push_back(&entity);
            } else {
                entity.warning("", "this waypoint belongs to no door; name it in a path_name or next_node");
            }
        }
    }

    std::vector<BoundDoor> doors;

private:
    std::vector<const Keys*> path_of(const Keys& door) const {
        std::vector<const Keys*> path;
        // A path may close on itself; the engine does the looping.
        for (auto at = waypoints_.find(lower(door.text("path_name")));
             at != waypoints_.end() && std::find(path.begin(), path.end(), at->second) == path.end();
             at = waypoints_.find(lower(at->second->text("next_node")))) {
            path.push_back(at->second);
        }
        // One name does not make a path: the other nodes follow by file order.
        if (path.size() == 1) path.clear();
        return path;
    }

    std::vector<const Keys*> triggers_of(const Keys& door) const {
        std::vector<const Keys*> found;
        for (int i = 0; i < trigger_keys; ++i) {
            const auto [first, last] =
                triggers_.equal_range(lower(door.text(fmt::format("trigger{}_name", i))));
            for (auto at = first; at != last; ++at) found.push_back(at->second);
        }
        return found;
    }

    std::map<std::string, const Keys*> waypoints_;
    std::multimap<std::string, const Keys*> triggers_;
};

void add_path(const std::vector<const Keys*>& path, double scale, dif::PathFollower& door) {
    for (const Keys* node : path) {
        if (!door.waypoints.empty()) door.total_ms += door.waypoints.back().ms_to_next;
        door.waypoints.push_back({to_world(node->origin(), scale),
                                  static_cast<std::uint32_t>(node->integer("next_time", 0, INT32_MAX)),
                                  static_cast<std::uint32_t>(node->integer("smoothing", 0, 2))});
    }
}

void warn_if_still(const Keys& entity, const dif::PathFollower& door) {
    const auto& path = door.waypoints;
    const auto at_start = [&](const auto& waypoint) { return waypoint.position == path.front().position; };
    if (path.size() < 2) {
        entity.warning("",
                       fmt::format("this door has {}, and its path needs two; add a path_node after it, or "
                                   "name its first in path_name",
                                   path.empty() ? "no waypoint" : "one waypoint"));
    } else if (std::ranges::all_of(path, at_start)) {
        entity.warning("", "this door cannot move, as all its waypoints are in one place; move one");
    } else if (door.total_ms == 0) {
        entity.warning("", "this door's path takes no time; give its waypoints a next_time above 0");
    }
}

dif::ForceField force_field_of(const Keys& entity) {
    const Colour colour = entity.colour("color");
    dif::ForceField field{entity.stored_text("name"), {}, to_colour(colour)};
    for (int i = 0; i < trigger_keys; ++i) {
        const std::string key = fmt::format("trigger{}_name", i);
        if (entity.has(key)) field.triggers.push_back(entity.stored_text(key));
    }
    return field;
}

}  // namespace

std::vector<BoundDoor> bind_doors(std::span<const Keys> entities) {
    return Binding(entities).doors;
}

std::optional<std::array<Vec3, 8>> trigger_corners(const Keys& trigger, Diagnostics& diagnostics) {
    return box_corners(shape(drafts_of(trigger, 1), false, diagnostics).solids);
}

std::string_view datablock_key(const Keys& trigger) {
    return trigger.has("datablock") || equal_ignoring_case(trigger.class_name(), "trigger") ? "datablock"
                                                                                            : "classname";
}

void read_movers(std::span<const Keys> entities, std::uint32_t lumel, const FaceSettler& faces,
                 TextureList& textures, Source& source, Diagnostics& diagnostics) {
    if (entities.empty()) return;
    Entities& records = source.entities;
    const double scale = records.header.geometry_scale;
    const auto add_part = [&](const std::vector<Draft>& drafts) {
        Model& part = source.parts.emplace_back(model_of(shape(drafts, false, diagnostics, scale), textures));
        part.lights = {.white = true, .least_sheet_side = least_sheet_side(lumel, scale)};
    };

    std::map<const Keys*, std::uint32_t> trigger_numbers;
    for (const Keys& entity : entities) {
        if (!entity.is("trigger")) continue;
        trigger_numbers[&entity] = records.triggers.size();
        records.triggers.push_back(trigger_of(entity, scale, diagnostics));
    }

    const Binding binding(entities);
    for (const Keys& entity : entities) {
        if (!entity.is("door_elevator")) continue;
        const auto number = static_cast<std::uint32_t>(records.doors.size());
        std::vector<Draft> drafts = door_drafts(entity, lumel, faces);
        dif::PathFollower door{entity.stored_text("name"), entity.stored_text("datablock"), number,
                               to_world(take_origin(drafts, diagnostics), scale),
                               entity.properties({"name", "datablock", "path_name"})};
        if (drafts.empty()) entity.error("", "this door has no brush to move; add one, or delete the door");
        add_path(binding.doors[number].path, scale, door);
        warn_if_still(entity, door);
        for (const Keys* trigger : binding.doors[number].triggers)
            door.triggers.push_back(trigger_numbers[trigger]);
        records.doors.push_back(std::move(door));
        add_part(drafts);
        add_door_shadow(entity, source.parts.back(), source.world.lights.world);
    }
    for (const Keys& entity : entities) {
        if (!entity.is("force_field")) continue;
        records.force_fields.push_back(force_field_of(entity));
        add_part(drafts_of(entity, lumel));
        // It has no materials, so no face is special.
        for (std::uint8_t& drawn : source.parts.back().shading.drawn.items) drawn = 1;
    }
}

}  // namespace difbuild::compile
