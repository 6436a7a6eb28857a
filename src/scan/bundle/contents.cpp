#include "scan/bundle/contents.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "scan/bundle/paths.h"

namespace difbuild::scan {
namespace {

constexpr std::uint64_t max_bundle_size = std::uint64_t{1} << 30;  // It is put together in memory.

}  // namespace

void BundleContents::add(BundledFile file) {
    const auto report = [&](const std::string& message) {
        diagnostics_.add({Severity::error, message, file.source});
    };
    if (!unpacks_safely(file.path))
        return report(
            fmt::format("'{}' cannot be unpacked under that name on Windows; rename it", file.path));
    const BundledFile* known = find(file.path);
    if (known == nullptr) {
        size_ += file.bytes.size();
        if (size_ > max_bundle_size)
            throw Error(
                fmt::format("the bundle is over the limit of {} MiB; split it", max_bundle_size >> 20));
        std::string key = lower(file.path);
        files_.emplace(std::move(key), std::move(file));
    } else if (file.kind != "texture" && known->bytes != file.bytes) {
        // Textures that clash are reported with the interior that suffers.
        report(known->path == file.path
                   ? fmt::format("this and {} would both be {} in the bundle; rename one", known->source,
                                 file.path)
                   : fmt::format("the game ignores case, and would confuse this with {}; rename one",
                                 known->source));
    }
}

const BundledFile* BundleContents::find(std::string_view path) const {
    const auto found = files_.find(lower(path));
    return found != files_.end() ? &found->second : nullptr;
}

std::vector<std::string> BundleContents::paths() const {
    std::vector<std::string> paths;
    paths.reserve(files_.size());
    for (const auto& [key, file] : files_) paths.push_back(file.path);
    return paths;
}

std::vector<BundledFile> BundleContents::finish() {
    std::vector<BundledFile> sorted;
    sorted.reserve(files_.size());
    for (auto& [key, file] : files_) sorted.push_back(std::move(file));
    std::ranges::sort(sorted, {}, &BundledFile::path);
    return sorted;
}

}  // namespace difbuild::scan
