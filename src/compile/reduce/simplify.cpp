#include "compile/reduce/simplify.h"

#include "base/threads/parallel.h"
#include "compile/reduce/outlines.h"
#include "compile/reduce/pictures.h"
#include "compile/reduce/reshape.h"

namespace difbuild::compile::reduce {
namespace {

// These were tuned on the Torque SDK's three sets, for overlap first and time second.
constexpr double share_per_round = 0.15;
// With this many times too many surfaces, little that is chosen will last, so rounds are larger and hastier.
constexpr double far_too_full = 5;
// An offer this many times dearer than any that was taken is not worked out afresh.
constexpr double out_of_reach = 2;
// A lump that can go for this share of the price is tried in no other way.
constexpr double bargain = 0.2;
// With this few lumps, there is time to try more partners, and to fit each facet.
constexpr std::size_t few_lumps = 200;
// A fit must gain this share of a surface's price, or the lump is left as its designer drew it.
constexpr double least_gain = 0.02;
// How far facets are moved, in widths of the level's error: in the last rounds, and after them.
constexpr std::array early_steps{3.0, 0.9, 3.0, 0.9, 3.0, 0.9};
constexpr std::array late_steps{1.8, 0.6, 1.8, 0.6};

// Enough pixels that the facets that remain each fill several.
int picture_side(std::size_t budget) {
    return static_cast<int>(std::clamp(8 * std::sqrt(static_cast<double>(budget)), 96.0, 256.0));
}

std::size_t count_faces(std::span<const Facet> original, std::span<const Lump> lumps) {
    std::uint32_t last = 0;
    for (const Facet& facet : original) last = std::max(last, facet.face);
    for (const Lump& lump : lumps) {
        for (const Facet& facet : lump.facets) last = std::max(last, facet.face);
    }
    return last + 1;
}

struct Offer {
    Change change;
    double cost = Box::far;  // For each surface that it saves.
    double saving = 0;
    bool is_stale = true;
};

class Simplifier {
public:
    Simplifier(std::span<const Facet> original, std::size_t faces, std::vector<Lump> lumps, int side)
        : pixel_(length(bounds_of(original).size()) / side),
          cluster_(std::move(lumps), length(bounds_of(original).size()) / 200),
          pictures_(original, cluster_, side),
          outlines_(original),
          shown_(pictures_.pixels_shown(faces)) {
        for (const std::uint32_t lump : cluster_.left()) outlines_.add(cluster_[lump]);
    }

    double weight() const { return cluster_.weight(); }
    bool has_few() const { return cluster_.left().size() <= few_lumps; }
    Simplified result() const { return {pictures_.repainted(), pictures_.error_width()}; }

    // Saves about `quota`, and also makes all changes that cost nothing. False if none is to be had.
    bool round(double quota, bool is_hasty) {
        is_hasty_ = is_hasty;
        const std::vector<std::uint32_t>& left = cluster_.left();
        offers_.resize(cluster_.size());
        ++rounds_;
        parallel_for(left.size(), 2, [&](std::size_t i) {
            Offer& offer = offers_[left[i]];
            const bool is_cheap = offer.cost <= out_of_reach * dearest_ || offer.cost == Box::far;
            if (is_void(offer.change) || (is_cheap && (offer.is_stale || (has_few() && !is_hasty_))))
                offer = best_offer(left[i]);
        });
        std::vector<std::uint32_t> order = left;
        std::erase_if(order, [&](std::uint32_t lump) { return offers_[lump].cost == Box::far; });
        if (order.empty()) return false;
        std::ranges::stable_sort(order, {}, [&](std::uint32_t lump) { return offers_[lump].cost; });
        // Many offers stand in each other's way.
        double offered = 0;
        for (auto lump = order.begin(); lump != order.end() && offered < 2 * quota; ++lump) {
            offered += offers_[*lump].saving;
            dearest_ = std::max(0.0, offers_[*lump].cost);
        }

        double saved = 0;
        for (const std::uint32_t lump : order) {
            if (offers_[lump].cost > (saved < quota ? dearest_ : 0)) break;
            if (is_void(offers_[lump].change)) continue;
            // The changes before it may have made it dearer.
            Offer offer = offers_[lump] = priced(offers_[lump].change);
            if (offer.cost > (saved < quota ? dearest_ : 0)) continue;
            saved += offer.saving;
            apply(std::move(offer.change));
        }
        refresh();
        idle_rounds_ = saved > 0 ? 0 : idle_rounds_ + 1;
        return idle_rounds_ < 8;
    }

