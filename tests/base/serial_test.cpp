#include "base/data/serial.h"

#include <doctest/doctest.h>

#include "base/data/hash_stream.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild {
namespace {

struct Padded {
    std::uint8_t small = 0;
    double large = 0;
    friend bool operator==(const Padded&, const Padded&) = default;
};

struct Nested {
    std::string name;
    std::vector<Padded> items;
    std::optional<std::string> note;
    std::array<float, 3> position{};
    std::optional<int> count;
    std::vector<std::pair<std::string, int>> pairs;
    friend bool operator==(const Nested&, const Nested&) = default;
};

TEST_CASE("a value comes back from its encoding, and every shorter prefix is refused") {
    const Nested value{"wall", {{1, 2.5}, {3, -4}}, "note", {1, 2, 3}, std::nullopt, {{"a", 1}}};
    const Bytes bytes = encode(value);
    CHECK(decode<Nested>(bytes) == value);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK_THROWS_AS(decode<Nested>(bytes.substr(0, size)), Error);
    }
}

TEST_CASE("a value's fingerprint is that of its encoding, however the pieces fall") {
    for (const std::size_t size : {0, 100, 32'760, 32'768, 100'000}) {
        const Nested value{std::string(size, 'x'), std::vector<Padded>(size / 7, {1, 2.5})};
        const Fingerprint streamed = fingerprint_of([&](ByteSink& sink) { serial::write(sink, value); });
        CHECK(streamed.hash == hash_of(encode(value)));
        CHECK(streamed.size == encode(value).size());
    }
}

TEST_CASE("any byte gives a proper bool") {
    CHECK(encode(decode<std::array<bool, 2>>({"\5\0", 2})) == Bytes("\1\0", 2));
}

TEST_CASE("padding is not encoded") {
    CHECK(encode(Padded{}).size() == 9);
}

}  // namespace
}  // namespace difbuild
