// A bundle with all that its missions need, in one of the layouts.
#pragma once

#include "scan/bundle.h"

namespace difbuild::scan {

// `game` unpacks into a game's root; the others are uploads of levels.
enum class Layout : std::uint8_t { game, marbleland, openmbu };

// Of the zip.
inline constexpr std::size_t marbleland_max_size = std::size_t{100} << 20;

// Of a value of the option `layout`.
Layout layout_named(std::string_view name);

// As gather_bundle. What is wrong with the files that a mission brings is a warning in the layout `game`, and
// an error in an upload.
std::vector<BundledFile> gather_shipment(FileView& files, BundleRequest request, Layout layout,
                                         Diagnostics& diagnostics);

}  // namespace difbuild::scan
