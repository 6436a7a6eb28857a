#include "scan/game_check.h"

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/image/header.h"
#include "scan/image_faults.h"
#include "scan/materials.h"

namespace difbuild::scan {
namespace {

using dif::Target;

class Checker {
public:
    Checker(GameSearch& game, const std::string& dif_path, Diagnostics& diagnostics)
        : game_(game), dif_path_(dif_path), diagnostics_(diagnostics) {
        if (!is_shader_engine(game.target())) return;
        StockView stock(game.files(), game.stock());
        for (FileView* view : {&game.files(), static_cast<FileView*>(&stock)}) {
            for (const std::string& path : materials_files(*view)) materials_.add(*view, path, diagnostics);
        }
    }

    void check(const Texture& texture, const std::string& ours) {
        const std::string name(bare_name(texture.lookup.name));
        if (game_.target() == Target::mbu && is_stock_material(name)) return;
        if (const MaterialTable::Entry* scripted = materials_.find(name)) {
            const std::string& image = scripted->material.base_texture;
            if (image.empty() || game_.stock().holds(scripted->file)) return;
            if (follow(material_image_places(game_.target(), scripted->file, image), texture, ours)) return;
            warn(fmt::format("the game will not find {}, which {} names for texture '{}'; correct that path",
                             image, scripted->file, name));
        } else if (game_.target() == Target::mbu) {
            unmapped_.push_back(name);
            if (texture.in_wad) return;
            if (const auto fault = image_fault(Target::mbu, ours, game_.files().read(ours)))
                warn(fault->message);
        } else if (!follow(texture_places(game_.target(), folder_of(dif_path_), texture.lookup.name), texture,
                           ours)) {
            warn(fmt::format(
                "the game will not find texture '{}', which is {}{}, because it looks only {}; put "
                "an image there, or ship the interior in a bundle",
                texture.lookup.name, texture.in_wad ? "in " : "", ours, where_it_looks(texture)));
        }
    }

    void finish() {
        if (!unmapped_.empty()) {
            warn(fmt::format(
                "OpenMBU draws a texture only through a material, and no materials.cs or .mat.json "
                "maps {}; ship the interior in a bundle, which carries one",
                join(unmapped_, ", ")));
        }
        if (game_.target() == Target::tribes2 && !mod_of(folder_of(dif_path_))) {
            diagnostics_.add(
                {Severity::note,
                 "Tribes 2 loads interiors only from a mod's interiors folder; set output-dir to "
                 "base/interiors, or ship this one in a bundle",
                 dif_path_});
        }
    }

private:
    void warn(const std::string& message) { diagnostics_.add({Severity::warning, message, dif_path_}); }

    std::string where_it_looks(const Texture& texture) const {
        if (game_.target() != Target::tribes2)
            return "for image files beside the .dif and in the folders above";
        const Place first =
            texture_places(Target::tribes2, folder_of(dif_path_), texture.lookup.name).front();
        return fmt::format("for {}.png or .jpg, loose or in a .vl2", join_path(first.folder, first.name));
    }

    // Goes the game's way through the places. False if it meets no file at all.
    bool follow(const std::vector<Place>& places, const Texture& texture, const std::string& ours) {
        std::optional<ImageFault> passed_over;
        for (const Place& place : places) {
            const std::optional<std::string> theirs = game_.find(place);
            if (!theirs) continue;
            const ByteView bytes = game_.files().read(*theirs);
            const std::optional<ImageFault> fault = image_fault(game_.target(), *theirs, bytes);
            if (fault && fault->passed_over) {
                if (!passed_over) passed_over = fault;
                continue;
            }
            if (fault) warn(fault->message);
            const image::Size size = image::read_header(bytes).size;
            if (size == texture.size || *theirs == ours || (fault && size == image::Size{})) return true;
            warn(fmt::format(
                "texture '{}' is mapped for {}, which is {}x{}, but the game will draw {}, which is "
                "{}; rename or remove one",
                texture.lookup.name, ours, texture.size.width, texture.size.height, *theirs,
                size == image::Size{} ? "no image that difbuild knows"
                                      : fmt::format("{}x{}", size.width, size.height)));
            return true;
        }
        if (passed_over) warn(passed_over->message);
        return passed_over.has_value();
    }

    GameSearch& game_;
    const std::string& dif_path_;
    Diagnostics& diagnostics_;
    MaterialTable materials_;
    std::vector<std::string> unmapped_;
};

}  // namespace

void check_in_game(GameSearch& game, const std::string& dif_path, std::span<const Texture> textures,
                   Diagnostics& diagnostics) {
    Checker checker(game, dif_path, diagnostics);
    for (const Texture& texture : textures) {
        try {
            if (texture.lookup.path) checker.check(texture, *texture.lookup.path);
        } catch (const Error& error) {
            // A file that only the game would read does not fail the interior.
            diagnostics.add({Severity::warning, error.diagnostic().message, error.diagnostic().file});
        }
    }
    checker.finish();
}

}  // namespace difbuild::scan
