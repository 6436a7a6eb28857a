#include "compile/light/shadows/loops.h"

#include <bit>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compile/light/shadows/loops.cpp"
#include "base/vectors/loops.h"

HWY_BEFORE_NAMESPACE();
namespace difbuild::compile::baking::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
using Words = hn::RebindToUnsigned<Floats>;
using Float = hn::Vec<Floats>;
using Word = hn::Vec<Words>;
constexpr std::uint32_t lanes = hn::MaxLanes(Floats());

// No two samples share a row or a column, so a shadow's edge along the grid has as many steps as they.
constexpr std::array<float, sample_count> sample_places(int step, int first) {
    std::array<float, sample_count> places{};
    for (int i = 0; i < sample_count; ++i)
        places[i] = ((step * i + first) % sample_count + 0.5F) / sample_count;
    return places;
}
constexpr auto sample_s = sample_places(1, 0), sample_t = sample_places(7, 3);

HWY_INLINE Float all(float value) {
    return hn::Set(Floats(), value);
}
HWY_INLINE Float load(const float& first) {
    return hn::LoadU(Floats(), &first);
}
HWY_INLINE unsigned bits_of(hn::Mask<Floats> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Floats(), mask, bytes.data());
    return bytes[0];
}
HWY_INLINE Float value_at(const Edge& edge, Float s, Float t) {
    return all(edge.per_s) * s + all(edge.per_t) * t + all(edge.offset);
}

// Each step is monotonic, rounding included, so a box passes if one inside it does.
HWY_INLINE unsigned children_in(const BoxNode& node, const Pyramid& pyramid) {
    unsigned outside = 0;
    for (std::uint32_t i = 0; i < BoxNode::width; i += lanes) {
        auto out = hn::FirstN(Floats(), 0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            out = hn::Or(out, hn::Or(load(node.faces[axis][i]) > all(pyramid.max[axis]),
                                     load(node.faces[3 + axis][i]) < all(pyramid.min[axis])));
        }
#pragma GCC unroll 5
        for (const Pyramid::Side& side : pyramid.sides) {
            const auto term = [&](int axis) HWY_ATTR {
                return all(side.normal[axis]) * load(node.faces[side.farthest_in[axis]][i]);
            };
            out = hn::Or(out, term(0) + term(1) + term(2) > all(side.limit));
        }
        outside |= bits_of(out) << i;
    }
    return ~outside & ((1U << BoxNode::width) - 1);
}

void find(std::span<const BoxNode> nodes, const Pyramid& pyramid, std::vector<std::uint32_t>& found) {
    std::array<std::uint32_t, BoxNode::most_waiting> waiting;
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
        const BoxNode& node = nodes[waiting[--count]];
        for (unsigned rest = children_in(node, pyramid); rest != 0; rest &= rest - 1) {
            const std::uint32_t child = node.children[std::countr_zero(rest)];
            if ((child & BoxNode::item_mark) != 0) {
                found.push_back(child & ~BoxNode::item_mark);
            } else {
                waiting[count++] = child;
            }
        }
    }
}

// Where an edge crosses the columns of a tile: at `slope * s + start`.
struct Crossing {
    float slope;
    float start;
};

// The bits of the rows in which a sample lies after `t`.
HWY_INLINE Word rows_after(Float t, Float sample) {
    const Float before = hn::Min(hn::Max(t - sample + all(1), all(0)), all(ShadowLoops::tile_height));
    return hn::Set(Words(), ~0U) << hn::BitCast(Words(), hn::ConvertTo(hn::RebindToSigned<Floats>(), before));
}

