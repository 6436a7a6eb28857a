#include "compile/control_table.h"

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace difbuild::compile {
namespace {

using enum KeyType;
using Keys = std::vector<KeyInfo>;

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
    {{"_sun_mangle", "_sunlight_mangle"},
     {"_sunlight_color2", "_sunlight2_color"},
     {"_sunlight_color3", "_sunlight3_color"},
     {"_mincolor", "_minlight_color"},
     {"_anglesense", "_anglescale"},
     {"_lightmap_scale", "_lmscale"}}};

constexpr std::array<std::string_view, 19> unheeded{
    "_bouncecolorscale",     "_bouncestyled",    "_dirtmode",         "_gamma",          "_lightignore",
    "_minlight_exclude",     "_minlight_mottle", "_nostaticlight",    "_project_fov",    "_project_mangle",
    "_project_texture",      "_samples",         "_selfshadow",       "_shadowself",     "_shadowworldonly",
    "_spotlightautofalloff", "_suntexture",      "_switchableshadow", "_surflight_group"};

KeyInfo dirt_switch(std::string_view key, std::string_view help) {
    return {key, choice, "", help, {{0, "As worldspawn's _dirt"}, {1, "Yes"}, {-1, "No"}}};
}

KeyInfo yes_or_no(std::string_view key, std::string_view help) {
    return {key, choice, "", help, {{0, "No"}, {1, "Yes"}}};
}

Keys with_phong(Keys keys) {
    keys.insert(keys.end(),
                {yes_or_no("_phong", "Whether faces that meet at up to 89 degrees are shaded as one curve"),
                 {"_phong_angle", number, "", "The same, for faces that meet at up to this angle"},
                 {"_phong_angle_concave", number, "", "Another angle for inside corners"}});
    return keys;
}

Keys world_controls() {
    return with_phong({
        {"_sunlight", number, "", "Brightness of a sun that is baked in, beside the game's; 255 is full"},
        {"_sunlight_mangle", vector, "", "Yaw and pitch of its light, in degrees; by default 0 -90 0, down"},
        {"_sunlight_color", colour, "", "Its colour"},
        {"_sunlight_penumbra", number, "", "Width of its shadows' edges, in degrees"},
        dirt_switch("_sunlight_dirt", "Whether corners darken sunlight"),
        {"_sunlight2", number, "", "Brightness of the sky"},
        {"_sunlight2_color", colour, "", "Its colour"},
        {"_sunlight3", number, "", "Brightness of the sky below the horizon"},
        {"_sunlight3_color", colour, "", "Its colour"},
        dirt_switch("_sunlight2_dirt", "Whether corners darken the sky's light"),
        {"_minlight", number, "", "Nothing is darker than this"},
        {"_minlight_color", colour, "", "The colour of that least light"},
        dirt_switch("_minlight_dirt", "Whether corners darken the least light"),
        {"_dirt",
         choice,
         "",
         "What corners darken",
         {{0, "Ambient light"}, {1, "All light"}, {-1, "Nothing"}}},
        {"_dirtdepth", number, "", "How far from a corner that reaches; by default 128"},
        {"_dirtscale", number, "", "How dark corners get; by default 1"},
        {"_dirtgain", number, "", "Below 1, the darkness spreads further"},
        {"_dirtangle", number, "",
         "Only what is within this angle of a face's normal darkens it; by default 88"},
        {"_bounce", choice, "", "Whether light bounces; by default it does", {{1, "Yes"}, {0, "No"}}},
        {"_bouncescale", number, "", "A factor for bounced light"},
        {"_anglescale", number, "", "How much the angle of incidence counts, from 0 to the default, 1"},
        {"_range", number, "", "Brightness of lamps, sun and sky; by default 0.5, so that 1 doubles it"},
        {"_dist", number, "", "Above 1, every lamp fades sooner"},
    });
}

Keys group_controls() {
    return with_phong({
        {"_minlight", number, "", "None of its faces is darker than this"},
        {"_minlight_color", colour, "", "The colour of that least light"},
        {"_shadow", choice, "", "Whether it casts shadows", {{0, "Yes"}, {-1, "No"}}},
        {"_dirt", choice, "", "Whether corners darken it", {{0, "Yes"}, {-1, "No"}}},
        {"_bounce", choice, "", "Whether light bounces off it", {{0, "Yes"}, {-1, "No"}}},
        {"_lmscale", number, "", "A factor for the size of its lumels; 0.25 gives sharper shadows"},
        {"_world_units_per_luxel", number, "", "Or that size itself, in map units"},
    });
}

Keys lamp_controls(bool aims_itself) {
    Keys keys{
        {"light", number, "", "Its brightness, if it has another of the keys below; 255 is full"},
        {"delay",
         choice,
         "",
         "How it fades",
         {{0, "Linearly"},
          {1, "As 1/distance"},
          {2, "As 1/distance squared"},
          {3, "Not at all"},
          {4, "Not at all, and it only raises what is darker"},
          {5, "As 1/distance squared, but softly near the lamp"}}},
        {"wait", number, "", "Above 1 it fades sooner, and below 1 later"},
        {"_falloff", number, "", "The distance at which a linear lamp is dark"},
        {"_deviance", number, "", "The lamp's radius, for softer shadows; by default 8"},
        {"_anglescale", number, "", "How much the angle of incidence counts, from 0 to 1"},
        dirt_switch("_dirt", "Whether corners darken its light"),
        {"_dirtscale", number, "", "In place of worldspawn's"},
        {"_dirtgain", number, "", "In place of worldspawn's"},
        {"_surface", text, "", "A texture whose faces shine in this lamp's place"},
        {"_surface_offset", number, "", "How far above those faces its copies are; by default 2"},
        yes_or_no("_surface_spotlight", "Whether each copy is a spot that points away from its face"),
    };
    if (aims_itself) return keys;
    keys.insert(keys.end(),
                {{"mangle", vector, "", "Makes it a spot with this yaw and pitch; 0 -90 0 points down"},
                 {"target", target, "", "Makes it a spot that points at the entity of this name"},
                 {"angle", number, "", "Width of the spot's cone, in degrees; by default 40"},
                 {"_softangle", number, "", "Width of its fully bright middle"},
                 yes_or_no("_sun", "Whether it is a sun, whose penumbra is its _deviance"),
                 yes_or_no("_sunlight2", "Whether it is the sky"),
                 yes_or_no("_sunlight3", "Whether it is the sky below the horizon")});
    return keys;
}

struct Tables {
    Keys none;
    Keys world = world_controls();
    Keys group = group_controls();
    Keys lamp = lamp_controls(false);
    Keys aiming_lamp = lamp_controls(true);
    Keys door{yes_or_no("_shadow", "Whether it casts a shadow on the level, from where it is drawn")};
};

const Tables& tables() {
    static const Tables all;
    return all;
}

}  // namespace

