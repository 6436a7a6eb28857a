#pragma once

#include "base/data/hash.h"
#include "compile/link/hulls.h"
#include "compile/link/link.h"

namespace difbuild::compile {

enum class Use : std::uint8_t { first_level, coarser_level, door, force_field };

// An interior block before its lighting is put in, which is all that moving a light changes.
struct Assembly {
    Block block;  // What it was made of, with a digest of all else that went in.
    Hash circumstances;
    dif::Interior interior;
    Table<SurfaceId, dif::SurfaceRef> stored;  // What each surface has become.
    std::vector<Diagnostic> refusals;
};

// What linking keeps for the next version of the same target: the last assembly of each detail level, and
// the shells of the first one's hulls.
struct LinkMemo {
    std::vector<std::shared_ptr<const Assembly>> levels;
    Recall<HullShell> shells;
};

// One interior block of the file. Only the first level and doors get hulls. If there is a `last`, it is
// reused if it fits, and otherwise replaced.
dif::Interior assemble(const CompiledLevel& level, const Block& block, Use use, Target target,
                       std::shared_ptr<const Assembly>* last = nullptr, Recall<HullShell>* shells = nullptr);

// Of the smallest sphere round `centre` that holds the interior's points, rounded up.
float radius_around(const dif::Interior& interior, const dif::Vec& centre);

// For a brush that HullWriter refuses.
constexpr std::string_view intricate_brush =
    "has more than 255 corners, or 255 edges on the faces at one corner; split it";

}  // namespace difbuild::compile
