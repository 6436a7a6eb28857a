#include "compile/reduce/simplify.h"

#include <optional>

#include "base/threads/parallel.h"
#include "compile/reduce/pictures.h"
#include "geometry/box_tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {
namespace {

using geometry::area;

// These were tuned on the Torque SDK's cottage and bridge, for overlap first and time second.
constexpr double share_per_round = 0.2;
constexpr std::size_t partners_tried = 2;
constexpr double least_partner_cosine = 0.6;
// An offer this many times dearer than any that was taken is not worked out afresh.
constexpr double out_of_reach = 4;

constexpr std::size_t max_corners = 16;

// Enough pixels that the facets that remain each fill several.
int picture_side(std::size_t budget) {
    return static_cast<int>(std::clamp(8 * std::sqrt(static_cast<double>(budget)), 96.0, 256.0));
}

struct Offer {
    Change change;
    double cost = 0;               // For each facet that it saves.
    double area = 0;               // Of changes that no picture shows, the smallest go first.
    std::size_t first_unseen = 0;  // The facets from this one on came after it was worked out.
};

class Simplifier {
public:
    Simplifier(std::vector<Facet> facets, std::size_t budget)
        : facets_(std::move(facets)),
          pictures_(facets_, picture_side(budget)),
          shown_(pictures_.pixels_shown()),
          pixel_(length(bounds_of(facets_).size()) / picture_side(budget)),
          budget_(budget) {}

    std::vector<Facet> run() {
        for (std::uint32_t i = 0; i < facets_.size(); ++i) {
            if (shown_[i] == 0) facets_[i].ring.clear();
        }
        for (survey(); left_.size() > budget_; survey()) round();
        std::vector<Facet> result;
        result.reserve(left_.size());
        for (const std::uint32_t i : left_) result.push_back(std::move(facets_[i]));
        return result;
    }

private:
    void survey() {
        left_.clear();
        std::vector<Box> boxes;
        for (std::uint32_t i = 0; i < facets_.size(); ++i) {
            if (facets_[i].ring.empty()) continue;
            left_.push_back(i);
            boxes.push_back(Box::around(facets_[i].ring));
        }
        tree_.emplace(boxes);
    }

    void round() {
        pictures_.redraw();
        const auto is_gone = [&](std::uint32_t facet) { return facets_[facet].ring.empty(); };
        offers_.resize(facets_.size());
        std::vector<Offer> offers(left_.size());
        parallel_for(offers.size(), 8, [&](std::size_t i) {
            Offer& offer = offers_[left_[i]];
            if (offer.cost <= out_of_reach * std::max(dearest_, 0.0) ||
                std::ranges::any_of(offer.change.removed, is_gone)) {
                offer = best_offer(left_[i]);
                offer.first_unseen = facets_.size();
            }
            offers[i] = offer;
        });
        std::ranges::stable_sort(offers, {},
                                 [](const Offer& offer) { return std::pair(offer.cost, offer.area); });

        const auto quota = std::min(left_.size() - budget_,
                                    static_cast<std::size_t>(std::ceil(share_per_round * left_.size())));
        dearest_ = offers[std::min(2 * quota, offers.size()) - 1].cost;
        std::size_t saved = 0;
        for (Offer& offer : offers) {
            if (saved >= quota || offer.cost > dearest_) break;
            // The changes before it may have taken its facets or its place, or have made it dearer.
            const auto is_in_way = [&](const Facet& facet) {
                return !facet.ring.empty() && !offer.change.added.ring.empty() &&
                       overlap_in_plane(offer.change.added, facet);
            };
            if (std::ranges::any_of(offer.change.removed, is_gone) ||
                std::ranges::any_of(std::span(facets_).subspan(offer.first_unseen), is_in_way) ||
                (saved > 0 && priced(offer.change).cost > dearest_)) {
                continue;
            }
            saved += saving(offer.change);
            apply(std::move(offer.change));
        }
        if (saved == 0) offers_.clear();  // All were stale.
    }

    void apply(Change change) {
        std::uint32_t shown = 0;
        for (const std::uint32_t facet : change.removed) {
            facets_[facet].ring.clear();
            if (facets_[facet].face == change.added.face) shown += shown_[facet];
        }
        if (change.added.ring.empty()) return;
        facets_.push_back(std::move(change.added));
        shown_.push_back(shown);
        pictures_.add(facets_.size() - 1);
    }

    static std::size_t saving(const Change& change) {
        return change.removed.size() - (change.added.ring.empty() ? 0 : 1);
    }

    Offer priced(Change change) const {
        const double cost = pictures_.cost(change) / static_cast<double>(saving(change));
        const double lost = change.added.ring.empty() ? area(facets_[change.removed[0]].ring) : 0;
        return {std::move(change), cost, lost};
    }

