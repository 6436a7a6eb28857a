// A mission (.mis, or PlatinumQuest's .mcs) is a script that a Torque game runs. Here it is read as data: its
// objects are kept, and any other script is skipped.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace difbuild::mission {

inline constexpr std::size_t max_size = std::size_t{32} << 20;
inline constexpr std::size_t max_objects = 100'000;
inline constexpr std::size_t max_fields = 1'000'000;
inline constexpr int max_depth = 64;

inline constexpr std::string_view begin_marker = "//--- OBJECT WRITE BEGIN ---";
inline constexpr std::string_view end_marker = "//--- OBJECT WRITE END ---";

struct Field {
    std::string key;    // As written, except that `texture[0]` is `texture0`, as it is to the game.
    std::string value;  // With its escapes resolved and its pieces joined. Empty if it is computed.
    // What was written, with single blanks, unless that is one string, number or word.
    std::string expression;
    bool computed = false;  // Only the running game can know the value.
    int line = 0;
    std::string_view written;  // The value's own stretch of the text that was read.
};

struct Object {
    std::string class_name;
    std::string name;           // May be empty, and need not be unique.
    int line = 0;               // Of `new`.
    int last_line = 0;          // Of the closing brace.
    std::vector<Field> fields;  // In the order written, repeats included.
    std::vector<Object> children;

    // These ignore case, as the game does. Of a key that repeats, the last counts.
    bool is(std::string_view wanted_class) const;
    const Field* find(std::string_view key) const;
    // Empty if there is no such field.
    std::string_view value(std::string_view key) const;
};

struct Mission {
    std::vector<Object> objects;  // The outermost ones; as a rule, just the MissionGroup.
    std::vector<Object> datablocks;
    std::vector<Field> header;    // Comments such as `// MissionTypes = CTF` above the first object.
    std::vector<Field> includes;  // Comments such as `// @include "~/data/rules.cs"`.
    int script_line = 0;          // Where the first script that is no object begins; 0 if there is none.
};

// `mod` is the value of `$usermods`. Variables that the file sets to plain text are known too. Throws Error,
// with the line, if the game could not read the objects or a limit is passed.
Mission read(std::string_view text, std::string_view mod = {});

// Each object before its children, in the order written.
void for_each_object(const Mission& mission, const std::function<void(const Object&)>& visit);
// The first object with this name, in any case and at any depth; null if there is none.
const Object* find_object(const Mission& mission, std::string_view name);

}  // namespace difbuild::mission