    // Joining only ever grows a lump. This moves each facet to where the pictures are best.
    void fit(double widths) {
        const double step = widths * pictures_.error_width();
        const std::vector<std::uint32_t>& left = cluster_.left();
        std::vector<std::optional<Lump>> fitted(left.size());
        parallel_for(left.size(), 1, [&](std::size_t i) { fitted[i] = best_fit(left[i], step); });
        for (std::size_t i = 0; i < left.size(); ++i) {
            Change change{{left[i]}, std::move(fitted[i])};
            if (change.added && !is_void(change) && gain_of(change) > 0) apply(std::move(change));
        }
        refresh();
    }

    void make_one_box() {
        apply({cluster_.left(), box_around(pictures_.repainted(), shown_)});
        refresh();
    }

private:
    bool is_void(const Change& change) const {
        return change.removed.empty() || std::ranges::any_of(change.removed, [&](std::uint32_t lump) {
                   return cluster_.is_gone(lump);
               });
    }

    void refresh() {
        cluster_.survey();
        pictures_.redraw();
    }

    void apply(Change change) {
        offers_.resize(cluster_.size());
        for (const std::uint32_t lump : change.removed) {
            for (const std::uint32_t neighbour : cluster_.neighbours(lump))
                offers_[neighbour].is_stale = true;
            outlines_.remove(cluster_[lump]);
        }
        if (change.added) outlines_.add(*change.added);
        const bool adds = change.added.has_value();
        cluster_.apply(std::move(change));
        if (adds) pictures_.draw_last();
    }

    double outline_cost(const Change& change, double enough = Box::far) const {
        std::vector<const Lump*> removed;
        removed.reserve(change.removed.size());
        for (const std::uint32_t lump : change.removed) removed.push_back(&cluster_[lump]);
        return outlines_.cost(removed, change.added ? &*change.added : nullptr, enough);
    }

    // One whose outlines alone cost more than `rival` is not worked out further.
    Offer priced(Change change, double rival = Box::far) const {
        const double saving = cluster_.complete(change) ? cluster_.saving(change) : 0;
        double cost = saving > 0.01 ? outline_cost(change, rival * saving) / saving : Box::far;
        if (cost < rival) cost += pictures_.cost(change) / saving;
        return {std::move(change), cost, saving, false};
    }

    Offer best_offer(std::uint32_t lump) const {
        const double reach = dearest_ > 0 ? out_of_reach * dearest_ : Box::far;
        Offer best = priced({{lump}}, reach);
        const auto consider = [&](const std::vector<std::uint32_t>& removed, std::vector<Lump> shapes) {
            for (Lump& shape : shapes) {
                Offer offer = priced({removed, std::move(shape)}, std::min(reach, best.cost));
                if (offer.cost < best.cost) best = std::move(offer);
            }
        };
        if (best.cost <= bargain * dearest_) return best;
        consider({lump}, plainer(cluster_[lump], shown_));
        for (const std::uint32_t partner : partners(lump))
            consider({lump, partner}, joined(cluster_[lump], cluster_[partner], shown_));
        return best;
    }

