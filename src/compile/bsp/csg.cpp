#include "compile/bsp/csg.h"

#include <fmt/core.h>

#include <atomic>

#include "base/diagnostics/diagnostic.h"
#include "base/threads/batches.h"
#include "compile/bsp/memo.h"
#include "geometry/merge.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::nearly_parallel;
using geometry::tolerance::on_plane;
using geometry::tolerance::rounding;

constexpr std::uint32_t brushes_per_task = 64;
// Several times the surfaces that a .dif holds. More would take minutes, only to be refused.
constexpr std::size_t max_pieces = 500'000;

// The part of a face that one brush hides: what is behind all of `edges`.
struct Footprint {
    Box box;
    double area = 0;
    Slice edges;
};

// A plane of a brush that may hide part of a face.
struct Cut {
    const Plane* plane = nullptr;
    Plane edge;  // Square to the face, through the line where the two meet.
    bool may_touch = false;
    bool misses = false;  // The face is wholly in front, if only just.
};

void append(const Pieces& more, std::uint32_t first_side, Pieces& pieces) {
    const std::uint32_t shift = append_slice(pieces.corners, more.corners).start;
    for (const auto& [side, corners] : more.items)
        pieces.items.push_back({SideId{index_of(side) + first_side}, {corners.start + shift, corners.count}});
}

// What a brush's box must overlap, for the brush to hide any of the face. Along an axis that the face extends
// on, it is not enough to touch the face's rim, as most neighbours do.
Box box_to_reach(Ring face, const Vec3& normal) {
    const Box box = Box::around(face);
    const auto margin = [](double size, double along) {
        return size > geometry::tolerance::crack && std::abs(along) < 0.9 ? -rounding : on_plane;
    };
    const Vec3 size = box.size();
    const Vec3 margins{margin(size.x, normal.x), margin(size.y, normal.y), margin(size.z, normal.z)};
    return {box.min - margins, box.max + margins};
}

class Carver {
public:
    Carver(const Solids& solids, const Hiders& hiders, BspMemo* memo)
        : solids_(solids), hiders_(hiders), memo_(memo) {}

    void add_pieces(BrushId brush, Pieces& pieces) {
        if (hiders_.is_hidden_copy(brush)) return;
        // How a brush in a pile is cut depends on the rounds, and so on all the others.
        const bool in_pile = !hiders_.neighbours(brush, neighbours_);
        if (in_pile || memo_ == nullptr) return carve(brush, in_pile, pieces);

        const std::uint32_t first_side = solids_.brushes[brush].sides.start;
        const auto own = memo_->pieces.get(key_of(brush), [&] {
            Pieces made;
            carve(brush, false, made);
            for (Piece& piece : made.items) piece.side = SideId{index_of(piece.side) - first_side};
            return made;
        });
        append(*own, first_side, pieces);
    }

private:
    // Of two faces that coincide the later stays, so the order of the brushes counts.
    Hash key_of(BrushId brush) const {
        Digest digest;
        digest.add(memo_->brushes[brush]);
        for (const BrushId other : neighbours_) digest.add(memo_->brushes[other], other > brush);
        return digest.finish();
    }

    void carve(BrushId brush, bool in_pile, Pieces& pieces) {
        const auto carve_side = [&](SideId side) {
            in_pile ? carve_in_rounds(side, pieces) : carve(side, pieces);
        };
        if (solids_.brushes[brush].role == Role::portal) return carve_side(largest_side(brush));
        for (const SideId side : solids_.sides_of(brush)) carve_side(side);
    }

    SideId largest_side(BrushId brush) const {
        SideId best{};
        double most = 0;
        for (const SideId side : solids_.sides_of(brush)) {
            const double size = geometry::area(solids_.ring(side));
            if (size > most * (1 + 1e-9)) {
                best = side;
                most = size;
            }
        }
        return best;
    }

    void carve(SideId side, Pieces& pieces) {
        const Ring face = solids_.ring(side);
        if (!find_footprints(side)) return;
        if (footprints_.empty()) return pieces.items.push_back({side, append_slice(pieces.corners, face)});

        remains_.clear();
        candidates_.resize(footprints_.size());
        for (std::uint32_t i = 0; i < candidates_.size(); ++i) candidates_[i] = i;
        subtract(Winding(face), 0);
        add_remains(side, pieces);
    }

