// Spends rays where they make a difference.
//
// Each lumel first traces one hand of its rays, and its neighbours trace other hands. Where they all find
// much the same, as in full shadow, in full light or under an empty sky, that is the answer. Elsewhere the
// lumel traces the rest.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "compile/light/settings.h"
#include "compile/light/smooth/probes.h"

namespace difbuild::compile::baking {

// A `Sum` is what some rays have found. The lightmaps of one plane overlap where their surfaces meet, so
// one sampler serves them all, and traces each probe once.
template <class Sum>
class Sampler {
public:
    // `trace(sum, point, ray)` adds the ray of that number. `rough(sum)` is one figure for all that it found,
    // and those of neighbours agree if they are within `tolerance`.
    template <class Trace, class Rough>
    std::vector<Sum> sample(const LumelGrid& grid, const std::vector<Probe>& probes, RayBudget budget,
                            double tolerance, Trace trace, Rough rough) {
        const auto trace_hand = [&](Sum& sum, const Probe& probe, std::uint32_t offset) {
            const std::uint32_t hand = (probe.turn + offset) % budget.hands;
            for (std::uint32_t ray = hand, point = hand; ray < budget.rays; ray += budget.hands, ++point)
                trace(sum, probe.points[point % probe.count], ray);
        };
        std::vector<Sum> sums(probes.size());
        std::vector<double> figures(probes.size());
        for (std::size_t i = 0; i < probes.size(); ++i) {
            if (probes[i].empty()) continue;
            const auto [entry, is_new] = first_hands_.try_emplace(probes[i].name);
            if (is_new) trace_hand(entry->second, probes[i], 0);
            sums[i] = entry->second;
            figures[i] = rough(sums[i]);
        }
        for (std::uint32_t i = 0; i < probes.size(); ++i) {
            if (probes[i].empty() || neighbours_agree(grid, probes, figures, i, tolerance)) continue;
            const auto [entry, is_new] = all_hands_.try_emplace(probes[i].name, sums[i]);
            for (std::uint32_t offset = 1; is_new && offset < budget.hands; ++offset)
                trace_hand(entry->second, probes[i], offset);
            sums[i] = entry->second;
        }
        return sums;
    }

private:
    static bool neighbours_agree(const LumelGrid& grid, const std::vector<Probe>& probes,
                                 const std::vector<double>& figures, std::uint32_t lumel, double tolerance) {
        constexpr int least_witnesses = 3;
        const std::uint32_t s = lumel % grid.width, t = lumel / grid.width;
        double low = figures[lumel], high = low;
        int witnesses = 0;
        for (std::uint32_t row = std::max(t, 1U) - 1; row < std::min(t + 2, grid.height); ++row) {
            for (std::uint32_t column = std::max(s, 1U) - 1; column < std::min(s + 2, grid.width); ++column) {
                const std::uint32_t i = row * grid.width + column;
                if (probes[i].empty()) continue;
                low = std::min(low, figures[i]);
                high = std::max(high, figures[i]);
                ++witnesses;
            }
        }
        return witnesses >= least_witnesses && high - low <= tolerance;
    }

    boost::unordered_flat_map<std::uint64_t, Sum> first_hands_;
    boost::unordered_flat_map<std::uint64_t, Sum> all_hands_;
};

}  // namespace difbuild::compile::baking
