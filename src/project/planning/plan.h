// From the manifest to the targets of a build.
#pragma once

#include "engine/files/file_tree.h"
#include "project/manifest/manifest.h"

namespace difbuild {

// The targets that the entries come to. Patterns match other entries' outputs as well as the disk. Declares
// every output to the tree and seals it. What need not stop the other targets is added to `problems`; the
// rest throws Error.
Table<TargetId, Target> plan_targets(const Manifest& manifest, FileTree& tree,
                                     std::vector<Diagnostic>& problems);

}  // namespace difbuild
