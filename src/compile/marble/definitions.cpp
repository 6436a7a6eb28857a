#include "compile/marble/definitions.h"

#include <fmt/core.h>

#include "compile/fgd.h"
#include "compile/marble/script.h"

namespace difbuild::compile::marble {
namespace {

std::string_view colour_of(Purpose purpose) {
    switch (purpose) {
        case Purpose::start:
        case Purpose::spawn_point: return "80 220 100";
        case Purpose::finish:
        case Purpose::checkpoint: return "250 200 60";
        case Purpose::gem:
        case Purpose::gem_spawn: return "240 60 120";
        case Purpose::power_up: return "80 160 255";
        default: return "200 160 120";
    }
}

std::string definition_of(const Datablock& datablock) {
    const std::string help = fmt::format("{} ({})", datablock.help, games_of(datablock));
    ClassInfo info{datablock.name, datablock.is_trigger(), help, datablock.keys};
    if (datablock.is_trigger()) return class_definition(info);
    info.keys.insert(info.keys.end(),
                     {{"game_class", KeyType::text, datablock.game_class, "Its class in the game"},
                      {"angles", KeyType::vector, "0 0 0", "Pitch, yaw and roll, in degrees"},
                      {"scale", KeyType::vector, "", "Its size along x, y and z; 1 is as usual"}});
    return class_definition(info, fmt::format("size({}, {}) color({})", vector_text(datablock.box.min),
                                              vector_text(datablock.box.max), colour_of(datablock.purpose)));
}

}  // namespace

std::string entity_definitions() {
    std::string text = "// What difbuild's compiler and its rule marble-level understand.\n";
    for (ClassInfo info : entity_classes()) {
        const auto add = [&](std::span<const KeyInfo> keys) {
            info.keys.insert(info.keys.end(), keys.begin(), keys.end());
        };
        if (info.name == "worldspawn") {
            add(detail_keys());
            add(weather_keys());
        }
        if (info.name == "door_elevator") add(platform_keys());
        text += class_definition(info);
    }
    text += group_definition();
    for (const Datablock& datablock : datablocks()) {
        if (datablock.purpose != Purpose::platform) text += definition_of(datablock);
    }
    return text;
}

}  // namespace difbuild::compile::marble
