#include "engine/cache/shared_entry.h"

#include <zstd.h>

#include <algorithm>

namespace difbuild {
namespace {

constexpr std::uint64_t largest_head = std::uint64_t{64} << 20;
constexpr std::uint64_t largest_entry = std::uint64_t{1} << 30;

// Field 5, of the type that has a length. Fields are written in the order of their numbers, and we set no
// other.
constexpr char stdout_raw_tag = 5 << 3 | 2;
// For the tag, the length, and the field in which the server notes who stored the entry.
constexpr std::uint64_t largest_wrapping = 4096;

}  // namespace

std::uint64_t entry_size_limit(ByteView beginning) {
    using Size = std::uint32_t;
    using Magic = std::uint32_t;
    ByteReader in(beginning);
    if (in.remaining() < sizeof(Hash) + sizeof(Size) + sizeof(Magic)) return largest_entry;
    in.take(sizeof(Hash));
    const Size head_size = in.read<Size>();
    if (head_size > largest_head || ByteReader(in.rest()).read<Magic>() != ZSTD_MAGICNUMBER) return 0;
    if (in.remaining() < head_size + sizeof(Size)) return largest_entry;
    in.take(head_size);
    const std::uint64_t bodies_size = in.read<Size>();
    return in.position() + bodies_size <= largest_entry ? in.position() + bodies_size : 0;
}

// A length is written seven bits to a byte, the lowest first. The top bit says that more follow.
Bytes wrap_in_action_result(ByteView entry) {
    Bytes message(1, stdout_raw_tag);
    std::size_t size = entry.size();
    for (; size >= 0x80; size >>= 7) message += static_cast<char>(size | 0x80);
    message += static_cast<char>(size);
    return message.append(entry);
}

std::optional<ByteView> unwrap_action_result(ByteView message) {
    if (!message.starts_with(stdout_raw_tag)) return std::nullopt;
    std::uint64_t size = 0;
    for (std::size_t at = 1; at < message.size(); ++at) {
        if (at > 5) return std::nullopt;
        size |= static_cast<std::uint64_t>(message[at] & 0x7F) << (7 * (at - 1));
        if ((message[at] & 0x80) == 0) return message.substr(at + 1, size);
    }
    return ByteView();
}

std::uint64_t action_result_size_limit(ByteView beginning) {
    const std::optional<ByteView> entry = unwrap_action_result(beginning);
    if (!entry) return 0;
    // Once the field has ended, the entry cannot grow to the size that it claims.
    return std::min<std::uint64_t>(entry_size_limit(*entry), entry->size()) + largest_wrapping;
}

}  // namespace difbuild
