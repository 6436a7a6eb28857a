#include "assets/randomize/randomize.h"

#include "base/diagnostics/in_file.h"
#include "stages/named_files.h"

namespace difbuild::stages {

void randomize_weights(Stage& stage) {
    const Options& options = stage.options();
    randomize::check_mode(options.integer("mode"), options.has("weights"));
    const std::string path = file_of_option(stage, "weights");
    stage.give("iwad-path", file_of_option(stage, "iwad"));
    const randomize::Weights weights = in_file(path, stage.diagnostics(), [&](Diagnostics& own) {
        return randomize::read_weights(path.empty() ? "" : stage.read(path), own);
    });
    stage.give_value("weight-table",
                     std::vector<std::pair<std::uint16_t, double>>(weights.begin(), weights.end()));
}

// The one stage whose result is not settled by its inputs. These are so few that it runs once for an output,
// and the seed that it took then lasts through every later edit.
void randomize_seed(Stage& stage) {
    std::string seed = stage.options().text("seed");
    if (!stage.options().has("seed")) {
        seed = randomize::clock_seed();
        stage.diagnostics().add({Severity::note, "the seed, from the clock, is " + seed +
                                                     "; give it as `seed` to keep this result"});
    }
    stage.give("seed-record", seed + '\n');
}

void randomize_things(Stage& stage) {
    const ByteView seed = stage.part("seed-record");
    const auto weights = stage.get<std::vector<std::pair<std::uint16_t, double>>>("weight-table");
    const randomize::Options options{.shuffle = stage.options().integer("mode") == 0,
                                     .seed = std::string(seed.substr(0, seed.size() - 1)),
                                     .weights = {weights.begin(), weights.end()},
                                     .keep_apart = stage.options().flag("keep-apart")};
    std::optional<doom::Wad> iwad;
    if (const std::string path(stage.part("iwad-path")); !path.empty()) {
        iwad = in_file(path, [&] { return doom::Wad(stage.read(path)); });
    }
    stage.give("randomized",
               randomize::randomized(doom::Wad(stage.part("source")), iwad ? &*iwad : nullptr, options));
}

}  // namespace difbuild::stages
