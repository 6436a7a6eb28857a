#include "compile/units.h"

#include <fmt/core.h>

namespace difbuild::compile {

std::string position_text(const Vec3& point) {
    const auto rounded = [](double value) { return std::round(value * 100) / 100 + 0.0; };
    return fmt::format("{} {} {}", rounded(point.x), rounded(point.y), rounded(point.z));
}

}  // namespace difbuild::compile
