// Divides work among machines that never talk to each other: each works out the same division by itself.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace difbuild {

struct ShardJob {
    std::string name;
    std::uint64_t size = 0;  // Of its sources, in bytes.
};

// The shard of each job, from 0. Sizes count only roughly and a job goes by preference where its name
// hashes to, so that editing or adding one moves few others; but no shard is filled far past its share.
std::vector<std::uint32_t> assign_shards(std::span<const ShardJob> jobs, std::uint32_t shards);

}  // namespace difbuild
