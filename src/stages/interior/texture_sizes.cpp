#include "stages/interior/texture_sizes.h"

#include "base/text/paths.h"

namespace difbuild::stages {
namespace {

// The size is all that the .dif needs, so this is no error.
void warn_if_cut_off(FileView& files, const std::string& path, Diagnostics& diagnostics) {
    try {
        image::check_ending(files.read(path));
    } catch (const Error& error) {
        diagnostics.add({Severity::warning, error.diagnostic().message, path}, path);
    }
}

}  // namespace

MeasuredTextures measure_textures(FileView& files, scan::SearchSettings settings,
                                  const compile::TextureNames& names, Diagnostics& diagnostics,
                                  const scan::Destination& destination, std::span<const NamedFile> embedded) {
    settings.wad_key = names.wad_key;
    scan::StockTextures stock(files, settings, destination);
    scan::TextureSearch search(files, std::move(settings));
    scan::ArchiveView with_archives(files);
    MeasuredTextures measured{{search.wad_folder()}};
    for (const std::string& name : names.names) {
        compile::TextureSizes::Entry& entry = measured.sizes.entries.items.emplace_back();
        if (!compile::needs_image(name)) continue;
        try {
            const auto held =
                std::ranges::find(embedded, name, [](const NamedFile& file) { return stem_of(file.name); });
            if (held != embedded.end()) {
                entry.size = image::read_size(held->bytes);
                continue;
            }
            scan::Texture& texture = measured.textures.emplace_back(search.find(name));
            if (!texture.lookup.path) stock.find(texture);
            if (texture.lookup.path) {
                entry.size = texture.size;
                if (!texture.in_wad) warn_if_cut_off(with_archives, *texture.lookup.path, diagnostics);
            } else {
                entry.missing = search.describe_missing(texture) + stock.describe_missing();
            }
        } catch (const Error& error) {
            diagnostics.add(error.diagnostic());
        }
    }
    measured.wads = search.wads();
    stock.complete(measured.wads);
    return measured;
}

}  // namespace difbuild::stages
