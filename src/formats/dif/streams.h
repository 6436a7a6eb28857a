// The two directions of the layout. Both offer the same calls, so the file is described once and the reader
// and the writer cannot drift apart. `Stored` is always a value's type in the file.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "base/data/bytes.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild::dif {

[[noreturn]] void fail_damaged(const std::string& cause);
[[noreturn]] void fail_too_large(std::uint64_t value, std::uint64_t maximum);

class Reader {
public:
    static constexpr bool reading = true;

    explicit Reader(ByteView bytes) : in(bytes) {}

    // A value whose bytes in memory are those of the file.
    template <class T>
    void plain(T& value) {
        value = in.read<T>();
    }
    template <class Stored, class T>
    void as(T& value) {
        value = static_cast<T>(in.read<Stored>());
    }
    void expect(std::uint32_t value, const char* what) {
        if (in.read<std::uint32_t>() != value) fail_damaged(std::string(what) + " has an unknown value");
    }
    // Bytes that mean nothing to us, and are written as zeros.
    void unused(std::size_t size) { in.take(size); }
    void unused_array(std::size_t item_size) { in.take(in.read<std::uint32_t>() * item_size); }
    void text(std::string& value) { value = in.take(in.read<std::uint8_t>()); }
    void blob(Bytes& value, std::size_t gap = 0) {
        const auto size = in.read<std::uint32_t>();
        in.take(gap);
        value = in.take(size);
    }
    void png(Bytes& value);

    template <class T>
    void plain_array(std::vector<T>& values) {
        values = in.read_array<T>(in.read<std::uint32_t>());
    }
    // Grows as it reads, so that a false count allocates no more than the file could fill.
    template <class T, class Each>
    void array(std::vector<T>& values, const Each& each) {
        const auto count = in.read<std::uint32_t>();
        in.require(count);
        values.clear();
        for (std::uint32_t i = 0; i < count; ++i) each(values.emplace_back());
    }
    // The Marble Blast engines have a compact form, announced by the count's top bit.
    template <class Stored, class Compact = std::uint16_t, class T>
    void indices(std::vector<T>& values) {
        const auto count = in.read<std::uint32_t>();
        const auto widen = [&](const auto& stored) { values.assign(stored.begin(), stored.end()); };
        if ((count & compact_bit) == 0) return widen(in.read_array<Stored>(count));
        in.take(1);
        widen(in.read_array<Compact>(count & ~compact_bit));
    }

    static constexpr std::uint32_t compact_bit = 0x80000000;
    ByteReader in;
};

class Writer {
public:
    static constexpr bool reading = false;

    explicit Writer(std::size_t expected_size = 0)
        : out_(expected_size, '\0'), at_(out_.data()), end_(at_ + out_.size()) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    template <class T>
    void plain(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        std::memcpy(extend(sizeof(T)), &value, sizeof(T));
    }
    template <class Stored>
    void as(std::uint64_t value) {
        if (value > std::numeric_limits<Stored>::max())
            fail_too_large(value, std::numeric_limits<Stored>::max());
        plain(static_cast<Stored>(value));
    }
    void expect(std::uint32_t value, const char* /*what*/) { plain(value); }
    void unused(std::size_t size) { extend(size); }
    void unused_array(std::size_t /*item_size*/) { as<std::uint32_t>(0); }
    void text(const std::string& value) {
        as<std::uint8_t>(value.size());
        put(value);
    }
    void blob(const Bytes& value, std::size_t gap = 0) {
        as<std::uint32_t>(value.size());
        unused(gap);
        put(value);
    }
    void png(const Bytes& value) { put(value); }

    template <class T>
    void plain_array(const std::vector<T>& values) {
        as<std::uint32_t>(values.size());
        put({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
    }
    template <class T, class Each>
    void array(const std::vector<T>& values, const Each& each) {
        as<std::uint32_t>(values.size());
        for (const T& value : values) each(value);
    }
    template <class Stored, class Compact = std::uint16_t, class T>
    void indices(const std::vector<T>& values) {
        if constexpr (std::is_same_v<Stored, T>) {
            plain_array(values);
        } else {
            array(values, [&](T value) { as<Stored>(value); });
        }
    }

    Bytes finish() {
        out_.resize(at_ - out_.data());
        return std::move(out_);
    }

private:
    // Room for `size` more bytes, which are zero.
    char* extend(std::size_t size) {
        if (size > static_cast<std::size_t>(end_ - at_)) grow(size);
        return std::exchange(at_, at_ + size);
    }
    void grow(std::size_t more);
    void put(ByteView bytes) { std::copy(bytes.begin(), bytes.end(), extend(bytes.size())); }

    Bytes out_;
    char* at_;
    char* end_;
};

}  // namespace difbuild::dif
