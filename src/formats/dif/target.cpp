#include "formats/dif/target.h"

#include <array>

namespace difbuild::dif {
namespace {

struct Names {
    std::string_view option;
    std::string_view title;
};

// In the order of Target.
constexpr std::array<Names, 5> names{{{"tge", "TGE"},
                                      {"tribes2", "Tribes 2"},
                                      {"mbg", "Marble Blast"},
                                      {"mbu", "OpenMBU"},
                                      {"t3d", "Torque 3D"}}};

}  // namespace

Target target_named(std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].option == name) return static_cast<Target>(i);
    }
    return Target::tge;
}

std::string_view title_of(Target target) {
    return names[static_cast<std::size_t>(target)].title;
}

}  // namespace difbuild::dif