    // Those that it would join with the least filling. One more is another in each round, since the walls of
    // a room are well joined although that fills much.
    std::vector<std::uint32_t> partners(std::uint32_t lump) const {
        const std::size_t wanted = is_hasty_ ? 1 : has_few() ? 3 : 2;
        const Box& box = cluster_[lump].box;
        std::vector<std::uint32_t> near;
        for (double reach = 2 * pixel_; near.size() <= std::min(2 * wanted, cluster_.left().size() - 1);
             reach *= 2)
            near = cluster_.within(box.grown(reach));
        std::vector<std::pair<double, std::uint32_t>> ranked;
        for (const std::uint32_t other : near) {
            if (other != lump) ranked.emplace_back(gap_between(cluster_[lump], cluster_[other]), other);
        }
        std::ranges::sort(ranked);
        if (ranked.size() > wanted)
            ranked[wanted] = ranked[wanted + (lump + rounds_) % (ranked.size() - wanted)];
        std::vector<std::uint32_t> result;
        for (std::size_t i = 0; i < std::min(ranked.size(), wanted + 1); ++i)
            result.push_back(ranked[i].second);
        return result;
    }

    // With surfaces at the going price. It completes the change.
    double gain_of(Change& change) const {
        if (!cluster_.complete(change)) return -1;
        const double saving = cluster_.saving(change);
        return saving < -0.01
                   ? -1
                   : (saving - least_gain) * dearest_ - outline_cost(change) - pictures_.cost(change);
    }

    // The outlines propose, since they are cheap to ask.
    std::optional<Lump> best_fit(std::uint32_t lump, double step) const {
        std::optional<Lump> best;
        double most = 0, least_cost = 0;
        for (std::size_t facet = 0; facet < (best ? *best : cluster_[lump]).facets.size(); ++facet) {
            Change proposal;
            double cost = least_cost - least_gain * dearest_;
            for (Lump& shape : nudged(best ? *best : cluster_[lump], facet, step)) {
                Change change{{lump}, std::move(shape)};
                if (const double own = outline_cost(change, least_cost + dearest_ / 20); own < cost) {
                    cost = own;
                    proposal = std::move(change);
                }
            }
            if (const double gain = proposal.added ? gain_of(proposal) : 0; gain > most) {
                most = gain;
                least_cost = cost;
                best = std::move(proposal.added);
            }
        }
        return best;
    }

    double pixel_;
    Cluster cluster_;
    Pictures pictures_;
    Outlines outlines_;
    std::vector<std::uint32_t> shown_;
    std::vector<Offer> offers_;  // Each lump's best, as last worked out.
    double dearest_ = 0;         // The most that the last round would pay.
    std::uint32_t rounds_ = 0;
    bool is_hasty_ = false;
    std::uint32_t idle_rounds_ = 0;
};

}  // namespace

Simplified simplify(std::span<const Facet> original, std::vector<Lump> lumps, std::size_t budget,
                    const std::function<double(std::span<const Lump>)>& fullness) {
    const std::size_t faces = count_faces(original, lumps);
    Simplifier simplifier(original, faces, std::move(lumps), picture_side(budget));
    const auto fullness_now = [&] {
        const double guess = simplifier.weight() / static_cast<double>(budget);
        return guess > 3 ? guess : fullness(simplifier.result().lumps);
    };
    std::size_t fits = 0;
    for (double full = fullness_now(); full > 1; full = fullness_now()) {
        const bool is_hasty = full > far_too_full;
        const double share = std::min((is_hasty ? 2 : 1) * share_per_round, 1 - 1 / full + 0.003);
        if (!simplifier.round(share * simplifier.weight(), is_hasty)) {
            simplifier.make_one_box();
            break;
        }
        if (simplifier.has_few() && full < 2 && fits < early_steps.size())
            simplifier.fit(early_steps.at(fits++));
    }
    Simplified result = simplifier.result();
    for (const double step : simplifier.has_few() ? late_steps : std::span<const double>()) {
        simplifier.fit(step);
        if (fullness_now() > 1) break;
        result = simplifier.result();
    }
    return result;
}

}  // namespace difbuild::compile::reduce
