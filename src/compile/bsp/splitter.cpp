#include "compile/bsp/splitter.h"

#include <array>

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::on_plane;
using geometry::tolerance::ray_on_plane;

// Tuned for the fewest nodes on Torque's sample interiors, at a cost that stays below that of parsing them.
constexpr std::size_t sampled_planes = 8;
constexpr std::size_t sampled_polygons = 64;
// A poor plane near the root costs most, and there are few such nodes.
constexpr std::size_t ranked_planes = 16;
constexpr std::size_t ranked_polygons = 96;
constexpr double split_cost = 12;
constexpr double coplanar_gain = 4;
constexpr double imbalance_cost = 0.5;
constexpr double slant_cost = 1;

// A plane that meets a face at over 25 degrees grazes a strip hardly wider than a separator does.
constexpr double grazing_cosine = 0.9;
// Nor is anything gained on a piece that is itself no wider than that.
constexpr double least_strip_width = 2 * ray_on_plane;
// The share of a piece that one splitter may graze. A piece has several neighbours, and is to lose about 1%.
constexpr double tolerated_share = 0.005;
// A brush's own side serves as a separator if it stands on the face at over 45 degrees.
constexpr double separator_cosine = 0.7;

using Sample = boost::container::small_vector<const Polygon*, sampled_polygons>;

// Spread evenly, by the golden ratio, so that no rhythm in the map's brushes is picked up.
Polygons even_sample(Polygons polygons, std::size_t count, Sample& picked) {
    if (polygons.size() <= count) return polygons;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t fraction = (i * 0x9E3779B9U) & 0xFFFFFFFFU;
        picked.push_back(polygons[(i * polygons.size() + ((fraction * polygons.size()) >> 32)) / count]);
    }
    return {picked.data(), picked.size()};
}

// From about `count` to twice as many, the lowest first. The bound moves only when the number of polygons
// passes a power of two.
Polygons ranked_sample(Polygons polygons, std::size_t count, Sample& picked) {
    const std::uint64_t bound = (std::uint64_t{count} << 32) / std::bit_floor(polygons.size());
    for (const Polygon* polygon : polygons) {
        if (polygon->rank < bound) picked.push_back(polygon);
    }
    if (picked.empty()) return even_sample(polygons, count, picked);
    std::stable_sort(picked.begin(), picked.end(),
                     [](const Polygon* a, const Polygon* b) { return a->rank < b->rank; });
    return {picked.data(), picked.size()};
}

double cost_of(const Reach& reach, std::size_t polygons, bool is_axial) {
    const double on = static_cast<double>(polygons) - reach.front - reach.back + reach.across;
    return split_cost * reach.across - coplanar_gain * on +
           imbalance_cost * std::abs(reach.front - reach.back) + (is_axial ? 0 : slant_cost);
}

// A separator uses up no polygon, so the tree comes to an end only because each must divide them.
bool divides(const Splitter& splitter, Polygons polygons) {
    int sides = 0;
    return std::any_of(polygons.begin(), polygons.end(), [&](const Polygon* polygon) {
        sides |= static_cast<int>(splitter.side_of(*polygon));
        return sides == static_cast<int>(Lies::across);
    });
}

class Chooser {
public:
    Chooser(const Solids& solids, const Pieces& pieces, Polygons polygons, const SplitterSettings& settings,
            Sampling sampling)
        : solids_(solids), pieces_(pieces), polygons_(polygons), instructions_(settings.instructions) {
        if (sampling == Sampling::by_rank) {
            rated_on_ = ranked_sample(polygons, ranked_polygons, rated_room_);
            offering_ = rated_on_.first(std::min(rated_on_.size(), ranked_planes));
        } else {
            rated_on_ = even_sample(polygons, sampled_polygons, rated_room_);
            offering_ = even_sample(polygons, sampled_planes, offering_room_);
        }
        if (settings.exhaustive) rated_on_ = polygons;
        for (const Polygon* polygon : settings.exhaustive ? polygons : offering_)
            offer(polygon->plane, false);
        rate(0);
    }

    Splitter cheapest() const {
        return std::min_element(candidates_.begin(), candidates_.end(), is_cheaper)->splitter;
    }

    // The cheapest plane that grazes nothing, or else the one that grazes least.
    SplitterChoice least_grazing() {
        Splitter best = cheapest();
        double least = grazed_area(best, Box::far);
        if (least == 0) return {best};
        const std::size_t rated = candidates_.size();
        for (const Polygon* polygon : offering_) offer_separators(*polygon->piece);
        rate(rated);
        std::stable_sort(candidates_.begin(), candidates_.end(), is_cheaper);
        for (const Candidate& candidate : candidates_) {
            if (candidate.is_separator && !divides(candidate.splitter, polygons_)) continue;
            if (const double area = grazed_area(candidate.splitter, least); area < least) {
                best = candidate.splitter;
                least = area;
            }
            if (least == 0) break;
        }
        return {best, true};
    }

private:
    struct Candidate {
        Splitter splitter;
        double cost = 0;
        bool is_separator = false;
    };

