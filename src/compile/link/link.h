// Joins compiled levels and their entities into one file, for one engine.
#pragma once

#include "compile/light/sheets.h"
#include "compile/source.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {

using dif::Target;
using dif::target_named;

// The stand-in for a missing texture.
constexpr std::string_view placeholder_name = "WHITE";
constexpr image::Size placeholder_size{16, 16};

struct TextureSizes {
    struct Entry {
        image::Size size = placeholder_size;
        std::string missing;  // If the texture was not found: where was looked, and what to do.
    };
    std::string wad_folder;
    Table<TextureId, Entry> entries;
};

// A model, compiled.
struct Block {
    Solids solids;
    Texturing texturing;
    Surfaces surfaces;
    Sheets sheets;
};

struct CompiledLevel {
    Block world;
    std::vector<Block> parts;
    Collision collision;
    Entities entities;
    TextureNames textures;
    TextureSizes sizes;
    Diagnostics* diagnostics = nullptr;  // Those of its map; anchors are as in Source.
};

struct LinkSettings {
    Target target = Target::tge;
    bool placeholders = false;
    bool may_split = false;  // A limit that splitting gets round is then no error.
};

struct Linked {
    dif::File file;                    // Fit for writing unless an error was reported or there is overflow.
    std::vector<dif::Usage> overflow;  // With `may_split`: the limits that splitting has to get round.
    bool uses_placeholder = false;
    std::string point_file;  // Leads to a leak or to something in a sealed room; empty if there is neither.
};

// Levels are sorted by detail_number; equal ones keep their order.
Linked link(std::span<const CompiledLevel> levels, const LinkSettings& settings);

// For Sheets::coarsened.
void warn_of_coarsening(std::uint32_t surfaces, Diagnostics& diagnostics);

}  // namespace difbuild::compile