    Offer best_offer(std::uint32_t facet) const {
        Offer best = priced({{facet}, {}});
        for (const std::uint32_t partner : partners(facet)) {
            const Facet& a = facets_[facet];
            const Facet& b = facets_[partner];
            std::vector<Plane> planes{area(a.ring) > area(b.ring) ? a.plane : b.plane};
            if (dot(a.plane.normal, b.plane.normal) < 0.999) planes.push_back(plane_between(a, b));
            for (const Plane& plane : planes) {
                std::optional<Change> change = joined({facet, partner}, plane);
                if (!change) continue;
                Offer offer = priced(std::move(*change));
                if (offer.cost <= best.cost) best = std::move(offer);
            }
        }
        return best;
    }

    static Plane plane_between(const Facet& a, const Facet& b) {
        const double share = area(a.ring) / (area(a.ring) + area(b.ring));
        return Plane::through(geometry::centre(a.ring) * share + geometry::centre(b.ring) * (1 - share),
                              normalized(a.plane.normal * share + b.plane.normal * (1 - share)));
    }

    // The neighbours that face the same way and, by a rough measure, would join it with the least change.
    std::vector<std::uint32_t> partners(std::uint32_t facet) const {
        const Facet& own = facets_[facet];
        const double own_area = area(own.ring);
        std::vector<std::pair<double, std::uint32_t>> ranked;
        std::vector<Vec3> points;
        tree_->each(Box::around(own.ring).grown(std::sqrt(own_area) + pixel_), [&](std::uint32_t index) {
            const Facet& other = facets_[left_[index]];
            const double cosine = dot(own.plane.normal, other.plane.normal);
            if (left_[index] == facet || cosine < least_partner_cosine) return;
            points = own.ring;
            points.insert(points.end(), other.ring.begin(), other.ring.end());
            const double other_area = area(other.ring);
            const Plane& plane = own_area > other_area ? own.plane : other.plane;
            const double smaller = std::min(own_area, other_area);
            const double gained = area(hull_on(plane, points, 0)) - own_area - other_area;
            const double moved =
                std::abs(plane.distance(geometry::centre(own_area > other_area ? other.ring : own.ring)));
            ranked.emplace_back(std::max(gained, 0.0) + smaller * (1 - cosine) + moved * std::sqrt(smaller),
                                left_[index]);
        });
        std::ranges::sort(ranked);
        std::vector<std::uint32_t> result;
        for (std::size_t i = 0; i < std::min(ranked.size(), partners_tried); ++i)
            result.push_back(ranked[i].second);
        return result;
    }

    // One facet in place of these, and of all others in the plane that it would overlap.
    std::optional<Change> joined(std::vector<std::uint32_t> members, const Plane& plane) const {
        Change change{std::move(members), {{}, plane}};
        std::vector<Vec3> points;
        for (std::size_t taken = 0; taken < change.removed.size();) {
            for (; taken < change.removed.size(); ++taken) {
                const std::vector<Vec3>& ring = facets_[change.removed[taken]].ring;
                points.insert(points.end(), ring.begin(), ring.end());
            }
            change.added.ring = hull_on(plane, points, geometry::tolerance::crack);
            if (change.added.ring.empty() || change.added.ring.size() > max_corners) return std::nullopt;
            tree_->each(Box::around(change.added.ring).grown(geometry::tolerance::crack),
                        [&](std::uint32_t index) {
                            if (overlap_in_plane(change.added, facets_[left_[index]]) &&
                                std::ranges::find(change.removed, left_[index]) == change.removed.end()) {
                                change.removed.push_back(left_[index]);
                            }
                        });
        }
        const auto most_shown =
            std::ranges::max(change.removed, {}, [&](std::uint32_t i) { return shown_[i]; });
        change.added.face = facets_[most_shown].face;
        return change;
    }

    std::vector<Facet> facets_;  // Those that have gone stay here, with empty rings.
    Pictures pictures_;
    std::vector<std::uint32_t> shown_;  // How many of the original's pixels a facet's texture is right for.
    double pixel_;
    std::size_t budget_;
    std::vector<std::uint32_t> left_;
    std::optional<geometry::BoxTree> tree_;  // Of `left_`.
    std::vector<Offer> offers_;              // Each facet's best, as last worked out.
    double dearest_ = 0;                     // The most that the last round would pay.
};

}  // namespace

std::vector<Facet> simplify(std::vector<Facet> facets, std::size_t budget) {
    if (facets.size() <= budget) return facets;
    return Simplifier(std::move(facets), budget).run();
}

}  // namespace difbuild::compile::reduce
