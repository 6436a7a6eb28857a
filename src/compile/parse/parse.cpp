#include "compile/parse/parse.h"

#include <fmt/core.h>

#include <set>

#include "base/text/text.h"
#include "compile/controls/face_controls.h"
#include "compile/parse/exported.h"
#include "compile/parse/foreign_classes.h"
#include "compile/parse/light_entities.h"
#include "compile/parse/movers.h"
#include "compile/parse/world.h"
#include "compile/units.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

bool is_foreign_trigger(const Keys& entity) {
    const std::string name = lower(entity.class_name());
    return name.starts_with("trigger_") || name == "func_areaportal";
}

bool has_drawn_brushes(const Keys& entity) {
    return !(entity.is("trigger") || entity.is("portal") || entity.is("force_field") ||
             entity.is("collision") || entity.is("vehicle_collision") || is_foreign_trigger(entity));
}

class BrushSorter {
public:
    BrushSorter(std::uint32_t lumel, const FaceSettler& faces, FaceControls& controls, ControlSurvey& survey)
        : lumel_(lumel), faces_(faces), controls_(controls), survey_(survey) {}

    void sort(const Keys& entity) {
        const auto& brushes = entity.entity().brushes;
        if (brushes.empty() || entity.is("door_elevator") || entity.is("force_field") ||
            entity.is("trigger") ||
            (entity.is("worldspawn") && entity.text("_tb_layer_omit_from_export") == "1")) {
            return;
        }
        const std::string name = lower(entity.class_name());
        Draft draft{nullptr, entity.number(), Role::structural, {lumel_}};
        if (is_foreign_trigger(entity)) {
            return entity.warning(
                "", "the brushes of another game's trigger are left out; make it a trigger, or delete it");
        }
        if (entity.is("portal")) {
            draft.role = Role::portal;
            draft.shading.passes_ambient = entity.real("ambient_light") != 0;
        } else if (entity.is("sgLightingScaleEntity")) {
            draft.shading.lumel = entity.power_of_two("light_geometry_scale");
            draft.glow = entity.colour("self_illumination_color");
        } else if (entity.is("detail") || name.starts_with("func_detail")) {
            draft.role = Role::detail;
        } else if (name != "worldspawn" && name != "func_group" && name != "collision" &&
                   name != "vehicle_collision") {
            draft.role = Role::detail;
            if (foreign_count_ == 0) first_foreign_ = &entity;
            foreign_count_ += brushes.size();
            foreign_classes_.insert(name);
        }
        auto& drafts = name == "collision" ? collision : name == "vehicle_collision" ? vehicle : world;
        const Draft unsteered = draft;
        for (const map::Brush& brush : brushes) {
            if (&brush == brushes.data() || brush.group != draft.brush->group)
                draft = steered(unsteered, entity, brush);
            draft.brush = &brush;
            const BrushUse use = has_drawn_brushes(entity) ? faces_.use_of(brush) : BrushUse::ordinary;
            if (use == BrushUse::ordinary) drafts.push_back(draft);
            if (use == BrushUse::clip) collision.push_back({&brush, entity.number()});
        }
    }

    void warn_of_foreign_classes() const {
        if (foreign_count_ == 0) return;
        const std::vector<std::string> names(foreign_classes_.begin(), foreign_classes_.end());
        first_foreign_->warning(
            "", fmt::format("{} of {} compiled as detail; use door_elevator for what should move",
                            counted(foreign_count_, "brush", "brushes"), join(names, ", ")));
    }

    std::vector<Draft> world;
    std::vector<Draft> collision;  // Clip brushes too.
    std::vector<Draft> vehicle;

private:
    Draft steered(Draft draft, const Keys& entity, const map::Brush& brush) {
        if (!brush.group) {
            controls_.steer(entity, draft);
            return draft;
        }
        // The group's own keys come last, and so count over those of the entity that placed it.
        map::Entity both{entity.entity().properties, {{}}, entity.entity().line};
        append_slice(both.properties, *brush.group);
        const Keys keys = entity.of(both);
        survey_.add(keys);
        controls_.steer(keys, draft);
        return draft;
    }

    std::uint32_t lumel_;
    const FaceSettler& faces_;
    FaceControls& controls_;
    ControlSurvey& survey_;
    std::size_t foreign_count_ = 0;
    const Keys* first_foreign_ = nullptr;
    std::set<std::string> foreign_classes_;
};

void read_world_keys(const Keys& world, double scale, Source& source) {
    source.entities.header = {world.integer("detail_number", INT32_MIN, INT32_MAX),
                              static_cast<std::uint32_t>(world.integer("min_pixels", 0, INT32_MAX)), scale};
    source.textures.wad_key = world.text("wad");

    Lights& lights = source.world.lights;
    lights.ambient = world.ambient("ambient_color");
    lights.alarm_ambient = world.ambient("emergency_ambient_color");
    lights.has_alarm = lights.alarm_ambient != Colour{} && lights.alarm_ambient != lights.ambient;

    std::uint32_t finest = 1 << 16;
    for (const auto& brush : source.world.shading.brushes.items) finest = std::min(finest, brush.lumel);
    lights.least_sheet_side = least_sheet_side(finest, scale);
    if (finest * dif::max_sheet_side < scale) {
        world.error("light_geometry_scale",
                    fmt::format("lumels this small cannot be stored; raise light_geometry_scale to {}",
                                scale / dif::max_sheet_side));
    }
}

