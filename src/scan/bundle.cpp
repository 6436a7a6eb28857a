#include "scan/bundle.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"
#include "scan/game_search.h"

namespace difbuild::scan {
namespace {

constexpr std::uint64_t max_bundle_size = std::uint64_t{1} << 30;  // It is put together in memory.

bool has_extension(std::string_view path, std::string_view extension) {
    return equal_ignoring_case(extension_of(path), extension);
}

// Whether it unpacks, on any system, to just this path below the folder that it is unpacked in.
bool is_safe(std::string_view path) {
    const auto forbidden = [](unsigned char c) {
        return c < ' ' || std::string_view("\\:*?\"<>|").find(c) != std::string_view::npos;
    };
    const auto loses_its_end = [](std::string_view name) {
        return name.ends_with('.') || name.ends_with(' ');
    };
    return !path.starts_with('/') && std::ranges::none_of(path, forbidden) &&
           std::ranges::none_of(split(path, "/"), loses_its_end);
}

std::string common_folder(std::string_view a, std::string_view b) {
    while (!is_within(b, a)) a = folder_of(a);
    return std::string(a);
}

// One image under one name, and the interiors that are drawn with it.
struct Need {
    std::string name;
    std::string source;
    std::set<std::string> users;
};

// The image's own folder if all its users look there, and otherwise the deepest one that they share. The game
// never looks in the root, so users under different top folders need a copy each.
std::vector<std::string> folders_for(const Need& need) {
    std::map<std::string, std::string> by_top_folder;
    for (const std::string& user : need.users) {
        const std::vector<std::string> searched = folders_upward(folder_of(user));
        std::string& shared = by_top_folder.try_emplace(searched.back(), searched.front()).first->second;
        shared = common_folder(shared, searched.front());
    }
    const std::string own(folder_of(need.source));
    std::vector<std::string> folders;
    folders.reserve(by_top_folder.size());
    for (const auto& [top, shared] : by_top_folder)
        folders.push_back(!own.empty() && is_within(shared, own) ? own : shared);
    return folders;
}

class Gatherer {
public:
    Gatherer(FileView& files, const BundleRequest& request, Diagnostics& diagnostics)
        : files_(files), request_(request), diagnostics_(diagnostics) {}

    std::vector<BundledFile> gather() {
        for (const std::string& path : chosen_paths()) {
            if (has_extension(path, ".dif")) {
                add_interior(path);
            } else {
                add({"file", path, path, Bytes(files_.read(path))});
            }
        }
        std::vector<std::pair<const Need*, Bytes>> placed;
        for (const auto& [key, need] : needs_) placed.emplace_back(&need, place(need));
        for (const auto& [need, bytes] : placed) check_game_finds(*need, bytes);

        std::vector<BundledFile> result;
        result.reserve(bundle_.size());
        for (auto& [key, file] : bundle_) result.push_back(std::move(file));
        std::ranges::sort(result, {}, &BundledFile::path);
        return result;
    }

private:
    std::set<std::string> chosen_paths() {
        std::set<std::string> paths;
        for (const std::string& written : request_.include) {
            const std::string pattern = normal_path(written);
            if (leaves_root(pattern)) {
                diagnostics_.error(
                    0,
                    fmt::format("'{}' is outside the project; a bundle takes only files inside it", written));
                continue;
            }
            std::vector<std::string> matches =
                pattern.empty() ? std::vector<std::string>() : files_.match(pattern);
            if (matches.empty()) matches = files_.match(join_path(pattern, "**/*.dif"));
            std::erase_if(matches, [&](const std::string& path) { return is_within(path, request_.output); });
            if (matches.empty()) {
                diagnostics_.error(0, fmt::format("'{}' matches no file and is no folder with a .dif; "
                                                  "correct it, or take it out of `include`",
                                                  written));
            }
            paths.insert(matches.begin(), matches.end());
        }
        return paths;
    }

