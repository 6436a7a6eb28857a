#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "compile/link/link.h"

namespace difbuild::compile {

// Fills an interior's materials and texture coordinates with those that are asked for.
class Materials {
public:
    Materials(const CompiledLevel& level, const Texturing& texturing, Target target, dif::Interior& interior);

    struct Look {
        std::uint16_t material = 0;
        std::uint32_t texgen = 0;
    };
    Look of(SideId side);

private:
    std::string stored_name(std::string_view name) const;
    std::uint16_t material_of(TextureId texture);

    const CompiledLevel& level_;
    const Texturing& texturing_;
    Target target_;
    dif::Interior& interior_;
    std::vector<std::optional<Look>> looks_;  // By mapping.
    std::unordered_map<std::string, std::uint16_t> by_name_;
    boost::unordered_flat_map<std::array<dif::Plane, 2>, std::uint32_t> texgens_;
};

// An error for each that is missing from a drawn face, unless there are `placeholders`; otherwise a warning.
// Returns whether a drawn face has the placeholder.
bool report_missing_textures(const CompiledLevel& level, std::size_t doors, bool placeholders);

}  // namespace difbuild::compile
