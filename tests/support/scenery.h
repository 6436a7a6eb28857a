// Shapes and terrains that hold nothing but the names of their images.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::test {

inline void append_name(Bytes& out, const std::string& name) {
    out += static_cast<char>(name.size()) + name;
}

// It has one sequence. A material that ends in .ifl is animated.
inline Bytes shape_with(const std::vector<std::string>& materials, std::uint32_t version = 24) {
    Bytes shape;
    append(shape, std::array{version, 2U, 1U, 2U, 0U, 0U, 1U});
    shape.append(version < 22 ? 51 : 60, '\7');
    for (int set = 0; set < (version < 22 ? 6 : 8); ++set) append(shape, std::array{1U, 1U, 5U});
    shape += '\1';
    append(shape, static_cast<std::uint32_t>(materials.size()));
    for (const std::string& name : materials) append_name(shape, name.substr(0, name.find(".ifl")));
    for (const std::string& name : materials) append(shape, name.ends_with(".ifl") ? 0x08000043U : 0x43U);
    return shape;
}

inline Bytes terrain_with(std::vector<std::string> images) {
    Bytes terrain(196'609, '\3');
    images.resize(8);
    for (const std::string& name : images) append_name(terrain, name);
    return terrain;
}

}  // namespace difbuild::test
