// Whole files on the real disk.
#pragma once

#include <string>

#include "base/data/bytes.h"

namespace difbuild {

// Far above any real map, texture or archive; a larger file is refused before it is read.
constexpr std::uint64_t max_file_size = std::uint64_t{1} << 30;

// These throw an Error that names the file and the cause.
Bytes read_file(const std::string& path);
// Readers see the old file or the new one, never a part. Creates missing folders.
void write_file_atomically(const std::string& path, ByteView bytes);
void write_pieces_atomically(const std::string& path, std::span<const ByteView> pieces);

}  // namespace difbuild
