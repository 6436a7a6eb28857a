#pragma once

#include "formats/dif/target.h"

namespace difbuild::compile {

// What becomes of a property that is longer than dif::max_safe_property.
enum class LongProperties : std::uint8_t {
    cut,
    cut_silently,
    risked,    // Kept on request, though it can crash the target.
    harmless,  // Kept, because the target has room.
    accepted,  // The same, and on request, so nothing is said.
};

// From the value of the option `long-properties`.
constexpr LongProperties long_properties_for(std::string_view choice, dif::Target target) {
    using enum LongProperties;
    if (choice == "cut-silently") return cut_silently;
    if (dif::crashes_on_long_properties(target)) return choice == "keep" ? risked : cut;
    return choice == "cut" ? cut : choice == "keep" ? accepted : harmless;
}

}  // namespace difbuild::compile
