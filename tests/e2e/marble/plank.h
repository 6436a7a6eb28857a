// A small Marble Blast project, and the entities that tests put in it.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "formats/mission/mission.h"
#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test::marble {

using Object = mission::Object;

inline const std::string start = entity_text("StartPad", {"origin", "0 0 0"});
inline const std::string finish = entity_text("EndPad", {"origin", "0 512 0"});
inline const std::string pads = start + finish;

inline std::string gem_at(const std::string& origin) {
    return entity_text("GemItem", {"origin", origin});
}

inline std::string trigger(const std::string& datablock, const Words& keys = {},
                           const Point& min = {-32, 64, 0}, const Point& max = {32, 128, 64}) {
    return entity_text(datablock, keys, box_text(min, max, "TRIGGER"));
}

inline std::string door(const Words& keys, const std::string& more_brushes = "") {
    return entity_text("door_elevator", keys, box_text({128, 0, -16}, {192, 64, 0}) + more_brushes);
}

inline std::string node(const std::string& origin, const std::string& ms = "1000",
                        const std::string& smoothing = "0") {
    return entity_text("path_node", {"origin", origin, "next_time", ms, "smoothing", smoothing});
}

inline const std::string nodes = node("160 32 0", "2000", "2") + node("160 32 320", "3000");

// A plank along +y, from 0 0 0 to 0 16 0 in world units.
struct Plank : Folder {
    std::string mission_path = "marble/data/missions/custom/plank.mis";
    std::string interiors = "marble/data/interiors/plank";
    std::string target = "mbg";
    std::string options = "thumbnail: false";
    Words details{"name", "Plank", "artist", "A test"};
    std::string map;
    Bytes text;
    mission::Mission mission;

    void use_openmbu() {
        target = "mbu";
        interiors = "marble/data/missions/custom/plank";
        mission_path = interiors + "/plank.mis";
    }
    void use_platinum() {
        interiors = "platinum/data/interiors";
        mission_path = "platinum/data/missions/custom/plank.mis";
    }

    Run attempt(const std::string& entities) {
        write("levels/wall.png", png(16));
        map = entity_text("worldspawn", details, box_text({-128, -128, -32}, {128, 640, 0})) + entities;
        write("levels/plank.map", map);
        write("difbuild.yaml",
              fmt::format(
                  "interiors: [{{maps: levels/*.map, output-dir: {}, target: {}, long-properties: "
                  "cut-silently}}]\nassets: [{{rule: marble-level, map: levels/plank.map, output: {}, {}}}]",
                  interiors, target, mission_path, options));
        Run result = difbuild_json(*this);
        if (result.status == 0) mission = mission::read(text = read(mission_path), "platinum");
        return result;
    }

    Run build(const std::string& entities) {
        Run result = attempt(entities);
        CAPTURE(result.err);
        REQUIRE(result.status == 0);
        CHECK(result.events("diagnostic").empty());
        CHECK(mission.script_line == 0);
        return result;
    }

    std::vector<const Object*> all(std::string_view datablock_or_class) const {
        std::vector<const Object*> found;
        for_each_object(mission, [&](const Object& object) {
            if (object.value("dataBlock") == datablock_or_class || object.class_name == datablock_or_class)
                found.push_back(&object);
        });
        return found;
    }
    const Object& only(std::string_view datablock_or_class) const {
        const auto found = all(datablock_or_class);
        REQUIRE(found.size() == 1);
        return *found.front();
    }
    const Object& named(std::string_view name) const {
        const Object* object = find_object(mission, name);
        REQUIRE(object != nullptr);
        return *object;
    }

    // There must be one diagnostic, within the lines of `culprit`, or of worldspawn if that is empty.
    void expect(const std::string& severity, const std::string& words, const std::string& others,
                const std::string& culprit, const std::string& after = "") {
        const Run result = attempt(others + culprit + after);
        CAPTURE(words);
        CAPTURE(result.err);
        CHECK(result.status == (severity == "error" ? 1 : 0));
        std::vector<Event> events = result.events("diagnostic");
        std::erase_if(events,
                      [&](const Event& event) { return event["message"].find(words) == std::string::npos; });
        REQUIRE(events.size() == 1);
        CHECK(events[0]["severity"] == severity);
        CHECK(events[0]["file"] == "levels/plank.map");
        const std::size_t end = map.size() - after.size() - (culprit.empty() ? others.size() : 0);
        const auto lines_before = [&](std::size_t at) { return std::ranges::count(map.substr(0, at), '\n'); };
        CHECK(std::stoi(events[0]["line"]) > lines_before(culprit.empty() ? 0 : end - culprit.size()));
        CHECK(std::stoi(events[0]["line"]) <= lines_before(end));
    }
};

inline std::string values(const std::vector<const Object*>& objects, std::string_view key) {
    Words words;
    for (const Object* object : objects) words.emplace_back(object->value(key));
    return join(words, ", ");
}

}  // namespace difbuild::test::marble
