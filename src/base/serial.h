// Values to bytes and back, for stage results. Aggregates are taken apart by structured binding, so a new
// field cannot be forgotten, and padding is never written, so equal values give equal bytes and hashes.
// The encoding is not stable between program versions; the code version in a stage's key covers that.
#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "base/bytes.h"

namespace difbuild {
namespace serial {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t N>
inline constexpr bool is_array<std::array<T, N>> = true;

struct Anything {
    template <class T>
    operator T() const;
};

template <class T, class... Fields>
consteval std::size_t field_count() {
    if constexpr (requires { T{Fields{}..., Anything{}}; }) {
        return field_count<T, Fields..., Anything>();
    } else {
        return sizeof...(Fields);
    }
}

template <class T>
auto fields(T& value) {
    using Plain = std::remove_const_t<T>;
    constexpr std::size_t count = [] {
        if constexpr (is_a<Plain, std::pair>) {
            return 2;
        } else {
            return field_count<Plain>();
        }
    }();
    static_assert(count >= 1 && count <= 24, "group some of the fields");
#define DIFBUILD_TIE(N, ...)          \
    if constexpr (count == (N)) {     \
        auto& [__VA_ARGS__] = value;  \
        return std::tie(__VA_ARGS__); \
    }
    DIFBUILD_TIE(1, a)
    DIFBUILD_TIE(2, a, b)
    DIFBUILD_TIE(3, a, b, c)
    DIFBUILD_TIE(4, a, b, c, d)
    DIFBUILD_TIE(5, a, b, c, d, e)
    DIFBUILD_TIE(6, a, b, c, d, e, f)
    DIFBUILD_TIE(7, a, b, c, d, e, f, g)
    DIFBUILD_TIE(8, a, b, c, d, e, f, g, h)
    DIFBUILD_TIE(9, a, b, c, d, e, f, g, h, i)
    DIFBUILD_TIE(10, a, b, c, d, e, f, g, h, i, j)
    DIFBUILD_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
    DIFBUILD_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
    DIFBUILD_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    DIFBUILD_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    DIFBUILD_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    DIFBUILD_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    DIFBUILD_TIE(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    DIFBUILD_TIE(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    DIFBUILD_TIE(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    DIFBUILD_TIE(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    DIFBUILD_TIE(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    DIFBUILD_TIE(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    DIFBUILD_TIE(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    DIFBUILD_TIE(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef DIFBUILD_TIE
}

// Whether the object's own bytes are its encoding.
template <class T>
consteval bool is_flat() {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return !std::is_same_v<T, bool>;  // Not every byte is a bool.
    } else if constexpr (is_array<T>) {
        return is_flat<typename T::value_type>();
    } else if constexpr (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>) {
        return []<class... Fields>(std::tuple<Fields&...>*) {
            return (is_flat<Fields>() && ...) && (sizeof(Fields) + ...) == sizeof(T);
        }(static_cast<decltype(fields(std::declval<T&>()))*>(nullptr));
    } else {
        return false;
    }
}

template <class T>
void write(Bytes& out, const T& value) {
    if constexpr (is_flat<T>() || std::is_same_v<T, bool>) {
        append(out, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        append(out, static_cast<std::uint32_t>(value.size()));
        out += value;
    } else if constexpr (is_a<T, std::vector>) {
        append(out, static_cast<std::uint32_t>(value.size()));
        if constexpr (is_flat<typename T::value_type>()) {
            append_array(out, value);
        } else {
            for (const auto& item : value) write(out, item);
        }
    } else if constexpr (is_array<T>) {
        for (const auto& item : value) write(out, item);
    } else if constexpr (is_a<T, std::optional>) {
        append(out, value.has_value());
        if (value) write(out, *value);
    } else {
        std::apply([&](const auto&... field) { (write(out, field), ...); }, fields(value));
    }
}

template <class T>
void read(ByteReader& in, T& value) {
    if constexpr (is_flat<T>()) {
        value = in.read<T>();
    } else if constexpr (std::is_same_v<T, bool>) {
        value = in.read<std::uint8_t>() != 0;
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = in.take(in.read<std::uint32_t>());
    } else if constexpr (is_a<T, std::vector>) {
        const auto count = in.read<std::uint32_t>();
        if constexpr (is_flat<typename T::value_type>()) {
            value = in.read_array<typename T::value_type>(count);
        } else {
            in.require(count);
            value.resize(count);
            for (auto& item : value) read(in, item);
        }
    } else if constexpr (is_array<T>) {
        for (auto& item : value) read(in, item);
    } else if constexpr (is_a<T, std::optional>) {
        value.reset();
        if (in.read<std::uint8_t>() != 0) read(in, value.emplace());
    } else {
        std::apply([&](auto&... field) { (read(in, field), ...); }, fields(value));
    }
}

}  // namespace serial

// For numbers, enums, strings, and arrays, vectors, optionals, pairs and aggregates of those.
template <class T>
Bytes encode(const T& value) {
    Bytes out;
    serial::write(out, value);
    return out;
}

// Throws Error if the bytes are too few.
template <class T>
T decode(ByteView bytes) {
    ByteReader in(bytes);
    T value{};
    serial::read(in, value);
    return value;
}

}  // namespace difbuild