    static bool is_cheaper(const Candidate& a, const Candidate& b) { return a.cost < b.cost; }

    void offer(PlaneId id, bool is_separator) {
        const auto is_it = [&](const Candidate& other) { return other.splitter.is(id); };
        if (std::none_of(candidates_.begin(), candidates_.end(), is_it))
            candidates_.push_back({{solids_.planes[id], id}, 0, is_separator});
    }

    // Gives their costs to the candidates from `first` on.
    void rate(std::size_t first) {
        boost::container::small_vector<Plane, ranked_planes> planes;
        for (std::size_t i = first; i < candidates_.size(); ++i)
            planes.push_back(candidates_[i].splitter.plane());
        boost::container::small_vector<Reach, ranked_planes> reaches(planes.size());
        count_sides({planes.data(), planes.size()}, rated_on_, on_plane, reaches.data(), instructions_);
        for (std::size_t i = 0; i < reaches.size(); ++i) {
            Candidate& candidate = candidates_[first + i];
            candidate.cost = cost_of(reaches[i], rated_on_.size(), candidate.splitter.is_axial());
        }
    }

    void offer_separators(const Piece& piece) {
        const Ring ring = pieces_.ring(piece);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::array<Vec3, 2> edge{ring[i], ring[(i + 1) % ring.size()]};
            if (length_squared(edge[1] - edge[0]) < ray_on_plane * ray_on_plane) continue;
            if (const auto id = side_standing_on(edge, piece.side)) {
                offer(*id, true);
            } else {
                const Plane plane = geometry::edge_plane(ring, i, solids_.plane(piece.side).normal);
                candidates_.push_back(
                    {{geometry::is_flipped(plane) ? plane.flipped() : plane, std::nullopt}, 0, true});
            }
        }
    }

    // The brush's own side is the best separator, even where it is hidden: it parts the underside of a track
    // along with the top, and the file has its plane already.
    std::optional<PlaneId> side_standing_on(Ring edge, SideId face) const {
        for (const SideId side : solids_.sides_of(solids_.sides[face].brush)) {
            const Plane& plane = solids_.plane(side);
            if (std::abs(dot(plane.normal, solids_.plane(face).normal)) < separator_cosine &&
                classify(edge, plane, on_plane) == Lies::on)
                return unflipped(solids_.sides[side].plane);
        }
        return std::nullopt;
    }

    // Leaves out what each piece tolerates, and stops counting at `enough`.
    double grazed_area(const Splitter& splitter, double enough) const {
        const Plane& plane = splitter.plane();
        double sum = 0;
        for (const Polygon* polygon : polygons_) {
            // Hardly any polygon passes all three, but many pass one, so they are not separate branches.
            const int may_graze =
                int{!splitter.is(polygon->plane)} & int{splitter.clearance(*polygon) <= ray_on_plane} &
                int{std::abs(dot(solids_.planes[polygon->plane].normal, plane.normal)) >= grazing_cosine};
            if (may_graze == 0) continue;
            const Role role = solids_.role(polygon->piece->side);
            Winding strip(polygon->ring);
            if (role == Role::portal || !strip.clip(Plane{plane.normal, plane.d - ray_on_plane}, 0) ||
                !strip.clip(Plane{-plane.normal, -plane.d - ray_on_plane}, 0))
                continue;
            const double area = geometry::area(strip);
            if (geometry::width(strip) < least_strip_width ||
                area <= tolerated_share * geometry::area(pieces_.ring(*polygon->piece)))
                continue;
            // Where a detail face and a structural one graze each other, the detail usually lies on top.
            sum += role == Role::detail ? 2 * area : area;
            if (sum >= enough) break;
        }
        return sum;
    }

    const Solids& solids_;
    const Pieces& pieces_;
    Polygons polygons_;
    InstructionSet instructions_;
    Sample rated_room_;
    Sample offering_room_;
    Polygons rated_on_;
    Polygons offering_;
    boost::container::small_vector<Candidate, ranked_planes> candidates_;
};

}  // namespace

SplitterChoice choose_splitter(const Solids& solids, const Pieces& pieces, Polygons polygons,
                               const SplitterSettings& settings, Sampling sampling) {
    if (polygons.size() == 1) return {{solids.planes[polygons[0]->plane], polygons[0]->plane}};
    Chooser chooser(solids, pieces, polygons, settings, sampling);
    return settings.avoid_grazing ? chooser.least_grazing() : SplitterChoice{chooser.cheapest()};
}

}  // namespace difbuild::compile
