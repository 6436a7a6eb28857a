// Source maps, linker maps and macOS's ._NAME.map files end in .map too, and a pattern finds them.
#pragma once

#include "engine/files/file_tree.h"
#include "project/planning/expansion.h"

namespace difbuild {

// Takes such files out of an interior entry's sources and targets, and returns a note if there were any. Only
// the sources of a .dif that has never been written, and that may be asked for, are read, which keeps this
// cheap. So a level that was once built is never dropped quietly, and nor is a file that the entry or the
// command line names outright.
std::optional<Diagnostic> skip_foreign_maps(Expansion& expansion, const Manifest& manifest, FileTree& tree);

}  // namespace difbuild