// One sample of all the lumels in a column lies on a line, of which a convex shadow covers one stretch. So a
// word for each sample, with a bit for each row, takes a shadow on the whole column at once.
void draw(const LumelRange& tile, std::span<const Slice> shadows, const std::vector<Edge>& edges,
          std::uint32_t width, Samples* shadowed) {
    const std::uint32_t columns = tile.end_s - tile.first_s, rows = tile.end_t - tile.first_t;
    std::array<std::array<std::uint32_t, sample_count>, ShadowLoops::tile_width> covered{};
    for (const Slice& shadow : shadows) {
        // Those where the shadow begins are at the front, and those where it ends at the back.
        std::array<Crossing, most_shadow_edges> crossings;
        std::uint32_t begins = 0, ends = shadow.count;
        for (const Edge& edge : shadow.of(edges)) {
            // An edge that runs along the columns is turned by a hair.
            const float per_t =
                edge.per_t + std::copysign(1e-9F * std::abs(edge.per_s) + 1e-30F, edge.per_t + 0.0F);
            const float scale = -1 / per_t;
            const std::uint32_t is_end = ~std::bit_cast<std::uint32_t>(per_t) >> 31;
            ends -= is_end;
            crossings[begins + is_end * (ends - begins)] = {edge.per_s * scale,
                                                            edge.at(tile.first_s, tile.first_t) * scale};
            begins += 1 - is_end;
        }
        for (std::uint32_t column = 0; column < columns; ++column) {
            std::array<Float, sample_count / lanes> s, from, to;
#pragma GCC unroll 4
            for (std::uint32_t k = 0; k < s.size(); ++k) {
                s[k] = load(sample_s[k * lanes]) + all(column);
                from[k] = all(-1);
                to[k] = all(ShadowLoops::tile_height);
            }
            for (std::uint32_t i = 0; i < begins; ++i) {
#pragma GCC unroll 4
                for (std::uint32_t k = 0; k < s.size(); ++k)
                    from[k] = hn::Max(from[k], all(crossings[i].slope) * s[k] + all(crossings[i].start));
            }
            for (std::uint32_t i = begins; i < shadow.count; ++i) {
#pragma GCC unroll 4
                for (std::uint32_t k = 0; k < s.size(); ++k)
                    to[k] = hn::Min(to[k], all(crossings[i].slope) * s[k] + all(crossings[i].start));
            }
#pragma GCC unroll 4
            for (std::uint32_t k = 0; k < s.size(); ++k) {
                const Float t = load(sample_t[k * lanes]);
                std::uint32_t* words = &covered[column][k * lanes];
                const Word stretch = hn::AndNot(rows_after(to[k], t), rows_after(from[k], t));
                hn::StoreU(hn::Or(hn::LoadU(Words(), words), stretch), Words(), words);
            }
        }
    }
    for (std::uint32_t row = 0; row < rows; ++row) {
        const Word bit = hn::Set(Words(), 1U << row);
        for (std::uint32_t column = 0; column < columns; ++column) {
            unsigned samples = 0;
#pragma GCC unroll 4
            for (std::uint32_t i = 0; i < sample_count; i += lanes) {
                const Word words = hn::LoadU(Words(), &covered[column][i]);
                samples |= bits_of(hn::RebindMask(Floats(), hn::TestBit(words, bit))) << i;
            }
            shadowed[(tile.first_t + row) * width + tile.first_s + column] = samples;
        }
    }
}

// Moves the points to the nearest ones of the outline's rim, and then a little towards its middle.
HWY_INLINE void move_to_rim(const Outline& outline, Float& s, Float& t) {
    Float least = all(std::numeric_limits<float>::max()), rim_s = s, rim_t = t;
    for (const Outline::Side& side : outline.sides) {
        const Float along = (s - all(side.s)) * all(side.along_s) + (t - all(side.t)) * all(side.along_t);
        const Float share = hn::Min(hn::Max(along * all(side.inverse_square), all(0)), all(1));
        const Float near_s = all(side.s) + share * all(side.along_s);
        const Float near_t = all(side.t) + share * all(side.along_t);
        const Float square = (near_s - s) * (near_s - s) + (near_t - t) * (near_t - t);
        rim_s = hn::IfThenElse(square < least, near_s, rim_s);
        rim_t = hn::IfThenElse(square < least, near_t, rim_t);
        least = hn::Min(least, square);
    }
    const Float in_s = all(outline.middle_s) - rim_s, in_t = all(outline.middle_t) - rim_t;
    const Float share = all(outline.inset) / hn::Max(hn::Sqrt(in_s * in_s + in_t * in_t), all(outline.inset));
    s = rim_s + in_s * share;
    t = rim_t + in_t * share;
}

Samples lit_at_rim(std::uint32_t column, std::uint32_t row, Samples samples, const Outline& outline,
                   std::span<Slice> shadows, const std::vector<Edge>& edges) {
    unsigned result = 0;
    for (std::uint32_t i = 0; i < sample_count; i += lanes) {
        Float s = load(sample_s[i]) + all(column), t = load(sample_t[i]) + all(row), outside = all(0);
        for (const Outline::Side& side : outline.sides) outside = hn::Max(outside, value_at(side.edge, s, t));
        unsigned lit = bits_of(outside > all(0)) & samples >> i;
        if (lit == 0) continue;
        move_to_rim(outline, s, t);
        for (Slice& shadow : shadows) {
            outside = all(0);
            for (const Edge& edge : shadow.of(edges)) outside = hn::Max(outside, value_at(edge, s, t));
            lit &= bits_of(outside > all(0));
            if (lit != 0) continue;
            // The next points are near these.
            std::swap(shadow, shadows[0]);
            break;
        }
        result |= lit << i;
    }
    return result;
}

}  // namespace
}  // namespace difbuild::compile::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace difbuild::compile::baking {

ShadowLoops ShadowLoops::of(InstructionSet set) {
    return {DIFBUILD_LOOP(set, find), DIFBUILD_LOOP(set, draw), DIFBUILD_LOOP(set, lit_at_rim)};
}

}  // namespace difbuild::compile::baking
#endif