    void carve_in_rounds(SideId side, Pieces& pieces) {
        remains_.assign(1, Winding(solids_.ring(side)));
        std::vector<Winding> before;
        for (std::size_t round = 0; round < hiders_.round_count() && !remains_.empty(); ++round) {
            before.swap(remains_);
            remains_.clear();
            for (const Winding& polygon : before) {
                neighbours_.clear();
                hiders_.add_from_round(round, solids_.sides[side].brush, Box::around(polygon).grown(on_plane),
                                       neighbours_);
                std::erase_if(neighbours_,
                              [&](BrushId other) { return plainly_misses(other, side, polygon); });
                if (!find_footprints(side)) return;
                candidates_.clear();
                for (std::uint32_t i = 0; i < footprints_.size(); ++i) {
                    if (hides_some(footprints_[i], polygon)) candidates_.push_back(i);
                }
                subtract(polygon, 0);
            }
        }
        add_remains(side, pieces);
    }

    // Settles most brushes of a pile at a fraction of the cost of their footprints.
    bool plainly_misses(BrushId hider, SideId side, Ring part) const {
        for (const SideId theirs : solids_.sides_of(hider)) {
            if (solids_.sides[theirs].plane == solids_.sides[side].plane && !covers(hider, side)) return true;
            const Plane& plane = solids_.plane(theirs);
            const auto in_front = [&](const Vec3& point) { return plane.distance(point) > on_plane; };
            if (std::all_of(part.begin(), part.end(), in_front)) return true;
        }
        return false;
    }

    // Those of neighbours_. False if one of them hides the whole face.
    bool find_footprints(SideId side) {
        const Box box = box_to_reach(solids_.ring(side), solids_.plane(side).normal);
        footprints_.clear();
        edges_.clear();
        return std::none_of(neighbours_.begin(), neighbours_.end(), [&](BrushId other) {
            return hiders_.box(other).overlaps(box) && add_footprint(side, other) &&
                   footprints_.back().edges.count == 0;
        });
    }

    void add_remains(SideId side, Pieces& pieces) {
        geometry::merge_convex(remains_, solids_.plane(side).normal);
        for (const Winding& piece : remains_)
            pieces.items.push_back({side, append_slice(pieces.corners, piece)});
    }

    bool outranks(BrushId hider, SideId side) const {
        return solids_.brushes[hider].role != solids_.role(side);
    }
    bool covers(BrushId hider, SideId side) const {
        return outranks(hider, side) || hider > solids_.sides[side].brush;
    }

    // Tolerances are measured along the face. Measured square to a plane that meets it at a shallow angle,
    // they would let the two faces end far apart.
    bool add_footprint(SideId side, BrushId hider) {
        const Ring face = solids_.ring(side);
        const Plane& own = solids_.plane(side);
        cutting_.clear();
        for (const SideId theirs : solids_.sides_of(hider)) {
            if (unflipped(solids_.sides[theirs].plane) == unflipped(solids_.sides[side].plane)) {
                if (solids_.sides[theirs].plane == solids_.sides[side].plane && !covers(hider, side))
                    return false;
                continue;
            }
            const Plane& plane = solids_.plane(theirs);
            double low = Box::far, high = -Box::far;
            for (const Vec3& point : face) {
                low = std::min(low, plane.distance(point));
                high = std::max(high, plane.distance(point));
            }
            if (low > on_plane) return false;
            if (high < -on_plane) continue;

            const double cosine = dot(plane.normal, own.normal);
            const Vec3 across = plane.normal - own.normal * cosine;
            const double sine = length(across);
            // Where brushes rest on each other, or detail on structure, a hair's breadth counts as touching.
            const bool may_touch =
                cosine < -nearly_parallel || (cosine > nearly_parallel && outranks(hider, side));
            const Lies lies = lies_between(low, high, std::max(rounding, on_plane * sine));
            if (lies == Lies::on && cosine > nearly_parallel && !covers(hider, side)) return false;
            if (lies == Lies::on || lies == Lies::back) continue;
            if (lies == Lies::front && !may_touch) return false;
            cutting_.push_back(
                {&plane, {across / sine, (plane.d - own.d * cosine) / sine}, may_touch, lies == Lies::front});
        }

        // Whether faces touch is judged on their overlap alone, which is the same seen from either.
        std::partition(cutting_.begin(), cutting_.end(), [](const Cut& cut) { return !cut.may_touch; });
        Winding overlap(face);
        for (Cut& cut : cutting_) {
            if (cut.may_touch && classify(overlap, *cut.plane, on_plane) == Lies::on) {
                cut.plane = nullptr;
            } else if (cut.misses || !overlap.clip(cut.edge, on_plane)) {
                return false;
            }
        }
        const auto first = static_cast<std::uint32_t>(edges_.size());
        for (const Cut& cut : cutting_) {
            const auto touches = [&](const Vec3& point) { return cut.edge.distance(point) >= -on_plane; };
            if (cut.plane != nullptr && std::count_if(overlap.begin(), overlap.end(), touches) >= 2)
                edges_.push_back(cut.edge);
        }
        footprints_.push_back({Box::around(overlap),
                               geometry::area(overlap),
                               {first, static_cast<std::uint32_t>(edges_.size()) - first}});
        return true;
    }

