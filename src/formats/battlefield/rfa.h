// Refractor archives, in which Battlefield 1942 and Vietnam keep their levels.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::battlefield {

constexpr std::size_t max_unpacked_size = std::size_t{1} << 28;  // Of one entry.

// A view of a file's bytes, which must outlive it. Everything here throws Error.
class Archive {
public:
    struct Entry {
        std::string name;  // With '/' between folders.
        std::uint32_t stored_size = 0;
        std::uint32_t size = 0;
        std::uint32_t offset = 0;
    };

    explicit Archive(ByteView bytes);
    const std::vector<Entry>& entries() const { return entries_; }
    Bytes read(const Entry& entry) const;

private:
    ByteView bytes_;
    bool compressed_ = false;
    std::vector<Entry> entries_;
};

}  // namespace difbuild::battlefield
