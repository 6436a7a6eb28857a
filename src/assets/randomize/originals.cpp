#include "assets/randomize/originals.h"

#include <fmt/core.h>

#include <cstddef>

#include "base/data/hash.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild::randomize {
namespace {

constexpr std::string_view signature = "difbuild originals\n";
constexpr std::uint32_t version = 1;

}  // namespace

Bytes save_originals(const doom::Wad& wad) {
    Bytes out(signature);
    append(out, version);
    append(out, static_cast<std::uint32_t>(wad.bytes().size()));
    append(out, hash_of(wad.bytes()));
    append(out, static_cast<std::uint32_t>(wad.level_count()));
    for (std::size_t level = 0; level < wad.level_count(); ++level) {
        const std::vector<doom::Thing> things = wad.things(level);
        append(out, wad.things_lump(level).entry);
        append(out, wad.things_lump(level).offset);
        append(out, static_cast<std::uint32_t>(things.size()));
        append_array(out, things);
    }
    return out;
}

Bytes restored(ByteView wad, ByteView originals) {
    if (!originals.starts_with(signature)) throw Error("this is not a file of saved originals; move it away");
    ByteReader in(originals.substr(signature.size()));
    if (const auto found = in.read<std::uint32_t>(); found != version) {
        throw Error(fmt::format("these originals are of version {}; use a newer difbuild", found));
    }
    Bytes out(wad.substr(0, in.read<std::uint32_t>()));
    const auto hash = in.read<Hash>();
    const auto put = [&](std::size_t at, auto value) {
        if (at + sizeof value <= out.size()) std::memcpy(&out[at], &value, sizeof value);
    };
    for (auto levels = in.read<std::uint32_t>(); levels > 0; --levels) {
        const auto entry = in.read<std::uint32_t>();
        const auto offset = in.read<std::uint32_t>();
        const auto things = in.read_array<doom::Thing>(in.read<std::uint32_t>());
        if (!things.empty()) put(entry, offset);
        // Only the types, so that a thing moved in an editor shows in the hash.
        for (std::size_t i = 0; i < things.size(); ++i) {
            put(offset + i * sizeof(doom::Thing) + offsetof(doom::Thing, type), things[i].type);
        }
    }
    if (hash_of(out) != hash) {
        throw Error(
            "the WAD was edited or replaced after these originals were saved, so nothing was changed; to "
            "take "
            "the WAD as it is now for the original, delete this file");
    }
    return out;
}

}  // namespace difbuild::randomize
