// The inner loops of classic shadows, which take several boxes or samples at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/data/table.h"
#include "base/vectors/instruction_set.h"
#include "compile/light/box_node.h"

namespace difbuild::compile::baking {

// The space between a lamp and a rectangle: the points of a box where `normal` times the point is at most
// `limit` for each side.
struct Pyramid {
    struct Side {
        std::array<float, 3> normal;
        float limit;
        std::array<std::uint8_t, 3> farthest_in;  // The faces of a box that meet at that corner.
    };
    std::array<float, 3> min;
    std::array<float, 3> max;
    std::array<Side, 5> sides;
};

// Some of the sample points of a lumel, a bit for each.
using Samples = std::uint16_t;
constexpr Samples all_samples = 0xFFFF;
constexpr int sample_count = 16;

struct LumelRange {
    std::uint32_t first_s = 0;
    std::uint32_t first_t = 0;
    std::uint32_t end_s = 0;
    std::uint32_t end_t = 0;
};

// A line on a lightmap, in lumels. A shadow lies where the value of each of its edges is at most zero.
struct Edge {
    float at(float s, float t) const { return per_s * s + per_t * t + offset; }

    float per_s;
    float per_t;
    float offset;
};
// One for each corner of a surface, and one for its plane.
constexpr std::size_t most_shadow_edges = 33;

// A surface on its own lightmap, in lumels.
struct Outline {
    struct Side {
        float s, t;
        float along_s, along_t;
        float inverse_square;  // One over the square of its length.
        Edge edge;             // Positive outside.
    };
    std::vector<Side> sides;
    float middle_s = 0;
    float middle_t = 0;
    float inset = 0;  // How far towards the middle a point on the rim is moved.
};

struct ShadowLoops {
    static ShadowLoops of(InstructionSet set);

    // Appends the items whose boxes reach into the pyramid, or near its edges. The first node is the root.
    // Which are found does not depend on the shape of the tree.
    void (*find)(std::span<const BoxNode> nodes, const Pyramid& pyramid, std::vector<std::uint32_t>& found);

    // Sets the shadowed samples of each lumel of a tile, in a lightmap of this width.
    static constexpr std::uint32_t tile_width = 8, tile_height = 24;
    void (*draw)(const LumelRange& tile, std::span<const Slice> shadows, const std::vector<Edge>& edges,
                 std::uint32_t width, Samples* shadowed);

    // Those of a lumel's samples that lie beyond the outline, and whose nearest point of it is in no shadow.
    // It may change the order of the shadows.
    Samples (*lit_at_rim)(std::uint32_t s, std::uint32_t t, Samples samples, const Outline& outline,
                          std::span<Slice> shadows, const std::vector<Edge>& edges);
};

}  // namespace difbuild::compile::baking
