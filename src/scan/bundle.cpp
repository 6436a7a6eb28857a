#include "scan/bundle.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/part.h"
#include "formats/dif/queries.h"
#include "scan/bundle/materials.h"
#include "scan/bundle/paths.h"
#include "scan/image_faults.h"
#include "scan/mission/mission_paths.h"

namespace difbuild::scan {
namespace {

using dif::Target;

bool has_extension(std::string_view path, std::string_view extension) {
    return equal_ignoring_case(extension_of(path), extension);
}

// One image under one name, and the interiors of one game that are drawn with it.
struct Need {
    Target target{};
    std::string name;  // As the game searches for it.
    std::string source;
    std::set<std::string> users;  // Their paths in the bundle.
    Bytes bytes;
    std::set<std::string> stocked_users;  // Those for which players have it already.
};

class Gatherer {
public:
    Gatherer(FileView& files, const BundleRequest& request, Diagnostics& diagnostics)
        : files_(files),
          request_(request),
          diagnostics_(diagnostics),
          contents_(diagnostics),
          materials_(contents_, diagnostics) {}

    std::vector<BundledFile> gather() {
        for (const std::string& path : chosen_paths()) {
            if (request_.stock.holds(path)) continue;
            if (has_extension(path, ".dif")) {
                add_interior(path);
            } else {
                contents_.add({"file", is_archive(request_.output) ? path_in_archive(path) : path, path,
                               Bytes(files_.read(path))});
            }
        }
        std::erase_if(needs_, [&](const auto& entry) { return has_material(entry.second); });
        for (auto& [key, need] : needs_) place(need);
        for (const auto& [key, need] : needs_) check_game_finds(need);
        materials_.finish(name_of_bundle());
        return contents_.finish();
    }

private:
    GameSearch& game(Target target) {
        return games_.try_emplace(target, files_, target, request_.stock).first->second;
    }

    std::string name_of_bundle() const {
        const std::string_view stem = stem_of(request_.output);
        return std::string(stem.empty() || !unpacks_safely(stem) ? "bundle" : stem);
    }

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

    // The first Torque games have interiors in Tribes 2's layout too, some of Marble Blast Gold's among them.
    // Unlike Tribes 2, they keep them below a folder `data`.
    bool is_for_tribes2(const std::string& path, const dif::File& interior) const {
        if (interior.resource != dif::Resource::tribes2) return false;
        return !request_.measured(path).empty() || !(is_marble_blast(request_.target) || below_data(path));
    }

    Target target_of(const std::string& path, const dif::File& interior) {
        if (is_for_tribes2(path, interior)) return Target::tribes2;
        auto known = request_.targets.find(path);
        if (const auto part = dif::part_number(interior); part && part->number > 1)
            known = request_.targets.find(path.substr(0, path.rfind('-')) + ".dif");
        if (!is_archive(request_.output))
            return known != request_.targets.end() ? known->second : request_.target;
        // Many of the game's own files have the later records, which it gets through if they are empty.
        const auto is_later = [](const dif::Interior& level) {
            return level.version != 0 || level.tgea_layout || level.lighting.border != 0;
        };
        if (std::ranges::any_of(interior.levels, is_later))
            report(path,
                   "Tribes 2 cannot load this interior, so it has no place in a .vl2; set its target to "
                   "tribes2");
        return Target::tribes2;
    }

    void add_later_parts(const std::string& path, const dif::File& interior) {
        const std::optional<dif::PartNumber> own = dif::part_number(interior);
        for (std::uint32_t number = 2; own && own->number == 1 && number <= own->count; ++number) {
            const std::string name = dif::part_path(name_of(path), number);
            if (const auto part = files_.find(std::string(folder_of(path)), name)) {
                add_interior(*part);
            } else {
                report(path,
                       fmt::format(
                           "this is the first of {} parts of a map, and {} is missing; compile the map again",
                           own->count, name));
            }
        }
    }

