#include "engine/graph/shard.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/data/hash.h"
#include "base/data/random.h"

namespace difbuild {
namespace {

constexpr double slack = 1.05;

// The size, rounded up to a step of a quarter. Even an empty map costs something.
std::uint64_t weight_of(const ShardJob& job) {
    std::uint64_t weight = 4096;
    while (weight < job.size) weight += weight / 4;
    return weight;
}

}  // namespace

// Rendezvous hashing with bounded loads, the heaviest job first.
std::vector<std::uint32_t> assign_shards(std::span<const ShardJob> jobs, std::uint32_t shards) {
    std::vector<std::uint64_t> weights(jobs.size());
    std::ranges::transform(jobs, weights.begin(), weight_of);
    std::vector<std::size_t> order(jobs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::tie(weights[b], jobs[a].name) < std::tie(weights[a], jobs[b].name);
    });
    const double capacity = slack * std::accumulate(weights.begin(), weights.end(), 0.0) / shards;

    std::vector<std::uint32_t> result(jobs.size());
    std::vector<std::uint64_t> loads(shards);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranks(shards);
    for (const std::size_t job : order) {
        // The favourite among those with room or, if none has any, the emptiest.
        Random preference(hash_of(jobs[job].name).low);
        for (std::uint32_t shard = 0; shard < shards; ++shard) {
            const bool has_room = static_cast<double>(loads[shard] + weights[job]) <= capacity;
            ranks[shard] = {has_room ? 0 : loads[shard], preference.next()};
        }
        result[job] = std::ranges::min_element(ranks) - ranks.begin();
        loads[result[job]] += weights[job];
    }
    return result;
}

}  // namespace difbuild
