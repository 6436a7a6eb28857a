// The manifest's `game-stamp`: a file from which the running game learns of new interiors. It has a line for
// each that difbuild wrote, with a hash, a tab and the path.
#pragma once

#include "engine/build.h"

namespace difbuild {

// Whether what is at the path is such a file, and so ours.
bool is_game_stamp(const Disk& disk, const std::string& path);
// Brings it up to date. Throws Error.
SafeWriter::Kept write_game_stamp(const Graph& graph, const std::string& path);

}  // namespace difbuild
