// The engines that a .dif is made for. docs/limits.md says how their files differ.
#pragma once

#include <cstdint>
#include <string_view>

namespace difbuild::dif {

enum class Target : std::uint8_t { tge, tribes2, mbg, mbu, t3d };

// Of a value of the option `target`. Any other name gives the default, tge.
Target target_named(std::string_view name);
// For messages: "Tribes 2".
std::string_view title_of(Target target);

// These two draw only what zones list, from one buffer with 16-bit indices, and with scripted materials.
constexpr bool is_shader_engine(Target target) {
    return target == Target::mbu || target == Target::t3d;
}

// These two copy each key and value of a property into a buffer that holds max_safe_property characters.
constexpr std::size_t max_safe_property = 31;
constexpr bool crashes_on_long_properties(Target target) {
    return target == Target::tge || target == Target::mbg;
}

}  // namespace difbuild::dif
