// Spends rays where they make a difference.
//
// Each lumel first traces one hand of its rays, and its neighbours trace other hands. Where they all find
// much the same, as in full shadow, in full light or under an empty sky, that is the answer. Where they
// differ a little, as in dim light, the lumel traces a third of its hands, and elsewhere all.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "compile/light/settings.h"
#include "compile/light/smooth/probes.h"

namespace difbuild::compile::baking {

// By how much the first hands of neighbours may differ, for a lumel to stop there, or at a third.
struct Tolerance {
    double for_one_hand = 0;
    double for_a_third = 0;
};

// A `Sum` is what some rays have found. The lightmaps of one plane overlap where their surfaces meet, so
// one sampler serves them all, and traces each probe once.
template <class Sum>
class Sampler {
public:
    struct Start {
        const Vec3& point;
        const Vec3& normal;
        Sum& sum;
    };

    // `trace(ray, starts)` adds the ray of that number for each Start. `rough(sum)` is one figure for all
    // that it found.
    template <class Trace, class Rough>
    std::vector<Sum> sample(const Probes& probes, RayBudget budget, Tolerance tolerance, Trace trace,
                            Rough rough) {
        std::vector<Sum> sums(probes.size());
        std::vector<Task> tasks;
        tasks.reserve(probes.size());
        const auto want = [&](std::uint32_t lumel, Share share) {
            if (const auto found = known_[share].find(probes[lumel].name); found != known_[share].end()) {
                sums[lumel] = found->second;
            } else {
                tasks.push_back({lumel, share, probes[lumel].turn % budget.hands});
            }
        };
        for (std::uint32_t i = 0; i < probes.size(); ++i) {
            if (!probes[i].empty()) want(i, one_hand);
        }
        carry_out(tasks, probes, budget, trace, sums);
        tasks.clear();

        std::vector<double> figures(probes.size());
        for (std::uint32_t i = 0; i < probes.size(); ++i) figures[i] = probes[i].empty() ? 0 : rough(sums[i]);
        for (std::uint32_t i = 0; i < probes.size(); ++i) {
            const double spread = probes[i].empty() ? 0 : spread_around(probes, figures, i);
            if (spread > tolerance.for_one_hand)
                want(i, spread > tolerance.for_a_third ? all_hands : a_third);
        }
        carry_out(tasks, probes, budget, trace, sums);
        return sums;
    }

private:
    enum Share : std::uint8_t { one_hand, a_third, all_hands };
    struct Task {
        // The larger shares go on from the first hand.
        bool takes(std::uint32_t hand) const {
            if (share == one_hand) return hand == first_hand;
            return hand != first_hand && (share == all_hands || hand % 3 == first_hand % 3);
        }

        std::uint32_t lumel;
        Share share;
        std::uint32_t first_hand;
    };

    // Ray by ray, since neighbours' rays of one number take much the same way.
    template <class Trace>
    void carry_out(const std::vector<Task>& tasks, const Probes& probes, RayBudget budget, Trace trace,
                   std::vector<Sum>& sums) {
        std::vector<std::uint32_t> lumels;
        std::vector<Start> starts;
        lumels.reserve(tasks.size());
        starts.reserve(tasks.size());
        for (std::uint32_t hand = 0; hand < budget.hands && !tasks.empty(); ++hand) {
            lumels.clear();
            for (const Task& task : tasks) {
                if (task.takes(hand)) lumels.push_back(task.lumel);
            }
            for (std::uint32_t ray = hand, point = hand; ray < budget.rays; ray += budget.hands, ++point) {
                const std::array<std::uint32_t, 5> by_count{0, 0, point % 2, point % 3, point % 4};
                starts.clear();
                for (const std::uint32_t i : lumels)
                    starts.push_back(
                        {probes[i].points[by_count[probes[i].count]], probes[i].normal, sums[i]});
                if (!starts.empty()) trace(ray, starts);
            }
        }
        for (const Task& task : tasks) known_[task.share].emplace(probes[task.lumel].name, sums[task.lumel]);
    }

    static double spread_around(const Probes& probes, const std::vector<double>& figures,
                                std::uint32_t lumel) {
        constexpr int least_witnesses = 3;
        double low = figures[lumel], high = low;
        int witnesses = 0;
        each_lumel_around(probes.grid, lumel, [&](std::uint32_t i) {
            if (probes[i].empty()) return;
            low = std::min(low, figures[i]);
            high = std::max(high, figures[i]);
            ++witnesses;
        });
        return witnesses >= least_witnesses ? high - low : INFINITY;
    }

    // For each Share, by the probe's name.
    std::array<boost::unordered_flat_map<std::uint64_t, Sum>, 3> known_;
};

}  // namespace difbuild::compile::baking