    bool hides_some(const Footprint& footprint, const Winding& polygon) const {
        Winding overlap = polygon;
        for (const Plane& edge : footprint.edges.of(edges_)) {
            if (!overlap.clip(edge, on_plane)) return false;
        }
        return true;
    }

    // Large footprints first leave fewer pieces, and of equal ones the middle one halves the work.
    std::size_t next_candidate(std::size_t first, const Vec3& middle) const {
        const auto later = [&](std::uint32_t a, std::uint32_t b) {
            const Footprint &p = footprints_[a], &q = footprints_[b];
            if (std::abs(p.area - q.area) > 1e-6 * p.area) return p.area < q.area;
            return length_squared(p.box.centre() - middle) >
                   length_squared(q.box.centre() - middle) + on_plane;
        };
        return std::max_element(candidates_.begin() + first, candidates_.end(), later) - candidates_.begin();
    }

    // The footprints that may touch the polygon are the candidates from `first` on, which this removes.
    void subtract(Winding polygon, std::size_t first) {
        const Vec3 middle = geometry::centre(polygon);
        while (candidates_.size() > first) {
            std::swap(candidates_[next_candidate(first, middle)], candidates_.back());
            const Footprint& footprint = footprints_[candidates_.back()];
            candidates_.pop_back();
            if (!hides_some(footprint, polygon)) continue;
            Winding outside, inside;
            for (const Plane& edge : footprint.edges.of(edges_)) {
                if (classify(polygon, edge, on_plane) != Lies::across) continue;
                geometry::split(polygon, edge, on_plane, outside, inside);
                polygon = inside;
                const Box box = Box::around(outside).grown(on_plane);
                const std::size_t end = candidates_.size();
                for (std::size_t i = first; i < end; ++i) {
                    if (footprints_[candidates_[i]].box.overlaps(box)) candidates_.push_back(candidates_[i]);
                }
                subtract(outside, end);
            }
            candidates_.resize(first);
            return;
        }
        remains_.push_back(polygon);
    }

    const Solids& solids_;
    const Hiders& hiders_;
    BspMemo* memo_;
    std::vector<BrushId> neighbours_;
    std::vector<Cut> cutting_;
    std::vector<Footprint> footprints_;
    std::vector<Plane> edges_;
    std::vector<std::uint32_t> candidates_;
    std::vector<Winding> remains_;
};

}  // namespace

Pieces exposed_pieces(const Solids& solids) {
    return exposed_pieces(solids, Hiders(solids), nullptr);
}

Pieces exposed_pieces(const Solids& solids, const Hiders& hiders, BspMemo* memo) {
    std::atomic<std::size_t> total = 0;
    const auto batches =
        in_batches(solids.brushes.size(), brushes_per_task, [&](std::uint32_t first, std::uint32_t end) {
            Carver carver(solids, hiders, memo);
            Pieces batch;
            batch.items.reserve(8 * (end - first));
            batch.corners.reserve(32 * (end - first));
            for (std::uint32_t i = first;
                 i < end && total.load(std::memory_order_relaxed) + batch.items.size() <= max_pieces; ++i)
                carver.add_pieces(BrushId{i}, batch);
            total += batch.items.size();
            return batch;
        });
    if (total > max_pieces) {
        throw Error(
            fmt::format("cut by each other, the brushes are over the limit of {} faces; split the map into "
                        "several interiors",
                        max_pieces));
    }
    Pieces pieces;
    std::size_t corners = 0;
    for (const Pieces& batch : batches) corners += batch.corners.size();
    pieces.corners.reserve(corners);
    pieces.items.reserve(total);
    for (const Pieces& batch : batches) append(batch, 0, pieces);
    return pieces;
}

}  // namespace difbuild::compile
