// Joins compiled levels and their entities into one file, for one engine.
#pragma once

#include <memory>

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

// A model, compiled. Copies share the four parts.
struct Block {
    template <class T>
    using Shared = std::shared_ptr<const T>;

    Block(const Shared<Solids>& its_solids, const Shared<Texturing>& its_texturing,
          const Shared<Surfaces>& its_surfaces, const Shared<Sheets>& its_sheets)
        : solids(*its_solids),
          texturing(*its_texturing),
          surfaces(*its_surfaces),
          sheets(*its_sheets),
          owners_{its_solids, its_texturing, its_surfaces, its_sheets} {}
    Block(Solids its_solids, Texturing its_texturing, Surfaces its_surfaces, Sheets its_sheets)
        : Block(std::make_shared<Solids>(std::move(its_solids)),
                std::make_shared<Texturing>(std::move(its_texturing)),
                std::make_shared<Surfaces>(std::move(its_surfaces)),
                std::make_shared<Sheets>(std::move(its_sheets))) {}

    const Solids& solids;
    const Texturing& texturing;
    const Surfaces& surfaces;
    const Sheets& sheets;

private:
    std::array<Shared<void>, 4> owners_;
};

struct CompiledLevel {
    Block world;
    std::vector<Block> parts;
    Collision collision;
    Entities entities;
    TextureNames textures;
    TextureSizes sizes;
    Diagnostics* diagnostics = nullptr;  // Those of its map; anchors are as in Source.
    bool is_generated = false;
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

struct LinkMemo;  // See interior.h.

// Levels are sorted by detail_number; equal ones keep their order. The memo makes no difference to the
// result.
Linked link(std::span<const CompiledLevel> levels, const LinkSettings& settings, LinkMemo* memo = nullptr);

// For Sheets::coarsened.
void warn_of_coarsening(std::uint32_t surfaces, Diagnostics& diagnostics);

}  // namespace difbuild::compile
