// Settles what each face's texture name means, and mends mappings that collapse, so that the rest of the
// compiler meets only plain names, the special names without a folder, and the empty name.
#pragma once

#include <unordered_map>

#include "compile/parse/parse.h"
#include "formats/map/map.h"

namespace difbuild::compile {

// What a brush is for, as the tool textures of Quake and its successors tell.
enum class BrushUse : std::uint8_t {
    ordinary,
    clip,  // It stops what moves, but is not seen, hides nothing and seals nothing.
    hint,  // It advises another game's compiler or bots, and is left out.
};

class FaceSettler {
public:
    FaceSettler(const ParseSettings& settings, std::string_view wad_key, Diagnostics& diagnostics)
        : settings_(settings), wad_key_(wad_key), diagnostics_(diagnostics) {}

    // Changes the faces in place. Unless `is_drawn`, their looks do not matter and get no warnings.
    void settle(map::Entity& entity, std::uint32_t number, bool is_drawn);
    BrushUse use_of(const map::Brush& brush) const;

private:
    struct Meaning {
        std::string name;
        BrushUse use = BrushUse::ordinary;
        bool is_drawn = true;
    };
    Meaning meaning_of(const map::Face& face);
    bool has_image(std::string_view name) const;

    const ParseSettings& settings_;
    std::string_view wad_key_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string, Meaning> meanings_;  // By the name as the map spells it.
    std::unordered_map<const map::Brush*, BrushUse> uses_;
};

}  // namespace difbuild::compile
