#pragma once

#include "project/live/live_project.h"
#include "viewer/source_index.h"

namespace difbuild {

using SourceIndexes = std::vector<std::shared_ptr<const viewer::SourceIndex>>;

// Reads an interior's sources as its build does, and gives an index for each detail level. That of a
// generated level, or of a source that cannot be read, is empty.
SourceIndexes index_sources(const BuildReport::Entry& interior, FileView& files);

}  // namespace difbuild
