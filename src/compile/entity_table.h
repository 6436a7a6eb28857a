// Every class and key that the compiler understands. The parser takes its defaults and spelling hints from
// here, and so does the entity definition file for editors.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace difbuild::compile {

enum class KeyType : std::uint8_t { text, name, target, integer, number, vector, colour, choice, flags };

struct KeyChoice {
    int value = 0;  // For flags, the bit's value.
    std::string_view meaning;
};

struct KeyInfo {
    std::string_view name;  // A '#' stands for a number, as in "state#_color".
    KeyType type = KeyType::text;
    std::string_view fallback;
    std::string_view help;
    std::vector<KeyChoice> choices;
    int numbered = 0;  // '#' runs from 0 to this, exclusive.
};

struct ClassInfo {
    std::string_view name;
    bool has_brushes = false;  // The others have an `origin`, which is not among the keys.
    std::string_view help;
    std::vector<KeyInfo> keys;
    bool keeps_other_keys = false;  // As properties in the .dif.

    const KeyInfo* find(std::string_view key) const;
};

const std::vector<ClassInfo>& entity_classes();
// Ignores case, and knows the other spellings of a class.
const ClassInfo* find_class(std::string_view name);

}  // namespace difbuild::compile
