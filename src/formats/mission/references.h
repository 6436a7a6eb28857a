// The files that a mission names, as it writes them. Where they are depends on the game; see scan/mission.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/mission/mission.h"

namespace difbuild::mission {

// Music is named without its folder. A graph is Tribes 2's navigation graph.
enum class FileKind : std::uint8_t { interior, shape, sky, terrain, texture, sound, music, graph, other };

struct Reference {
    FileKind kind = FileKind::other;
    const Object* object = nullptr;  // Null for an `@include`.
    const Field* field = nullptr;
    // Editors carry this key over from mission to mission, and the game does without the file.
    bool often_stale = false;
};

// In the order written, without empty values. They point into the mission.
std::vector<Reference> references(const Mission& mission);
// The shapes and sounds of the datablocks that the mission's script declares.
std::vector<Reference> datablock_references(const Mission& mission);

}  // namespace difbuild::mission
