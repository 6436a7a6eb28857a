#include "compile/link/link.h"

#include <fmt/core.h>

#include "base/threads/parallel.h"
#include "compile/link/collision.h"
#include "compile/link/fit.h"
#include "compile/link/interior.h"
#include "compile/link/level_steps.h"
#include "compile/link/materials.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

void fit_or_report(dif::Interior& interior, Target target, std::string_view what, Diagnostics& diagnostics) {
    for (const dif::Usage& usage : fit_to_target(interior, target))
        diagnostics.error_at(anchor("worldspawn", 0), fmt::format("{} has {}", what, to_string(usage)));
}

void report_or_defer(const dif::Usage& usage, const LinkSettings& settings, Diagnostics& diagnostics,
                     Linked& linked) {
    if (settings.may_split && is_shared_by_parts(usage)) return linked.overflow.push_back(usage);
    const char* option = is_shared_by_parts(usage)
                             ? "; or set `split: auto` (--split auto), which makes several .difs of it"
                             : "";
    diagnostics.error_at(anchor("worldspawn", 0), "this map has " + to_string(usage) + option);
}

// Returns a line to follow in the editor, if there is anything to show.
std::vector<Vec3> report_sealed_rooms(const CompiledLevel& level) {
    const Space space{level.world.surfaces.tree, level.world.solids.planes};
    std::vector<Vec3> trail;
    for (const Marker& occupant : level.entities.occupants) {
        if (space.leaf_at(occupant.origin) != index_of(no_zone)) continue;
        level.diagnostics->warning_at(anchor("entity", occupant.entity),
                                      fmt::format("the room around {} is sealed, so it is not drawn; put a "
                                                  "portal in an opening, or set sealed-rooms to keep",
                                                  position_text(occupant.origin)),
                                      "sealed room");
        if (!trail.empty()) continue;
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 arm = geometry::unit_axis(axis) * 16;
            trail.insert(trail.end(), {occupant.origin + arm, occupant.origin - arm, occupant.origin});
        }
    }
    return trail;
}

void add_records(const CompiledLevel& first, Target target, dif::File& file) {
    const Entities& entities = first.entities;
    file.triggers = entities.triggers;
    file.path_followers = entities.doors;
    file.force_fields = entities.force_fields;
    file.ai_nodes = entities.ai_nodes;
    file.entities = entities.game_entities;
    for (std::size_t i = 0; i < first.parts.size(); ++i) {
        const bool is_door = i < entities.doors.size();
        dif::Interior part = assemble(first, first.parts[i], is_door ? Use::door : Use::force_field, target);
        const std::size_t field = i - entities.doors.size();
        fit_or_report(part, is_door ? target : Target::tge,
                      is_door ? "the door " + entities.doors[i].name
                              : "the force field " + entities.force_fields[field].name,
                      *first.diagnostics);
        (is_door ? file.sub_objects.emplace_back() : file.force_fields[field].shape) = std::move(part);
    }

    const Solids& solids = first.collision.vehicles;
    file.vehicle = vehicle_collision(solids, entities.header.geometry_scale, [&](BrushId brush) {
        first.diagnostics->error_at(
            anchor("worldspawn", 0),
            fmt::format("the brush at {} {}", position_text(geometry::centre(solids.corners_of(brush))),
                        intricate_brush));
    });
    fit_records_to_target(file, target, *first.diagnostics);
}

// Engines measure an interior on screen by its last level's sphere, so a generated level that has lost an
// outlying part still gets the first one's.
void widen(dif::Interior& level, const dif::Bounds& first) {
    level.bounds.centre = first.centre;
    level.bounds.radius =
        std::max(std::nextafter(first.radius, INFINITY), radius_around(level, first.centre));
}

}  // namespace

Linked link(std::span<const CompiledLevel> levels, const LinkSettings& settings, LinkMemo* memo) {
    std::vector<const CompiledLevel*> order;
    for (const CompiledLevel& level : levels) order.push_back(&level);
    std::stable_sort(order.begin(), order.end(), [](const CompiledLevel* a, const CompiledLevel* b) {
        return a->entities.header.detail_number < b->entities.header.detail_number;
    });

    Linked linked;
    linked.file.levels.resize(order.size());
    std::vector<std::vector<dif::Usage>> exceeded(order.size());
    if (memo != nullptr) memo->levels.resize(order.size());
    parallel_for(order.size(), 1, [&](std::size_t i) {
        const CompiledLevel& level = *order[i];
        dif::Interior& interior = linked.file.levels[i] =
            assemble(level, level.world, i == 0 ? Use::first_level : Use::coarser_level, settings.target,
                     memo != nullptr ? &memo->levels[i] : nullptr,
                     memo != nullptr && i == 0 ? &memo->shells : nullptr);
        interior.detail_level = i;
        for (dif::Mirror& mirror : interior.mirrors) mirror.detail_level = i;
        exceeded[i] = fit_to_target(interior, settings.target);
    });
    add_records(*order[0], settings.target, linked.file);
    if (const dif::Usage planes = dif::usage(linked.file.vehicle); planes.exceeded())
        exceeded[0].push_back(planes);
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const dif::Usage& usage : exceeded[i])
            report_or_defer(usage, settings, *order[i]->diagnostics, linked);
    }
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (order[i]->is_generated) widen(linked.file.levels[i], linked.file.levels[0].bounds);
        const std::int32_t number = order[i]->entities.header.detail_number;
        const bool tied = number == order[i - 1]->entities.header.detail_number;
        check_level_step(linked.file.levels[i - 1], linked.file.levels[i],
                         tied ? std::optional(number) : std::nullopt, order[i]->is_generated,
                         *order[i]->diagnostics);
    }

    for (const CompiledLevel* level : order) {
        const bool is_first = level == order[0];
        if (report_missing_textures(*level, is_first ? level->entities.doors.size() : 0,
                                    settings.placeholders))
            linked.uses_placeholder = true;
        if (!is_first && level->entities.first_record) {
            level->diagnostics->warning_at(anchor("entity", *level->entities.first_record),
                                           "doors, triggers and game entities come from the first detail "
                                           "level only, so this map's are left out; move them there");
        }
        if (linked.overflow.empty()) warn_of_coarsening(level->world.sheets.coarsened, *level->diagnostics);
        const std::vector<Vec3> sealed = report_sealed_rooms(*level);
        if (!linked.point_file.empty()) continue;
        const std::vector<Vec3>& leak = level->world.surfaces.leak;
        for (const Vec3& point : leak.empty() ? sealed : leak)
            linked.point_file += position_text(point) + "\n";
    }
    return linked;
}

void warn_of_coarsening(std::uint32_t surfaces, Diagnostics& diagnostics) {
    if (surfaces == 0) return;
    diagnostics.warning_at(anchor("worldspawn", 0),
                           fmt::format("to fit {} lightmap sheets, {} evenly lit surfaces got larger lumels; "
                                       "raise light_geometry_scale to choose for yourself",
                                       dif::max_sheets, surfaces));
}

}  // namespace difbuild::compile
