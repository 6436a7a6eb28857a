#include "compile/marble/mission.h"

#include <fmt/core.h>

#include <map>
#include <numbers>

#include "base/data/elementary.h"
#include "base/data/hash.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "compile/marble/paths.h"

namespace difbuild::compile::marble {
namespace {

// The games' scripts find things by these names, so no object from the map may take one.
constexpr std::array reserved_names{"missiongroup", "missioninfo", "missionarea", "missioncleanup",
                                    "sky",          "startpoint",  "endpoint",    "spawnpoints",
                                    "gemspawns",    "cameraobj"};

std::string script_name(std::string_view name) {
    std::string word(name);
    for (char& c : word) {
        if (!is_word(std::string{'_', c})) c = '_';
    }
    const bool is_free =
        std::ranges::count(reserved_names, lower(word)) == 0 && find_datablock(word) == nullptr;
    return word.empty() || (is_word(word) && is_free) ? word : '_' + word;
}

ScriptObject placed(std::string_view game_class, std::string name, const Pose& pose = {},
                    std::string datablock = {}) {
    ScriptObject object{game_class, std::move(name)};
    object.fields.list = {
        {"position", vector_text(pose.position)},
        {"rotation", vector_text(pose.rotation.axis) + ' ' + number_text(pose.rotation.degrees)},
        {"scale", vector_text(pose.scale)}};
    if (!datablock.empty()) object.fields.set("dataBlock", std::move(datablock));
    return object;
}

ScriptObject trigger(std::string name, const Volume& volume, std::string datablock) {
    const auto& [x, y, z] = volume.edges;
    const bool is_axial = volume.is_axial();
    ScriptObject object =
        placed("Trigger", std::move(name),
               {volume.corner, {}, is_axial ? Vec3{x.x, -y.y, z.z} : Vec3{1, 1, 1}}, std::move(datablock));
    object.fields.set("polyhedron", is_axial ? "0 0 0 1 0 0 0 -1 0 0 0 1"
                                             : fmt::format("0 0 0 {} {} {}", vector_text(x), vector_text(y),
                                                           vector_text(z)));
    return object;
}

void add_absent(Fields& fields, const std::vector<Field>& more) {
    for (const Field& field : more) fields.set_if_absent(field.key, field.value);
}

// It must stay the same while the level is edited, since OpenMBU keeps the scores under it.
std::string guid_of(std::string_view stem, std::string_view artist) {
    const std::string digits = to_hex(hash_of(fmt::format("{}/{}", stem, artist)));
    return fmt::format("{{{}-{}-{}-{}-{}}}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(12, 4),
                       digits.substr(16, 4), digits.substr(20));
}

class Writer {
public:
    Writer(const Level& level, const MissionSettings& settings)
        : level_(level), settings_(settings), is_ultra_(level.game == Game::openmbu) {}

    ScriptObject mission() {
        add(details());
        add({"MissionArea",
             "MissionArea",
             {{{"area", "-360 -648 720 1296"}, {"flightCeiling", "300"}, {"flightCeilingRange", "20"}}}});
        add_sky_and_sun();
        if (is_ultra_) add_menu_camera();
        for (const std::string& interior : settings_.interiors) {
            Fields& fields = add(placed("InteriorInstance", "")).fields;
            fields.list.push_back(interior_file(settings_.path, interior, level_.game));
            fields.set("showTerrainInside", "0");
        }
        if (level_.all(Purpose::bounds).empty())
            add(trigger("Bounds", Volume::of(settings_.bounds), "InBoundsTrigger"));
        add_objects();
        for (std::size_t i = 0; i < level_.platforms.size(); ++i) add(platform_group(i));
        return std::move(root_);
    }

private:
    ScriptObject& add(ScriptObject object) { return root_.children.emplace_back(std::move(object)); }

    // OpenMBU's sky and clouds go by this.
    std::string grade() const {
        const std::string type = lower(level_.details["customType"]);
        return type == "intermediate" ? "Intermediate" : type == "advanced" ? "Advanced" : "Beginner";
    }

