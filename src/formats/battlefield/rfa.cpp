#include "formats/battlefield/rfa.h"

#include <fmt/core.h>
#include <lzo/lzo1x.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::battlefield {
namespace {

constexpr std::string_view flat_signature = "Refractor2 FlatArchive 1.1  ";
constexpr std::size_t shortest_entry = 28;
constexpr std::uint32_t max_segment_size = 32768;

struct Segment {
    std::uint32_t stored_size, size, offset;
};

Error damaged(const Archive::Entry& entry) {
    return Error(fmt::format("{} is damaged in this archive; restore the archive from a copy", entry.name));
}

// Whether the bytes begin with a table of segments that lie within them and add up to `size`.
bool has_segment_table(ByteView stored, std::uint32_t size) {
    if (stored.size() < sizeof(std::uint32_t)) return false;
    ByteReader in(stored);
    const auto count = in.read<std::uint32_t>();
    if (count > (stored.size() - sizeof count) / sizeof(Segment)) return false;
    const auto segments = in.read_array<Segment>(count);
    const std::size_t room = in.rest().size();
    std::uint64_t total = 0;
    for (const Segment& segment : segments) {
        if (segment.size > 0 && std::uint64_t{segment.offset} + segment.stored_size > room) return false;
        total += segment.size;
    }
    return total == size;
}

}  // namespace

Archive::Archive(ByteView bytes) : bytes_(bytes) {
    ByteReader in(bytes);
    if (bytes.starts_with(flat_signature)) in.seek(flat_signature.size());
    const auto directory = in.read<std::uint32_t>();
    const auto compressed = in.read<std::uint32_t>();
    if (compressed > 1) throw Error("this is not an RFA archive; name the level's .rfa file or its folder");
    compressed_ = compressed == 1;
    in.seek(directory);
    const auto count = in.read<std::uint32_t>();
    in.require(count, shortest_entry);
    entries_.resize(count);
    for (Entry& entry : entries_) {
        entry.name = in.take(in.read<std::uint32_t>());
        std::replace(entry.name.begin(), entry.name.end(), '\\', '/');
        entry.stored_size = in.read<std::uint32_t>();
        entry.size = in.read<std::uint32_t>();
        entry.offset = in.read<std::uint32_t>();
        in.take(12);
        if (std::uint64_t{entry.offset} + entry.stored_size > bytes.size()) throw damaged(entry);
    }
}

Bytes Archive::read(const Entry& entry) const {
    const ByteView stored = bytes_.substr(entry.offset, entry.stored_size);
    if (!compressed_) return Bytes(stored);
    if (entry.size == 0) return {};
    if (entry.size > max_unpacked_size) {
        throw Error(
            fmt::format("{} unpacks to more than the limit of {} MiB; check that the archive is whole",
                        entry.name, max_unpacked_size >> 20));
    }
    if (!has_segment_table(stored, entry.size)) {
        // The BGA editor leaves some entries of a compressed archive as they are. Equal sizes alone do not
        // show that, since packing can happen to save nothing.
        if (entry.stored_size == entry.size) return Bytes(stored);
        throw damaged(entry);
    }
    ByteReader in(stored);
    const auto segments = in.read_array<Segment>(in.read<std::uint32_t>());
    const ByteView data = in.rest();
    Bytes out;
    for (const Segment& segment : segments) {
        if (segment.size == 0) continue;
        if (segment.size > max_segment_size) throw damaged(entry);
        out.resize(out.size() + segment.size);
        lzo_uint size = segment.size;
        const int status = lzo1x_decompress_safe(
            reinterpret_cast<const unsigned char*>(data.data() + segment.offset), segment.stored_size,
            reinterpret_cast<unsigned char*>(&out[out.size() - segment.size]), &size, nullptr);
        if (status != LZO_E_OK || size != segment.size) throw damaged(entry);
    }
    return out;
}

}  // namespace difbuild::battlefield
