#include "base/threads/parallel.h"
#include "compile/link/interior.h"
#include "compile/link/long_properties.h"
#include "compile/reduce/reduce.h"
#include "compile/split/split.h"
#include "stages/interior/chain.h"
#include "stages/interior/kept.h"

namespace difbuild::stages {
namespace {

using namespace compile;

Block block_of(const Scope& scope) {
    return {scope.share<Solids>("solids"), scope.share<Texturing>("texturing"),
            scope.share<Surfaces>("surfaces"), scope.share<Sheets>("sheets")};
}

// `source` is a source, or one of the further levels that it holds.
CompiledLevel level_of(Scope& source, bool is_further) {
    CompiledLevel level{block_of(source),
                        {},
                        source.get<Collision>("collision"),
                        source.get<Entities>("entities"),
                        source.get<TextureNames>("texture-names"),
                        source.get<TextureSizes>("texture-sizes"),
                        &source.diagnostics(),
                        source.options().has("generate")};
    for (const Scope* door : source.items("doors")) level.parts.push_back(block_of(*door));
    const Options& options = source.options();
    settle_long_properties(level.entities, options.text("long-properties"),
                           target_named(options.text("target")), source.diagnostics());
    Header& header = level.entities.header;
    if (options.has("min-pixels") && !is_further)
        header.min_pixels = static_cast<std::uint32_t>(options.integer("min-pixels"));
    if (options.has("level")) header.detail_number = static_cast<std::int32_t>(options.integer("level"));
    return level;
}

// `levels` has the one that the chain was made from.
void add_chain(const Stage& stage, std::vector<CompiledLevel>& levels) {
    const auto& chain = stage.view<std::vector<ChainLink>>("chain");
    const auto& looks = stage.view<std::vector<ChainLook>>("chain-looks");
    for (std::size_t i = 0; i < chain.size(); ++i) {
        CompiledLevel& finer = levels.back();
        finer.entities.header.min_pixels = chain[i].max_pixels;
        const Reduced& level = chain[i].level;
        CompiledLevel coarser{
            {level.solids, looks[i].texturing, level.surfaces, looks[i].sheets},
            {},
            {},
            {{finer.entities.header.detail_number, 0, finer.entities.header.geometry_scale}},
            finer.textures,
            finer.sizes,
            finer.diagnostics,
            true};
        levels.push_back(std::move(coarser));
    }
}

}  // namespace

void interior_link(Stage& stage) {
    std::vector<CompiledLevel> levels;
    for (Scope* source : stage.sources()) {
        levels.push_back(level_of(*source, false));
        // A generated level is made from the first alone.
        if (source->options().has("generate")) continue;
        for (Scope* further : source->items("levels")) levels.push_back(level_of(*further, true));
    }
    if (stage.has("chain")) add_chain(stage, levels);
    std::vector<const Diagnostics*> reports;
    reports.reserve(levels.size());
    for (const CompiledLevel& level : levels) reports.push_back(level.diagnostics);
    const Options& options = stage.options();
    const Parts parts = link_in_parts(std::move(levels),
                                      {.target = target_named(options.text("target")),
                                       .placeholders = options.text("missing-textures") == "placeholder",
                                       .may_split = options.text("split") == "auto"},
                                      kept<LinkMemo>(stage).get());
    const Linked& linked = parts.first;
    if (!linked.point_file.empty()) stage.give("points", linked.point_file);
    if (std::ranges::any_of(reports, &Diagnostics::failed)) return;
    if (linked.uses_placeholder) stage.give("uses-placeholder", "yes");
    stage.give("dif", dif::write(linked.file));
    if (parts.others.empty()) return;
    std::vector<Bytes> others(parts.others.size());
    parallel_for(others.size(), 1, [&](std::size_t i) { others[i] = dif::write(parts.others[i]); });
    stage.give_value("later-parts", others);
}

}  // namespace difbuild::stages