    ScriptObject details() const {
        const std::string stem(stem_of(settings_.path));
        Fields fields = level_.details;
        add_absent(fields,
                   {{"name", stem}, {"desc", ""}, {"type", is_ultra_ ? "custom" : "Custom"}, {"level", "1"}});
        if (is_ultra_ && level_.is_hunt()) {
            // An editor's default of 0 would end the hunt at once.
            if (fields["time"] == "0") fields.set("time", "");
            add_absent(fields, {{"gameType", "MultiPlayer"},
                                {"gameMode", "Scrum"},
                                {"time", "300000"},
                                {"numGems", "1"},
                                {"maxGemsPerGroup", "6"},
                                {"gemGroupRadius", "25"}});
        }
        add_absent(fields, {{"time", "0"}, {"goldTime", "0"}});
        if (is_ultra_) {
            add_absent(fields, {{"include", "1"},
                                {"gameType", "SinglePlayer"},
                                {"difficulty", "1"},
                                {"customType", lower(grade())},
                                {"guid", guid_of(stem, fields["artist"])}});
        }
        return {"ScriptObject", "MissionInfo", std::move(fields)};
    }

    void add_sky_and_sun() {
        const Fields& weather = level_.weather;
        const std::string usual = fmt::format("~/data/skies/sky_{}.dml", is_ultra_ ? lower(grade()) : "day");
        // The whole of a large level must be in sight.
        const double sight = std::ceil(std::max(is_ultra_ ? 1000.0 : 300.0, length(settings_.bounds.size())));
        add_absent(add(placed("Sky", "Sky")).fields,
                   {{"materialList", weather["sky"].empty() ? usual : std::string(weather["sky"])},
                    {"useSkyTextures", "1"},
                    {"renderBottomTexture", "1"},
                    {"noRenderBans", "1"},
                    {"SkySolidColor", "0.6 0.6 0.6 1"},
                    {"visibleDistance", number_text(sight + (is_ultra_ ? 500 : 200))},
                    {"fogDistance", number_text(sight)},
                    {"fogColor", "0.6 0.6 0.6 1"}});
        add({"Sun",
             "",
             {{{"direction", std::string(weather["sun_direction"])},
               {"color", fmt::format("{} 1", weather["sun_color"])},
               {"ambient", fmt::format("{} 1", weather["sun_ambient"])}}}});
        if (!is_ultra_) return;
        add(placed("StaticShape", "Cloud_Shape", {}, fmt::format("astrolabeClouds{}Shape", grade())));
        add(placed("StaticShape", "", {{0, 0, -500}}, "astrolabeShape"));
    }

    // OpenMBU's menu shows the level from here: behind the start and above it, looking down its way.
    void add_menu_camera() {
        auto starts = level_.all(Purpose::start);
        if (starts.empty()) starts = level_.all(Purpose::spawn_point);
        const Pose start = starts.empty() ? Pose{} : starts.back()->pose;
        const Vec3 ahead = start.rotation.apply({0, 1, 0});
        const double yaw = elementary::atan2(-ahead.x, ahead.y) * 180 / std::numbers::pi;
        const Vec3 offset = Rotation::of_angles({0, yaw, 0}).apply({0, -12, 9});
        add(placed("SpawnSphere", "CameraObj", {start.position + offset, Rotation::of_angles({0, yaw, -25})},
                   "CameraSpawnSphereMarker"));
    }

    std::string name_of(const Object& object) const {
        if (&object == start_) return "StartPoint";
        if (&object == finish_) return "EndPoint";
        if (object.purpose == Purpose::bounds && object.name().empty()) return "Bounds";
        // Platinum finds a checkpoint by its name, which its trigger must not take from it.
        if (object.purpose == Purpose::checkpoint_trigger && !is_ultra_) return "";
        return script_name(object.name());
    }

