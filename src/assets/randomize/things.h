// What the engine makes of each thing type.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace difbuild::randomize {

enum class Role : std::uint8_t { monster, pickup, key, start, obstacle, decoration };

struct ThingType {
    std::uint16_t number = 0;
    Role role = Role::obstacle;
    std::string_view name;  // In weight files; only monsters and pickups have one.
    int radius = 16;        // Half the side of its square.
    int height = 16;
    bool doom2_only = false;

    bool replaceable() const { return role == Role::monster || role == Role::pickup; }
};

constexpr int largest_radius = 128;

// The monsters and pickups. Do not reorder them: the same seed would then give another result.
std::span<const ThingType> replaceable_types();
// A type that we do not know counts as an obstacle, which is the safe guess.
const ThingType& thing_type(std::uint16_t number);

}  // namespace difbuild::randomize
