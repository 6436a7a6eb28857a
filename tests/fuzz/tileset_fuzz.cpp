// Seeds: examples/tileset/*.set examples/tileset/*.layout.yaml
#include "../support/files.h"
#include "assets/tileset/layout.h"
#include "fuzz.h"

// The input stands in for the example's set or for its layout.
void difbuild::fuzz(ByteView input) {
    static const Bytes own_set = read_file("examples/tileset/meadow.set");
    static const Bytes own_layout = read_file("examples/tileset/hamlet.layout.yaml");
    const bool is_set = input.starts_with(';');
    Diagnostics diagnostics;
    const nwn::Set set = nwn::read_set(is_set ? input : own_set, diagnostics);
    if (diagnostics.failed()) return;
    const Yaml layout = parse_yaml(is_set ? own_layout : input, "layout.yaml");
    const tileset::LayoutSettings settings = tileset::read_settings(layout);
    const auto palette = tileset::link_palette(set, {{"Watchtower", "tower"}}, diagnostics);
    const tileset::Grid grid = tileset::paint_layout(layout, set, palette).solve(settings.seed, diagnostics);
    if (!diagnostics.failed()) expect(!tileset::plan_of(set, grid, settings.assembly).models.empty());
}
