// Missions as the games' script. Whatever a value holds, it is written so that it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/marble/catalogue.h"

namespace difbuild::compile::marble {

struct Field {
    std::string key;  // It must pass is_field_name.
    std::string value;
    bool after_mod = false;  // The value continues the name of the game's mod folder.
};

// Fields in order, each key once whatever its case.
struct Fields {
    std::vector<Field> list;

    // Empty if there is no such key.
    std::string_view operator[](std::string_view key) const;
    void set(std::string_view key, std::string value);
    void set_if_absent(std::string_view key, std::string value);
};

struct ScriptObject {
    std::string_view game_class;
    std::string name;  // Empty, or it must pass is_word.
    Fields fields;
    std::vector<ScriptObject> children;
};

// Letters, digits and underscores, with no digit first, and none of the script's keywords.
bool is_word(std::string_view text);
// A word, or a word with an index as in `cloudText[0]`.
bool is_field_name(std::string_view text);

// To six places, without an exponent.
std::string number_text(double number);
std::string vector_text(const geometry::Vec3& vector);

// The whole file, in ASCII.
std::string write_script(const ScriptObject& root, Game game);

}  // namespace difbuild::compile::marble
