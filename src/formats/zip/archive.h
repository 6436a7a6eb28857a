#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/data/bytes.h"

struct zip;

namespace difbuild::zip {

// A larger entry is refused before it is unpacked.
constexpr std::uint64_t max_entry_size = std::uint64_t{256} << 20;

// Reads a zip. Its bytes must outlive it.
class Archive {
public:
    // Throws Error.
    explicit Archive(ByteView bytes);

    // An entry's name in its real spelling. Case is ignored.
    std::optional<std::string> find(const std::string& name) const;
    // Throws Error.
    Bytes read(const std::string& name) const;

private:
    std::unique_ptr<::zip, void (*)(::zip*)> archive_;
};

}  // namespace difbuild::zip