    void add(BundledFile file) {
        if (!is_safe(file.path)) {
            return report(
                file.source,
                fmt::format("'{}' cannot be unpacked under that name on Windows; rename it", file.path));
        }
        const auto known = bundle_.find(lower(file.path));
        if (known == bundle_.end()) {
            size_ += file.bytes.size();
            if (size_ > max_bundle_size)
                throw Error(
                    fmt::format("the bundle is over the limit of {} MiB; split it", max_bundle_size >> 20));
            std::string key = lower(file.path);
            bundle_.emplace(std::move(key), std::move(file));
        } else if (file.kind != "texture" && known->second.bytes != file.bytes) {
            // Textures that clash are reported with the interior that suffers.
            report(file.source,
                   fmt::format("the game ignores case, and would confuse this with {}; rename one",
                               known->second.source));
        }
    }

    void add_interior(const std::string& path) {
        const dif::File interior = decode_file(files_, path, dif::read);
        BundledFile file{"interior", path, path, Bytes(files_.read(path))};
        for (const dif::Interior& level : interior.levels)
            file.levels.push_back({level.min_pixels, level.surfaces.size()});
        add(std::move(file));

        const std::vector<Lookup> measured = request_.measured(path);
        for (const std::string& name : dif::image_names(interior)) {
            std::set<std::string> sources;
            for (const Lookup& lookup : measured) {
                if (lookup.path && equal_ignoring_case(bare_name(lookup.name), name))
                    sources.insert(*lookup.path);
            }
            if (sources.empty()) {
                if (const auto found = find_as_game(files_, folder_of(path), name).path)
                    sources.insert(*found);
            }
            if (sources.empty()) {
                report(path, fmt::format("texture '{}' was not found, and the game refuses an interior "
                                         "without it; put its image beside the .dif",
                                         name));
            }
            for (const std::string& source : sources) {
                needs_.try_emplace({lower(name), source}, Need{name, source})
                    .first->second.users.insert(path);
            }
        }
    }

    Bytes place(const Need& need) {
        const ByteView stored = files_.read(need.source);
        const bool in_wad = stored.starts_with("WAD");
        Bytes bytes = in_wad ? extract(need) : Bytes(stored);
        const std::string name = in_wad ? need.name + ".png" : std::string(name_of(need.source));
        // TGE takes a JPEG's transparency from a second file.
        const auto alpha = has_extension(name, ".jpg")
                               ? files_.find(std::string(folder_of(need.source)), need.name + ".alpha.jpg")
                               : std::nullopt;
        for (const std::string& folder : folders_for(need)) {
            add({"texture", join_path(folder, name), need.source, bytes});
            if (alpha)
                add({"texture", join_path(folder, name_of(*alpha)), *alpha, Bytes(files_.read(*alpha))});
        }
        return bytes;
    }

    Bytes extract(const Need& need) {
        const Pixels pixels = read_pixels(files_, {{need.name, need.source}, true});
        if (pixels.lacks_palette) {
            diagnostics_.add({Severity::warning,
                              "this wad has no palette, so its textures are packed in grey; put the game's "
                              "palette.lmp beside it",
                              need.source},
                             need.source);
        }
        return image::write_png(pixels.image);
    }

    const BundledFile* found_by_game(const std::string& user, const std::string& name) const {
        for (const std::string& folder : folders_upward(folder_of(user))) {
            for (const char* extension : game_extensions) {
                const auto found = bundle_.find(lower(join_path(folder, name + extension)));
                if (found != bundle_.end()) return &found->second;
            }
        }
        return nullptr;
    }

    void check_game_finds(const Need& need, const Bytes& bytes) {
        for (const std::string& user : need.users) {
            const BundledFile* found = found_by_game(user, need.name);
            if (found == nullptr || found->bytes == bytes) continue;  // None only if its name was refused.
            report(user, fmt::format("the game would confuse two images named '{}': this interior uses {}, "
                                     "but would be drawn with {}; rename one",
                                     need.name, need.source, found->source));
        }
    }

    void report(const std::string& file, const std::string& message) {
        diagnostics_.add({Severity::error, message, file});
    }

    FileView& files_;
    const BundleRequest& request_;
    Diagnostics& diagnostics_;
    std::map<std::pair<std::string, std::string>, Need> needs_;  // By name in lower case, and source.
    std::map<std::string, BundledFile> bundle_;                  // By path in lower case.
    std::uint64_t size_ = 0;
};

}  // namespace

std::vector<BundledFile> gather_bundle(FileView& files, const BundleRequest& request,
                                       Diagnostics& diagnostics) {
    return Gatherer(files, request, diagnostics).gather();
}

}  // namespace difbuild::scan
