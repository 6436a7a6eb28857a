#include "compile/entity_table.h"

#include "base/text/text.h"

namespace difbuild::compile {
namespace {

using enum KeyType;
using Keys = std::vector<KeyInfo>;

Keys operator+(Keys a, const Keys& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

std::vector<ClassInfo> brush_classes() {
    const KeyInfo lumel{"light_geometry_scale", integer, "32", "Map units along one lumel; a power of two"};
    const KeyInfo triggers{"trigger#_name", target, "", "A trigger that belongs to it", {}, 8};
    const KeyInfo script_name{"name", name, "MustChange", "Its name in scripts"};
    const KeyInfo datablock{"datablock", text, "", "Its datablock in the game"};
    return {
        {"worldspawn",
         true,
         "The structural brushes, and the settings of this detail level",
         {{"detail_number", integer, "0", "Place in the LOD set, finest first"},
          {"min_pixels", integer, "250", "Least size on screen at which this level is drawn"},
          {"geometry_scale", integer, "32", "Map units in one world unit; a power of two"},
          lumel,
          {"ambient_color", colour, "0 0 0", "Light on every inside surface"},
          {"emergency_ambient_color", colour, "0 0 0", "The same, during an alarm"},
          {"wad", text, "", "Wads, with ; between them; the first also names a texture folder"}}},
        {"detail", true, "Drawn and solid, but seals no zone and cuts no structural face"},
        {"collision", true, "Invisible; if there is one, only these brushes collide"},
        {"vehicle_collision", true, "Invisible; what vehicles collide with"},
        {"portal",
         true,
         "Its largest face divides two zones",
         {{"ambient_light", choice, "0", "Whether outside light passes", {{0, "Blocked"}, {1, "Passes"}}}}},
        {"sgLightingScaleEntity",
         true,
         "Structural brushes with a lumel size and glow of their own",
         {lumel, {"self_illumination_color", colour, "0 0 0", "Added to their lumels"}}},
        {"door_elevator",
         true,
         "A part that moves along a path",
         {script_name, datablock, {"path_name", target, "", "Its path_start"}, triggers},
         true},
        {"trigger", true, "One box that starts a door", {script_name, datablock}, true},
        {"force_field",
         true,
         "Stored for games that create force fields",
         {script_name, {"color", colour, "125 216 255", "Its colour"}, triggers}},
    };
}

std::vector<ClassInfo> light_classes() {
    const Keys named{{"name", name, "", "Its name in scripts"},
                     {"alarm_type",
                      choice,
                      "0",
                      "When it shines",
                      {{0, "Normally"}, {1, "During an alarm"}, {2, "Always"}}}};
    const Keys falloff{{"falloff1", integer, "10", "Full brightness up to this distance"},
                       {"falloff2", integer, "100", "Dark from this distance"}};
    const Keys playback{{"spawnflags",
                         flags,
                         "3",
                         "Playback",
                         {{1, "Starts by itself"}, {2, "Loops"}, {4, "Picks states at random"}}}};
    const Keys white{{"color", colour, "255 255 255", "Its colour"}};
    const Keys two_colours{{"color1", colour, "0 0 0", "First colour"},
                           {"color2", colour, "255 255 255", "Second colour"}};
    const Keys speed{
        {"speed",
         choice,
         "3",
         "Time in each state",
         {{0, "2 s"}, {1, "1 s"}, {2, "0.5 s"}, {3, "0.25 s"}, {4, "0.125 s"}, {5, "0.0625 s"}}}};
    const Keys animated = named + playback + falloff;
    const Keys emitter =
        falloff +
        Keys{{"target", target, "", "The light that it belongs to"},
             {"state_index", integer, "0", "The state in which it shines"},
             {"falloff_type", choice, "1", "How it fades", {{0, "By inverse distance"}, {1, "Linearly"}}},
             {"falloff3", number, "0", "Unused"}};
    return {
        {"light_omni", false, "Shines in all directions", named + white + falloff},
        {"light_spot", false, "Shines towards a target",
         named + white + falloff +
             Keys{{"target", target, "", "The target that it points at"},
                  {"distance1", integer, "10", "Radius of full brightness at the target"},
                  {"distance2", integer, "100", "Radius at the target beyond which it is dark"}}},
        {"light_constructor", false, "Shines as Constructor's lights do: less on a surface that it grazes",
         named + white + falloff +
             Keys{{"intensity", number, "100", "The share of its colour that it gives, in percent"},
                  {"direction", vector, "", "Makes it a cone with this axis"},
                  {"theta", number, "0.2", "Angle of full brightness, in radians"},
                  {"phi", number, "0.4", "Angle beyond which it is dark, in radians"}}},
        {"light_strobe", false, "Switches between two colours", animated + two_colours + speed},
        {"light_pulse", false, "Fades between two colours", animated + two_colours + speed},
        {"light_pulse2", false, "Fades between two colours, and holds each",
         animated + two_colours +
             Keys{{"attack", number, "1", "Seconds from the first colour to the second"},
                  {"sustain1", number, "1", "Seconds at the second colour"},
                  {"decay", number, "1", "Seconds back to the first colour"},
                  {"sustain2", number, "1", "Seconds at the first colour"}}},
        {"light_flicker", false, "Jumps among five colours",
         animated + speed +
             Keys{{"color1", colour, "255 255 255", "First colour"},
                  {"color2", colour, "0 0 0", "Second colour"},
                  {"color3", colour, "0 0 0", "Third colour"},
                  {"color4", colour, "0 0 0", "Fourth colour"},
                  {"color5", colour, "0 0 0", "Fifth colour"}}},
        {"light_runway", false, "Travels to a target",
         animated + white + speed +
             Keys{{"target", target, "", "Where it ends"},
                  {"steps", integer, "0", "Stops between the two ends"},
                  {"pingpong", choice, "0", "Whether it travels back", {{0, "No"}, {1, "Yes"}}}}},
        {"light", false, "States of your own, shone by emitters; with neither, an omni light",
         animated + white +
             Keys{{"state#_duration", number, "1", "Seconds in that state", {}, 32},
                  {"state#_color", colour, "255 255 255", "Colour of that state", {}, 32},
                  {"state", integer, "0", "The state that duration and color describe"},
                  {"duration", number, "1", "Seconds in that state"}}},
        {"light_emitter_point", false, "Where a light shines from, in one state", emitter},
        {"light_emitter_spot", false, "The same, in a cone",
         emitter + Keys{{"direction", vector, "0 0 -1", "The cone's axis"},
                        {"theta", number, "0.2", "Angle of full brightness, in radians"},
                        {"phi", number, "0.4", "Angle beyond which it is dark, in radians"}}},
    };
}

std::vector<ClassInfo> marker_classes() {
    const KeyInfo own_name{"name", name, "", "Its name"};
    const Keys waypoint{own_name,
                        {"next_node", target, "", "The next path_node"},
                        {"next_time", integer, "1000", "Milliseconds to the next node"},
                        {"smoothing",
                         choice,
                         "0",
                         "The way to the next node",
                         {{0, "Linear"}, {1, "Spline"}, {2, "Accelerate"}}}};
    return {
        {"target", false, "What spot and runway lights aim at", {own_name}},
        {"mirror_surface",
         false,
         "Makes the structural face that it touches a mirror",
         {{"alpha_level", integer, "0", "From 0, a full mirror, to 6, the texture's own alpha"}}},
        {"path_start", false, "The first waypoint of a door's path", waypoint},
        {"path_node", false, "A waypoint of a door's path", waypoint},
        {"ai_special_node", false, "A named place for bots", {own_name}},
        {"misc_external_map",
         false,
         "Places another map, a Constructor scene or a mesh here",
         {{"_external_map", text, "", "The file, from this map's folder"},
          {"_external_map_classname", text, "func_group", "What its brushes become, such as detail"},
          {"_external_map_angles", vector, "0 0 0", "Pitch, yaw and roll, in degrees"},
          {"_external_map_angle", number, "0", "The yaw alone"},
          {"_external_map_scale", text, "1", "One factor, or one for each of x, y and z"}},
         true},
    };
}

bool names_key(const KeyInfo& info, std::string_view key) {
    const std::size_t mark = info.name.find('#');
    if (mark == std::string_view::npos) return equal_ignoring_case(info.name, key);
    if (key.size() < info.name.size()) return false;
    const std::size_t digits = key.size() - info.name.size() + 1;
    const auto index = parse_integer(key.substr(mark, digits));
    return index && *index >= 0 && *index < info.numbered &&
           equal_ignoring_case(info.name.substr(0, mark), key.substr(0, mark)) &&
           equal_ignoring_case(info.name.substr(mark + 1), key.substr(mark + digits));
}

}  // namespace

const KeyInfo* ClassInfo::find(std::string_view key) const {
    for (const KeyInfo& info : keys) {
        if (names_key(info, key)) return &info;
    }
    return nullptr;
}

const std::vector<ClassInfo>& entity_classes() {
    static const std::vector<ClassInfo> classes = [] {
        std::vector<ClassInfo> all = brush_classes();
        for (const auto& more : {light_classes(), marker_classes()})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }();
    return classes;
}

const ClassInfo* find_class(std::string_view class_name) {
    if (equal_ignoring_case(class_name, "MirrorSurface")) class_name = "mirror_surface";
    for (const ClassInfo& info : entity_classes()) {
        if (equal_ignoring_case(info.name, class_name)) return &info;
    }
    return nullptr;
}

}  // namespace difbuild::compile
