// Changes which monster or pickup stands where in a Doom WAD. Nothing moves: only types change, and never
// those of keys, starts, obstacles, or whatever a level needs to be finished.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/diagnostics/diagnostic.h"
#include "formats/doom/wad.h"

namespace difbuild::randomize {

// How often each thing type is drawn, compared with the others. A type that is left out weighs 1.
using Weights = std::map<std::uint16_t, double>;

// Lines of `name weight`. Those that begin with #, ; or // are comments.
Weights read_weights(std::string_view text, Diagnostics& diagnostics);

// RanDOOM's modes: 0 shuffles, 1 draws evenly, 2 draws by weight. Throws Error for any other, and unless
// there are weights in mode 2 and only there.
void check_mode(std::int64_t mode, bool has_weights);
// A seed taken from the clock, for the user who gives none.
std::string clock_seed();

struct Options {
    // Exchange each level's own things, rather than draw new ones by weight.
    bool shuffle = true;
    std::string seed;
    Weights weights;
    bool keep_apart = false;  // A monster gives way only to a monster, a pickup to a pickup.
};

// Returns the new WAD. New things are of types that occur in `wad` or in `iwad`, which may be null. Throws
// Error.
Bytes randomized(const doom::Wad& wad, const doom::Wad* iwad, const Options& options);

}  // namespace difbuild::randomize
