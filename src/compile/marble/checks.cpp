#include "compile/marble/checks.h"

#include <fmt/core.h>

#include "base/text/text.h"

namespace difbuild::compile::marble {
namespace {

// In world units, about the object's origin: where the marble takes a gem, and where it finishes.
constexpr Box gem_reach{{-0.5, -0.5, -0.25}, {0.5, 0.5, 0.75}};
constexpr Box finish_reach{{-1.7, -1.7, 0}, {1.7, 1.7, 4.8}};
// A gem's origin is its foot, which may well touch the floor.
constexpr Vec3 gem_middle{0, 0, 0.25};

double marble_diameter(Game game) {
    return game == Game::openmbu ? 0.6 : 0.4;
}

Vec3 spawn_of(const Object& start, Game game) {
    const double drop = start.purpose != Purpose::start ? 0 : game == Game::openmbu ? 1.5 : 3;
    return start.pose.position + Vec3{0, 0, drop};
}

std::int64_t whole(std::string_view field) {
    return parse_integer(field).value_or(0);
}

void check_details(const Level& level) {
    if (level.details["name"].empty())
        level.world.warning("",
                            "the level has no name, so it takes its file's; give worldspawn the key name");
    if (level.details["artist"].empty() && level.game != Game::openmbu)
        level.world.warning("",
                            "the level has no artist, which an upload needs; give worldspawn the key artist");
    const std::int64_t limit = whole(level.details["time"]);
    for (const char* prize : {"goldTime", "platinumTime", "ultimateTime", "awesomeTime"}) {
        if (limit > 0 && whole(level.details[prize]) > limit) {
            level.world.warning(prize,
                                fmt::format("{} is {} ms, which is over the time limit of {} ms; lower "
                                            "it, or raise time",
                                            prize, level.details[prize], limit));
        }
    }
}

void check_pads(const Level& level) {
    const auto starts = level.all(Purpose::start);
    const auto finishes = level.all(Purpose::finish);
    if (starts.empty() && level.all(Purpose::spawn_point).empty())
        level.world.error("", "the level has no start pad; place a StartPad");
    if (finishes.empty() && !level.is_hunt())
        level.world.error("", "the level has no end pad; place an EndPad");
    for (std::size_t i = 0; i + 1 < starts.size() && !level.is_hunt(); ++i) {
        starts[i]->entity.warning("", fmt::format("there are several start pads, and {}; remove all but one",
                                                  level.game == Game::openmbu ? "the marble may start on any"
                                                                              : "only the last counts"));
    }
    for (std::size_t i = 0; i + 1 < finishes.size(); ++i)
        finishes[i]->entity.warning(
            "", "there are several end pads, and only the last counts; remove all but one");
}

void check_against_course(const Level& level, const Course& course) {
    // The shapes of the files that a level places are not known here.
    const bool knows_all_floors = level.all(Purpose::file).empty();
    for (const Object& object : level.objects) {
        if (object.purpose == Purpose::start || object.purpose == Purpose::spawn_point) {
            const Vec3 spawn = spawn_of(object, level.game);
            if (course.is_solid(spawn + Vec3{0, 0, marble_diameter(level.game) / 2})) {
                object.entity.warning("",
                                      "the marble would start inside a brush; move the start, or clear "
                                      "the space above it");
            } else if (knows_all_floors && !course.has_floor_under(spawn)) {
                object.entity.warning("", "there is no floor under this start; move it over a brush");
            }
        } else if ((object.purpose == Purpose::gem || object.purpose == Purpose::gem_spawn) &&
                   course.is_solid(object.pose.apply(gem_middle))) {
            object.entity.warning("", "this gem is inside a brush; move it out");
        }
    }
}

void check_bounds(const Level& level) {
    const auto bounds = level.all(Purpose::bounds);
    const auto forbidden = level.all(Purpose::out_of_bounds);
    for (std::size_t i = 1; i < bounds.size(); ++i) {
        bounds[i]->entity.warning("",
                                  "there are several InBoundsTriggers, and to leave any one of them is to "
                                  "fail; draw one round the whole level");
    }
    const auto finishes = level.all(Purpose::finish);
    for (const Object& object : level.objects) {
        const bool is_gem = object.purpose == Purpose::gem || object.purpose == Purpose::gem_spawn;
        const bool is_start = object.purpose == Purpose::start || object.purpose == Purpose::spawn_point;
        if (!is_gem && !is_start && object.purpose != Purpose::finish) continue;
        const bool is_needed =
            object.purpose == Purpose::gem || (!finishes.empty() && &object == finishes.back());
        const auto reach = object.pose.corners_of(is_gem ? gem_reach : finish_reach);
        const auto all_bounds = [&](const auto& test) {
            return !bounds.empty() &&
                   std::ranges::all_of(bounds, [&](const Object* trigger) { return test(trigger->volume); });
        };
        const bool is_too_far = all_bounds(
            [&](const Volume& volume) { return volume.gap_to(reach) > marble_diameter(level.game); });
        const bool is_forbidden = std::ranges::any_of(forbidden, [&](const Object* trigger) {
            return std::ranges::all_of(reach,
                                       [&](const Vec3& corner) { return trigger->volume.contains(corner); });
        });
        const std::string_view what = is_gem ? "gem" : is_start ? "start" : "end pad";
        if (is_needed && (is_too_far || is_forbidden)) {
            object.entity.error(
                "", fmt::format(
                        "the marble cannot touch this {} without going out of bounds; move it, or {}", what,
                        is_too_far ? "enlarge the InBoundsTrigger" : "the OutOfBoundsTrigger round it"));
        } else if (all_bounds([&](const Volume& volume) { return !volume.contains(object.pose.position); })) {
            object.entity.warning(
                "",
                fmt::format("this {} is outside the bounds; move it, or enlarge the InBoundsTrigger", what));
        }
    }
}

void check_objects(const Level& level) {
    for (const Object& object : level.objects) {
        const Keys& entity = object.entity;
        const Vec3& scale = object.pose.scale;
        if (scale.x == 0 || scale.y == 0 || scale.z == 0)
            entity.warning("scale",
                           "a scale of zero leaves nothing to see; write \"1 1 1\", or remove the key");
        if (object.datablock == "TeleportTrigger" && level.destination_of(object) == nullptr) {
            entity.warning(
                "destination",
                fmt::format("the destination \"{:.60}\" names nothing; give a DestinationTrigger that name",
                            entity.text("destination")));
        }
        if (object.purpose == Purpose::checkpoint_trigger && level.checkpoint_of(object) == nullptr) {
            const char* key = entity.has("respawnPoint") ? "respawnPoint" : "name";
            entity.warning(key, fmt::format("this trigger's {} \"{:.60}\" names no checkpoint; give a "
                                            "checkPointShape that name",
                                            key, entity.entity().value(key)));
        }
    }
}

void check_platform(const Platform& platform) {
    const Keys& entity = platform.object.entity;
    const std::int64_t duration = platform.duration_ms();
    if (platform.path.size() < 2) {
        return entity.error(
            "", fmt::format("this platform {}; place two or more path_nodes after it, or name the "
                            "first as its path_name",
                            platform.path.empty() ? "has no path" : "has only one marker on its path"));
    }
    if (duration == 0)
        return entity.error("", "this platform's path takes no time; give its nodes a next_time");
    const Fields& fields = platform.object.fields;
    if (platform.triggers.empty() &&
        whole(fields["initialTargetPosition"]) == whole(fields["initialPosition"])) {
        entity.warning("",
                       "this platform neither loops nor has a trigger, so it stands still; set "
                       "initialTargetPosition to -1, or give it a trigger");
    }
    const auto check_time = [&](const Object& object, std::string_view key) {
        if (whole(object.fields[key]) <= duration) return;
        object.entity.warning(key, fmt::format("{} is {} ms, past the end of the path; write {} at most", key,
                                               object.fields[key], duration));
    };
    check_time(platform.object, "initialPosition");
    check_time(platform.object, "initialTargetPosition");
    for (const Object& trigger : platform.triggers) check_time(trigger, "targetTime");
}

void check_platforms(const Level& level, const Course& course) {
    for (std::size_t i = 0; i < level.platforms.size(); ++i) {
        check_platform(level.platforms[i]);
        if (i < course.platform_count()) continue;
        level.platforms[i].object.entity.error(
            "",
            "the interior has no sub-object for this platform; build it from this map, as its first level");
    }
    if (course.platform_count() > level.platforms.size()) {
        level.world.warning("",
                            "the interior has a sub-object that no platform uses, which is never drawn; "
                            "build it from this map, as its first level");
    }
}

}  // namespace

void check_level(const Level& level, const Course& course) {
    check_details(level);
    check_pads(level);
    check_against_course(level, course);
    check_bounds(level);
    check_objects(level);
    check_platforms(level, course);
}

}  // namespace difbuild::compile::marble
