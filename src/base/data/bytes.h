// Little-endian binary data. The reader checks every size against what remains before it allocates.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace difbuild {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::string;
using ByteView = std::string_view;

class ByteReader {
public:
    explicit ByteReader(ByteView data) : data_(data) {}

    std::size_t position() const { return at_; }
    std::size_t remaining() const { return data_.size() - at_; }
    ByteView rest() const { return data_.substr(at_); }

    // These throw Error if the data is too short.
    void seek(std::size_t position);
    void require(std::size_t count, std::size_t item_size = 1) const {
        if (count > remaining() / item_size) fail_short(count, item_size);
    }
    ByteView take(std::size_t size) {
        require(size);
        at_ += size;
        return {data_.data() + at_ - size, size};
    }
    template <class T>
    T read() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), take(sizeof(T)).data(), sizeof(T));
        return value;
    }
    template <class T>
    std::vector<T> read_array(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        require(count, sizeof(T));
        std::vector<T> values(count);
        const ByteView bytes = take(count * sizeof(T));
        if (count > 0) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
        return values;
    }

private:
    [[noreturn]] void fail_short(std::size_t count, std::size_t item_size) const;

    ByteView data_;
    std::size_t at_ = 0;
};

template <class T>
void append(Bytes& out, const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
    out.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

template <class T>
void append_array(Bytes& out, const std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (!values.empty()) out.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

}  // namespace difbuild
