#include "formats/battlefield/rfa.h"

#include <doctest/doctest.h>

#include <array>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::battlefield {
namespace {

// The content of the only entry of an archive that says it is compressed.
Bytes unpacked(const Bytes& stored, std::uint32_t size) {
    const auto stored_size = static_cast<std::uint32_t>(stored.size());
    Bytes bytes;
    append(bytes, std::array{8 + stored_size, 1U});
    bytes += stored;
    append(bytes, std::array{1U, 1U});
    bytes += 'a';
    append(bytes, std::array{stored_size, size, 8U, 0U, 0U, 0U, 0U});
    const Archive archive(bytes);
    return archive.read(archive.entries().at(0));
}

TEST_CASE("rfa: a compressed archive may hold an entry that is stored as it is") {
    for (const Bytes& raw : {Bytes("GeometryTemplate.worldSize 2048\r\n"), Bytes("x"), Bytes(40, '\0')})
        CHECK(unpacked(raw, raw.size()) == raw);
    CHECK_THROWS_WITH(unpacked("not a table of segments", 99), doctest::Contains("is damaged"));
}

TEST_CASE("rfa: an entry that packs to its own size is still unpacked") {
    // In LZO: the four letters, a copy of 23 bytes from 4 back, and the end mark.
    const Bytes segment(
        "\x15"
        "abcd"
        "\x35\x0C\x00"
        "\x11\x00\x00",
        11);
    Bytes stored;
    append(stored, std::array{1U, 11U, 27U, 0U});
    stored += segment;
    REQUIRE(stored.size() == 27);
    CHECK(unpacked(stored, 27) == "abcdabcdabcdabcdabcdabcdabc");
}

}  // namespace
}  // namespace difbuild::battlefield
