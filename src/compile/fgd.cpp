#include "compile/fgd.h"

#include <fmt/core.h>

#include "compile/control_table.h"

namespace difbuild::compile {
namespace {

// An editor lists every key that is defined, so of a numbered one it gets only the first few.
constexpr int numbered_keys_shown = 4;

constexpr std::string_view group_class = "func_group";

std::string_view type_name(KeyType type) {
    switch (type) {
        case KeyType::name: return "target_source";
        case KeyType::target: return "target_destination";
        case KeyType::integer: return "integer";
        case KeyType::number: return "float";
        case KeyType::colour: return "color255";
        case KeyType::choice: return "choices";
        case KeyType::flags: return "flags";
        case KeyType::text:
        case KeyType::vector: break;
    }
    return "string";
}

std::string definition(const std::string& name, const KeyInfo& key) {
    std::string text = fmt::format("    {}({})", name, type_name(key.type));
    if (key.type != KeyType::flags) {
        const bool is_whole = key.type == KeyType::integer || key.type == KeyType::choice;
        text += fmt::format(" : \"{}\"", key.help);
        if (!key.fallback.empty()) text += fmt::format(" : {0}{1}{0}", is_whole ? "" : "\"", key.fallback);
    }
    if (key.choices.empty()) return text + "\n";
    text += " =\n    [\n";
    for (const KeyChoice& choice : key.choices) {
        text += fmt::format("        {} : \"{}\"", choice.value, choice.meaning);
        if (key.type == KeyType::flags)
            text += (std::stoi(std::string(key.fallback)) & choice.value) != 0 ? " : 1" : " : 0";
        text += "\n";
    }
    return text + "    ]\n";
}

}  // namespace

std::string class_definition(const ClassInfo& info, std::string look) {
    const std::string_view colour = info.name.starts_with("light") ? "255 220 120" : "120 200 255";
    if (look.empty()) look = fmt::format("size(-8 -8 -8, 8 8 8) color({})", colour);
    std::string text =
        fmt::format("\n{} = {} : \"{}\"\n[\n", info.has_brushes ? "@SolidClass" : "@PointClass " + look,
                    info.name, info.help);
    for (const KeyInfo& key : info.keys) {
        const std::size_t mark = key.name.find('#');
        if (mark == std::string_view::npos) text += definition(std::string(key.name), key);
        for (int i = 0; i < std::min(key.numbered, numbered_keys_shown); ++i)
            text += definition(std::string(key.name).replace(mark, 1, std::to_string(i)), key);
    }
    // Game entities have no controls, although they are unknown classes just as groups are.
    if (find_class(info.name) != nullptr || info.name == group_class) {
        for (const KeyInfo& key : controls_of(info.name, info.has_brushes))
            text += definition(std::string(key.name), key);
    }
    return text + "]\n";
}

std::string group_definition() {
    return class_definition({group_class, true, "Structural brushes with lighting keys of their own"});
}

std::string entity_definitions() {
    std::string text =
        "// What difbuild's compiler understands. Add your game's entities below: a point class that is "
        "named\n"
        "// after a datablock and has a game_class key is stored in the .dif for the game to create.\n";
    for (const ClassInfo& info : entity_classes()) text += class_definition(info);
    return text + group_definition();
}

}  // namespace difbuild::compile