    ScriptObject script_object(const Object& object) const {
        ScriptObject made = object.game_class == "Trigger"
                                ? trigger(name_of(object), object.volume, object.datablock)
                                : placed(object.game_class, name_of(object), object.pose, object.datablock);
        for (const Field& field : object.fields.list) {
            // The TrenchBroom kit writes this for the usual gem.
            if (field.key != "gemDataBlock" || field.value != "0") made.fields.list.push_back(field);
        }
        if (object.game_class == "Item")
            add_absent(made.fields, {{"collideable", "0"}, {"static", "1"}, {"rotate", "1"}});
        if (object.purpose == Purpose::checkpoint_trigger && !is_ultra_) {
            if (const Object* point = level_.checkpoint_of(object))
                made.fields.set("respawnPoint", name_of(*point));
        }
        // Without this, the marble arrives above a corner of the box.
        if (object.datablock == "DestinationTrigger") made.fields.set_if_absent("centerDestPoint", "1");
        if (const Object* destination = level_.destination_of(object))
            made.fields.set("destination", name_of(*destination));
        return made;
    }

    // The SimGroup in which OpenMBU looks for the object; empty if there is none.
    std::string group_of(const Object& object) const {
        if (!is_ultra_) return {};
        switch (object.purpose) {
            case Purpose::start:
            case Purpose::spawn_point: return "SpawnPoints";
            case Purpose::gem_spawn: return "GemSpawns";
            case Purpose::checkpoint: return script_name(object.name());
            case Purpose::checkpoint_trigger: {
                const Object* point = level_.checkpoint_of(object);
                return point != nullptr ? group_of(*point) : "";
            }
            default: return {};
        }
    }

    void add_objects() {
        for (const Object& object : level_.objects) {
            if (object.purpose == Purpose::start) start_ = &object;
            if (object.purpose == Purpose::finish) finish_ = &object;
        }
        std::map<std::string, std::size_t> groups;
        for (const Object& object : level_.objects) {
            const std::string group = group_of(object);
            if (group.empty()) {
                add(script_object(object));
                continue;
            }
            const auto [known, is_new] = groups.try_emplace(lower(group), root_.children.size());
            if (is_new) add({"SimGroup", group});
            root_.children[known->second].children.push_back(script_object(object));
        }
    }

    ScriptObject platform_group(std::size_t index) const {
        const Platform& platform = level_.platforms[index];
        const std::string name =
            platform.object.name().empty() ? "MustChange" : script_name(platform.object.name());
        ScriptObject path{"Path"};
        for (const Waypoint& waypoint : platform.path) {
            ScriptObject marker = placed("Marker", "", {waypoint.position});
            add_absent(marker.fields, {{"seqNum", std::to_string(path.children.size())},
                                       {"msToNext", std::to_string(waypoint.ms_to_next)},
                                       {"smoothingType", std::string(waypoint.smoothing)}});
            path.children.push_back(std::move(marker));
        }
        ScriptObject group{"SimGroup", name + "_g", {}, {std::move(path)}};
        for (const Object& starter : platform.triggers) group.children.push_back(script_object(starter));

        ScriptObject moved = placed("PathedInterior", name, {}, platform.object.datablock);
        moved.fields.list.push_back(
            interior_resource(settings_.path, settings_.interiors.front(), level_.game));
        // A sub-object is in the map's coordinates, so the platform starts where it is drawn.
        add_absent(moved.fields, {{"interiorIndex", std::to_string(index)},
                                  {"basePosition", "0 0 0"},
                                  {"baseRotation", "1 0 0 0"},
                                  {"baseScale", "1 1 1"}});
        add_absent(moved.fields, platform.object.fields.list);
        group.children.push_back(std::move(moved));
        return group;
    }

    const Level& level_;
    const MissionSettings& settings_;
    bool is_ultra_;
    const Object* start_ = nullptr;
    const Object* finish_ = nullptr;
    ScriptObject root_{"SimGroup", "MissionGroup"};
};

}  // namespace

std::string write_mission(const Level& level, const MissionSettings& settings) {
    return write_script(Writer(level, settings).mission(), level.game);
}

}  // namespace difbuild::compile::marble