    void add_interior(const std::string& path) {
        if (!interiors_.insert(path).second) return;
        const dif::File interior = decode_file(files_, path, dif::read);
        add_later_parts(path, interior);
        const Target target = target_of(path, interior);
        const std::string placed = is_archive(request_.output) ? path_in_archive(path)
                                   : target == Target::tribes2 ? tribes2_interior_path(path)
                                                               : path;
        BundledFile file{"interior", placed, path, Bytes(files_.read(path))};
        for (const dif::Interior& level : interior.levels)
            file.levels.push_back({level.min_pixels, level.surfaces.size()});
        contents_.add(std::move(file));

        const std::vector<Lookup> measured = request_.measured(path);
        for (const std::string& name : wanted_textures(interior, target)) {
            if (target == Target::mbu && is_stock_material(name)) continue;
            for (const std::string& source : sources_of(name, path, target, measured)) {
                needs_.try_emplace({target, lower(name), source}, Need{target, name, source})
                    .first->second.users.insert(placed);
            }
        }
    }

    // The images that the compiler measured, or else the game's. Empty stands for one that was not found.
    std::set<std::string> sources_of(const std::string& name, const std::string& path, Target target,
                                     const std::vector<Lookup>& measured) {
        std::set<std::string> sources;
        std::size_t longest = 0;
        for (const Lookup& lookup : measured) {
            // Tribes 2's name is the map's, after the folder of a wad if there is one.
            const std::string own = target == Target::tribes2 ? lower(dif::image_path(lookup.name))
                                                              : lower(bare_name(lookup.name));
            if (!lookup.path || own.size() < longest || !lower("/" + name).ends_with("/" + own)) continue;
            if (std::exchange(longest, own.size()) < own.size()) sources.clear();
            sources.insert(*lookup.path);
        }
        if (!sources.empty()) return sources;
        std::optional<std::string> found = game(target).find(folder_of(path), name).path;
        // The placeholder lies beside the .dif for every game.
        if (!found) found = find_as_game(files_, folder_of(path), name).path;
        return {found.value_or("")};
    }

    bool has_material(const Need& need) {
        if (!is_shader_engine(need.target)) return false;
        GameSearch& search = game(need.target);
        if (materials_.carry_own(search, *need.users.begin(), need.name)) return true;
        const bool is_ours = !need.source.empty() && !request_.stock.holds(need.source);
        return !is_ours && materials_.is_mapped_in_stock(search, need.name);
    }

    std::optional<std::string> found_in_stock(const Need& need, const std::string& user) {
        for (const Place& place : texture_places(need.target, folder_of(user), need.name)) {
            if (auto path = game(need.target).find_in_stock(place)) return path;
        }
        return std::nullopt;
    }

    void place(Need& need) {
        if (need.source.empty()) return report_missing(need);
        FileView& files = game(need.target).files();
        const ByteView stored = files.read(need.source);
        const bool in_wad = stored.starts_with("WAD");
        const bool is_stock = !in_wad && request_.stock.holds(need.source);
        need.bytes = in_wad ? extract(need) : Bytes(stored);

        std::set<std::string> folders, sharing;
        for (const std::string& user : need.users) {
            std::optional<std::string> theirs = found_in_stock(need, user);
            if (is_stock && need.target == Target::mbu)
                theirs = need.source;  // A material reaches any folder.
            if (theirs && (is_stock || files.read(*theirs) == need.bytes)) {
                need.stocked_users.insert(user);
                give_material(need, request_.stock.path_in_game(*theirs).value_or(""));
            } else if (is_stock) {
                report(source_of(user),
                       fmt::format("the game does not look for texture '{}' in {} from here, and stock files "
                                   "are never packed; move the interior to where it does, or copy the image "
                                   "into the project",
                                   need.name, folder_of(need.source)));
            } else if (need.target == Target::tribes2) {
                folders.insert(join_path(join_path(mod_of(folder_of(user)).value_or(""), "textures"),
                                         folder_of(need.name)));
            } else if (theirs) {
                folders.emplace(folder_of(user));  // Only there is it sure to come before the stock image.
            } else {
                sharing.insert(user);
            }
        }
        // Torque 3D takes a .dds only from beside the .dif.
        if (has_extension(need.source, ".dds")) {
            for (const std::string& user : std::exchange(sharing, {})) folders.emplace(folder_of(user));
        }
        for (std::string& folder : shared_folders(sharing, need.source)) folders.insert(std::move(folder));
        const std::string name =
            in_wad ? std::string(bare_name(need.name)) + ".png" : std::string(name_of(need.source));
        for (const std::string& folder : folders) pack(need, join_path(folder, name));
    }