void read_point_entity(const Keys& entity, Entities& records) {
    const double scale = records.header.geometry_scale;
    const bool is_game_entity =
        !entity.known() && entity.entity().brushes.empty() && !entity.is_grouping() && !is_prefab(entity);
    if (entity.is("mirror_surface")) {
        records.mirrors.push_back(
            {{entity.origin(), entity.number()}, std::clamp(entity.real("alpha_level"), 0.0, 6.0) / 6});
    } else if (entity.is("ai_special_node")) {
        records.ai_nodes.push_back({entity.stored_text("name"), to_world(entity.origin(), scale)});
    } else if (is_game_entity) {
        records.game_entities.push_back({entity.stored_text("classname"), entity.stored_text("game_class"),
                                         to_world(entity.origin(), scale),
                                         entity.properties({"origin", "game_class"})});
    }
    const bool is_record = is_game_entity || entity.is("ai_special_node");
    if ((is_record || is_light(entity)) && entity.has("origin"))
        records.occupants.push_back({entity.origin(), entity.number()});
    if (!records.first_record &&
        (is_record || entity.is("door_elevator") || entity.is("force_field") || entity.is("trigger")))
        records.first_record = entity.number();
}

}  // namespace

Source parse(std::string_view text, const ParseSettings& settings, Diagnostics& diagnostics) {
    return parse(map::read(text, diagnostics), settings, diagnostics);
}

Source parse(map::Map map, const ParseSettings& settings, Diagnostics& diagnostics, ParseMemo* memo) {
    std::vector<Keys> entities = exported_entities(map, diagnostics);
    std::erase_if(entities, [](const Keys& entity) {
        if (!entity.has("classname"))
            entity.error("", "this entity has no classname; give it one, or delete it");
        return !entity.has("classname");
    });

    const map::Entity blank{{{"classname", "worldspawn"}}};
    const auto found =
        std::find_if(entities.begin(), entities.end(), [](const Keys& e) { return e.is("worldspawn"); });
    if (found == entities.end() && !diagnostics.failed())
        diagnostics.error(1, "this map has no worldspawn entity; save it from a map editor, or add one");
    const Keys world = found != entities.end() ? *found : Keys(blank, 0, diagnostics);
    const std::uint32_t lumel = world.power_of_two("light_geometry_scale");

    FaceSettler faces(settings, world.text("wad"), diagnostics);
    const double scale = world.power_of_two("geometry_scale");
    FaceControls face_controls(scale);
    ControlSurvey survey;
    BrushSorter sorter(lumel, faces, face_controls, survey);
    for (const Keys& entity : entities) {
        entity.warn_of_misspellings();
        survey.add(entity);
        faces.settle(map.entities[entity.number()], entity.number(), has_drawn_brushes(entity));
        sorter.sort(entity);
    }
    sorter.warn_of_foreign_classes();
    warn_of_foreign_points(entities);

    Source source;
    auto [model, textures, brush_places, reports] = build_world(sorter.world, settings.extrude, scale, memo);
    source.world = std::move(model);
    for (Diagnostic& report : reports) diagnostics.add(std::move(report));
    Shaped collision = shape(sorter.collision, false, diagnostics, scale);
    const bool replaces_hulls = std::ranges::any_of(collision.drafts.items, [&](const Draft* draft) {
        return equal_ignoring_case(map.entities[draft->entity].value("classname"), "collision");
    });
    source.collision = {std::move(collision.solids), shape(sorter.vehicle, false, diagnostics, scale).solids,
                        replaces_hulls};

    read_world_keys(world, scale, source);
    Lights& lights = source.world.lights;
    LampControls lamp_controls(world, entities, lights.world);
    read_lights(entities, lamp_controls, lights);
    face_controls.finish(lamp_controls.glows, textures.names, source.world);
    lights.controls = std::move(survey.uses);
    read_movers(entities, lumel, faces, textures, source, diagnostics);
    for (const Keys& entity : entities) read_point_entity(entity, source.entities);

    Places::List property_places{"long-property"};
    for (const Keys& entity : entities) {
        for (const map::Property* property : entity.long_properties()) {
            source.entities.long_properties.push_back(
                {std::string(property->key),
                 static_cast<std::uint32_t>(std::max(property->key.size(), property->value.size()))});
            property_places.places.push_back({property->line, static_cast<std::int32_t>(entity.number())});
        }
    }
    Places::List entity_places{"entity"};
    for (const map::Entity& entity : map.entities)
        entity_places.places.push_back({entity.line, static_cast<std::int32_t>(entity_places.places.size())});
    source.textures.names = std::move(textures.names);
    source.places.lists = {std::move(brush_places),
                           std::move(entity_places),
                           std::move(property_places),
                           std::move(survey.places),
                           {"texture", std::move(textures.first_uses)},
                           {"worldspawn", {{world.entity().line}}}};
    return source;
}

}  // namespace difbuild::compile
