#include "compile/link/materials.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "compile/link/tables.h"
#include "formats/dif/queries.h"

namespace difbuild::compile {
namespace {

bool is_missing(const CompiledLevel& level, TextureId texture) {
    return level.textures.names[index_of(texture)].empty() || !level.sizes.entries[texture].missing.empty();
}

dif::Plane texture_plane(const Plane& in_pixels, double pixels, double scale) {
    const dif::Vec axis = to_world(in_pixels.normal * scale, pixels);
    return {axis[0], axis[1], axis[2], static_cast<float>(in_pixels.d / pixels) + 0.0F};
}

}  // namespace

Materials::Materials(const CompiledLevel& level, const Texturing& texturing, Target target,
                     dif::Interior& interior)
    : level_(level),
      texturing_(texturing),
      target_(target),
      interior_(interior),
      looks_(texturing.mappings.size()) {
    // TGE knows these in capitals only.
    for (const char* name : {"NULL", "ORIGIN", "TRIGGER", "FORCEFIELD"}) {
        by_name_.emplace(lower(name), interior.materials.size());
        interior.materials.push_back(stored_name(name));
    }
}

// Only Tribes 2 heeds the folders, and takes the whole for a path below `textures`.
std::string Materials::stored_name(std::string_view name) const {
    const std::string whole = join_path(level_.sizes.wad_folder, name);
    return target_ == Target::tribes2 ? dif::image_path(whole) : whole;
}

std::uint16_t Materials::material_of(TextureId texture) {
    const bool missing = is_missing(level_, texture);
    const std::string_view name = missing ? placeholder_name : level_.textures.names[index_of(texture)];
    const auto [entry, is_new] = by_name_.try_emplace(lower(name), interior_.materials.size());
    if (is_new)
        interior_.materials.push_back(missing && target_ == Target::tribes2 ? std::string(name)
                                                                            : stored_name(name));
    return entry->second;
}

Materials::Look Materials::of(SideId side) {
    std::optional<Look>& look = looks_[texturing_.of_side[side]];
    if (look) return *look;
    const Mapping& mapping = texturing_.mappings[texturing_.of_side[side]];
    const image::Size size =
        mapping.in_repeats != 0 ? image::Size{1, 1} : level_.sizes.entries[mapping.texture].size;
    const double scale = level_.entities.header.geometry_scale;
    const dif::Texgen texgen{texture_plane(mapping.u, size.width, scale),
                             texture_plane(mapping.v, size.height, scale)};

    const auto [entry, is_new] = texgens_.try_emplace({texgen.u, texgen.v}, size_of(interior_.texgens));
    if (is_new) interior_.texgens.push_back(texgen);
    return look.emplace(Look{material_of(mapping.texture), entry->second});
}

bool report_missing_textures(const CompiledLevel& level, std::size_t doors, bool placeholders) {
    std::vector<bool> drawn(level.textures.names.size());
    for (std::size_t i = 0; i <= doors; ++i) {
        const Block& block = i == 0 ? level.world : level.parts[i - 1];
        for (const Surface& surface : block.surfaces.items.items) {
            if (surface.is(Surface::drawn))
                drawn[index_of(block.texturing.mappings[block.texturing.of_side[surface.side]].texture)] =
                    true;
        }
    }
    bool uses_placeholder = false;
    for (const TextureId texture : level.sizes.entries.ids()) {
        const bool is_drawn = drawn[index_of(texture)];
        uses_placeholder = uses_placeholder || (is_drawn && is_missing(level, texture));
        const std::string& message = level.sizes.entries[texture].missing;
        if (message.empty()) continue;
        const std::string place = anchor("texture", index_of(texture));
        if (!is_drawn) {
            level.diagnostics->warning_at(place, message + " (no drawn face has it)", "hidden texture");
        } else if (placeholders) {
            level.diagnostics->warning_at(place, message + " (drawn WHITE)", "placeholder");
        } else {
            level.diagnostics->error_at(place, message);
        }
    }
    return uses_placeholder;
}

}  // namespace difbuild::compile
