// Seeds: tests/**/*.map examples/tileset/prefabs/*.map
#include "compile/parse/parse.h"
#include "compile/pipeline.h"
#include "fuzz.h"

// The reading of brushes and entities, and its promise that the result is fit for the later stages.
void difbuild::fuzz(ByteView input) {
    Diagnostics diagnostics;
    compile::Source source = compile::parse(input, {}, diagnostics);
    compile::TextureSizes sizes;
    for (std::size_t i = 0; i < source.textures.names.size(); ++i) sizes.entries.add({{64, 64}});
    std::vector<compile::CompiledLevel> levels;
    levels.push_back(compile::compile_level(std::move(source), sizes, {}, diagnostics));
    const compile::Linked linked = compile::link(levels, {});
    if (diagnostics.failed()) return;
    const Bytes written = dif::write(linked.file);
    try {
        dif::read(written);
    } catch (const Error&) {
        expect(false);
    }
}
