// Values to bytes and back, for stage results. Aggregates are taken apart by Boost.PFR, so a new
// field cannot be forgotten, and padding is never written, so equal values give equal bytes and hashes.
// The encoding is not stable between program versions; the code version in a stage's key covers that.
#pragma once

#include <array>
#include <boost/pfr/core.hpp>
#include <optional>
#include <utility>

#include "base/data/bytes.h"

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

// Calls visit(field) for each field of a pair or an aggregate.
template <class T>
void for_each_field(T& value, const auto& visit) {
    if constexpr (is_a<std::remove_const_t<T>, std::pair>) {
        visit(value.first);
        visit(value.second);
    } else {
        boost::pfr::for_each_field(value, visit);
    }
}

// Whether the object's own bytes are its encoding.
template <class T>
consteval bool is_flat() {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return !std::is_same_v<T, bool>;  // Not every byte is a bool.
    } else if constexpr (is_array<T>) {
        return is_flat<typename T::value_type>();
    } else if constexpr (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>) {
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return (is_flat<boost::pfr::tuple_element_t<I, T>>() && ...) &&
                   (sizeof(boost::pfr::tuple_element_t<I, T>) + ...) == sizeof(T);
        }
        (std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
    } else {
        return false;
    }
}

template <class Out, class T>
void write_flat(Out& out, const T& value) {
    out.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

// `out` is Bytes or a ByteSink.
template <class Out, class T>
void write(Out& out, const T& value) {
    if constexpr (is_flat<T>() || std::is_same_v<T, bool>) {
        write_flat(out, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        write_flat(out, static_cast<std::uint32_t>(value.size()));
        out.append(value.data(), value.size());
    } else if constexpr (is_a<T, std::vector>) {
        write_flat(out, static_cast<std::uint32_t>(value.size()));
        if constexpr (!is_flat<typename T::value_type>()) {
            for (const auto& item : value) write(out, item);
        } else if (!value.empty()) {
            out.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
        }
    } else if constexpr (is_array<T>) {
        for (const auto& item : value) write(out, item);
    } else if constexpr (is_a<T, std::optional>) {
        write_flat(out, value.has_value());
        if (value) write(out, *value);
    } else {
        for_each_field(value, [&](const auto& field) { write(out, field); });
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
        for_each_field(value, [&](auto& field) { read(in, field); });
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