const std::vector<KeyInfo>& controls_of(std::string_view class_name, bool has_brushes) {
    const ClassInfo* info = find_class(class_name);
    if (info == nullptr) return has_brushes ? tables().group : tables().none;
    const std::string_view name = info->name;
    if (name == "worldspawn") return tables().world;
    if (name == "detail" || name == "sgLightingScaleEntity" || name == "misc_external_map")
        return tables().group;
    if (name == "door_elevator") return tables().door;
    if (!name.starts_with("light") || name.starts_with("light_emitter")) return tables().none;
    return info->find("target") != nullptr ? tables().aiming_lamp : tables().lamp;
}

std::string_view usual_spelling(std::string_view key, std::string_view class_name) {
    if (key == "light" && equal_ignoring_case(class_name, "worldspawn")) return "_minlight";
    const auto* found = std::ranges::find(spellings, key, [](const auto& pair) { return pair.first; });
    return found != spellings.end() ? found->second : key;
}

bool is_control_anywhere(std::string_view key) {
    const auto has = [&](const Keys& keys) { return std::ranges::count(keys, key, &KeyInfo::name) > 0; };
    return key.starts_with('_') && (std::ranges::count(unheeded, key) > 0 || has(tables().world) ||
                                    has(tables().group) || has(tables().lamp));
}

}  // namespace difbuild::compile