    void pack(const Need& need, const std::string& path) {
        contents_.add({"texture", path, need.source, need.bytes});
        give_material(need, path);
        if (const auto fault = image_fault(need.target, name_of(path), need.bytes))
            diagnostics_.add({Severity::warning, fault->message, need.source});
        if (const auto theirs = request_.stock.find(files_, {}, path)) {
            diagnostics_.add(
                {Severity::warning,
                 fmt::format("unpacking this would replace the game's own {}; rename it", *theirs),
                 need.source});
        }
        // TGE takes a JPEG's transparency from a second file.
        if (!has_extension(path, ".jpg")) return;
        const std::string alpha_name = std::string(stem_of(path)) + ".alpha.jpg";
        if (const auto alpha = files_.find(std::string(folder_of(need.source)), alpha_name))
            contents_.add(
                {"texture", join_path(folder_of(path), name_of(*alpha)), *alpha, Bytes(files_.read(*alpha))});
    }

    // A material holds for the whole game, wherever its interiors are.
    void give_material(const Need& need, const std::string& image) {
        if (need.target != Target::mbu) return;
        const Need* first = with_material_.try_emplace(lower(need.name), &need).first->second;
        if (first->bytes != need.bytes) report_confusion(need, *need.users.begin(), first->source);
        const bool is_theirs =
            contents_.find(image) == nullptr && materials_.is_mapped_in_stock(game(need.target), need.name);
        if (!is_theirs) materials_.add_plain(*need.users.begin(), need.name, image);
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

    // Runs the game's search on the bundle, unpacked over the stock games.
    void check_game_finds(const Need& need) {
        if (need.source.empty()) return;
        GameSearch& search = game(need.target);
        for (const std::string& user : need.users) {
            for (const Place& place : texture_places(need.target, folder_of(user), need.name)) {
                if (const BundledFile* found = contents_.find(join_path(place.folder, place.name))) {
                    if (found->bytes != need.bytes) report_confusion(need, user, found->source);
                    break;
                }
                if (const auto theirs = search.find_in_stock(place)) {
                    if (!need.stocked_users.contains(user) && search.files().read(*theirs) != need.bytes)
                        report_confusion(need, user, *theirs);
                    break;
                }
            }
        }
    }

    std::string source_of(const std::string& user) const {
        const BundledFile* file = contents_.find(user);
        return file != nullptr ? file->source : user;  // None only if its name was refused.
    }

    void report_missing(const Need& need) {
        const bool refuses = need.target == Target::tge || need.target == Target::mbg;
        for (const std::string& user : need.users) {
            report(source_of(user),
                   fmt::format(
                       "texture '{}' was not found, and the game {} without it; put its image {}, or name "
                       "the game that has it under stock",
                       need.name, refuses ? "refuses an interior" : "draws the interior wrongly",
                       need.target == Target::tribes2 ? "in the mod's textures folder" : "beside the .dif"));
        }
    }

    void report_confusion(const Need& need, const std::string& user, const std::string& other) {
        report(source_of(user),
               fmt::format("the game would confuse two images named '{}': this interior uses {}, "
                           "but would be drawn with {}; rename one",
                           need.name, need.source, other));
    }

    void report(const std::string& file, const std::string& message) {
        diagnostics_.add({Severity::error, message, file});
    }

    FileView& files_;
    const BundleRequest& request_;
    Diagnostics& diagnostics_;
    BundleContents contents_;
    BundleMaterials materials_;
    std::set<std::string> interiors_;
    std::map<Target, GameSearch> games_;
    std::map<std::tuple<Target, std::string, std::string>, Need>
        needs_;                                         // With the name in lower case, and source.
    std::map<std::string, const Need*> with_material_;  // By name in lower case.
};

}  // namespace

std::vector<BundledFile> gather_bundle(FileView& files, const BundleRequest& request,
                                       Diagnostics& diagnostics) {
    return Gatherer(files, request, diagnostics).gather();
}

}  // namespace difbuild::scan
