#include "scan/mission/follower.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/part.h"
#include "formats/scenery/scenery.h"

namespace difbuild::scan {
namespace {

using dif::Target;
using mission::FileKind;

bool has_tribes2_header(const mission::Mission& mission) {
    return std::ranges::any_of(mission.header, [](const mission::Field& field) {
        return equal_ignoring_case(field.key, "MissionTypes");
    });
}

// TGE 1.5 replaced this key with two others, but missions still carry it.
bool is_dead(const mission::Reference& reference, Target game) {
    return game != Target::tribes2 && equal_ignoring_case(reference.field->key, "envMapTexture");
}

std::vector<scenery::ImageName> without_repeats(std::vector<scenery::ImageName> images) {
    std::set<std::string> seen;
    std::erase_if(images,
                  [&](const scenery::ImageName& image) { return !seen.insert(lower(image.name)).second; });
    return images;
}

std::vector<scenery::ImageName> up_to_blank_line(std::vector<scenery::ImageName> images) {
    std::size_t count = 0;
    while (count < images.size() && images[count].line == static_cast<int>(count) + 1) ++count;
    images.resize(count);
    return images;
}

// Whether it lies in one of Tribes 2's archives, which is how players get their files.
bool is_archived(std::string_view path) {
    return std::ranges::any_of(split(folder_of(path), "/"), is_archive);
}

void visit_below(const NeededFile& file, const NeededFile* named_by,
                 const std::function<void(const NeededFile&, const NeededFile*)>& visit) {
    visit(file, named_by);
    for (const NeededFile& part : file.parts) visit_below(part, &file, visit);
}

}  // namespace

GameSearch& MissionFollower::search_of(Target game) {
    return searches_.try_emplace(game, files_, game, settings_.stock).first->second;
}

FollowedMission MissionFollower::follow(const std::string& path, Target game) {
    const std::string_view text = files_.read(path);
    auto mission =
        std::make_unique<const mission::Mission>(in_file(path, [&] { return mission::read(text, "~"); }));
    if (!is_marble_blast(game) && has_tribes2_header(*mission)) game = Target::tribes2;
    std::vector<mission::Reference> references = mission::references(*mission);
    if (settings_.for_marbleland)
        std::ranges::copy(mission::datablock_references(*mission), std::back_inserter(references));

    FollowedMission followed{path, game, text, std::move(mission)};
    MissionPaths paths(search_of(game), path);
    for (const mission::Reference& reference : references) {
        if (is_dead(reference, game)) continue;
        const mission::Field& field = *reference.field;
        followed.links.push_back(
            {reference, field.computed ? nullptr : &find(paths, reference.kind, field.value)});
    }
    return followed;
}

std::vector<std::string> MissionFollower::companions(const FollowedMission& followed) {
    const std::string stem(stem_of(followed.path));
    std::vector<std::string> found;
    if (followed.game == Target::tribes2) {
        MissionPaths paths(search_of(followed.game), followed.path);
        for (const char* ending : {".nav", ".spn"}) {
            const NeededFile& graph = find(paths, FileKind::graph, stem + ending);
            if (graph.lookup.path && !graph.stock) found.push_back(*graph.lookup.path);
        }
    } else if (is_marble_blast(followed.game)) {
        for (const char* ending : {".jpg", ".jpeg", ".png", ".bmp", ".dds", ".prev.png", ".prev.jpg"}) {
            if (auto path = files_.find(std::string(folder_of(followed.path)), stem + ending))
                found.push_back(std::move(*path));
        }
    }
    return found;
}

const NeededFile& MissionFollower::find(MissionPaths& paths, FileKind kind, const std::string& name) {
    const Target game = paths.game().target();
    const std::tuple key{game, paths.folder(), kind, name};
    if (const auto known = named_.find(key); known != named_.end()) return known->second;

    Lookup lookup = paths.find(kind, name);
    NeededFile file = !lookup.path && comes_with_game(game, name) ? NeededFile{kind, std::move(lookup), true}
                                                                  : needed(kind, std::move(lookup));
    if (file.lookup.path && !file.stock) {
        const std::string path = *file.lookup.path;
        const std::tuple read_key{game, paths.mod(), kind, path};
        if (!read_.contains(read_key)) {
            NeededFile read{kind};
            read_parts(paths, read, path);
            read_.emplace(read_key, std::move(read));
        }
        Lookup own = std::move(file.lookup);
        file = read_.at(read_key);
        file.lookup = std::move(own);
    }
    return named_.emplace(key, std::move(file)).first->second;
}

NeededFile MissionFollower::needed(FileKind kind, Lookup lookup) {
    NeededFile file{kind, std::move(lookup)};
    if (const std::optional<std::string>& path = file.lookup.path) {
        file.stock = settings_.stock.holds(*path) || is_archived(*path);
    } else if (file.lookup.tried.empty()) {
        file.problem = "lies outside the game's folder; move it into the project, and correct the path";
    } else {
        const std::string& place = file.lookup.tried.front();
        const auto nearest = kind == FileKind::texture ? nearest_.find_image(place) : nearest_.find(place);
        file.problem = fmt::format("was not found at {}; {}", place,
                                   nearest ? "did you mean " + *nearest + "?"
                                           : "add the file, or name the game that has it under stock");
    }
    return file;
}

void MissionFollower::read_parts(MissionPaths& paths, NeededFile& file, const std::string& path) {
    const auto add_images = [&](std::vector<scenery::ImageName> images) {
        for (const scenery::ImageName& image : without_repeats(std::move(images))) {
            file.parts.push_back(
                image.animated ? find_animation(paths, path, image.name)
                : file.kind == FileKind::shape
                    ? find_material(paths, file.kind, path, image.name)
                    : needed(FileKind::texture, paths.find_image(file.kind, path, image.name)));
        }
    };
    try {
        if (file.kind == FileKind::interior) {
            read_interior(paths, file, path);
        } else if (file.kind == FileKind::shape) {
            add_images(scenery::read_shape(files_.read(path)));
        } else if (file.kind == FileKind::terrain) {
            add_images(scenery::read_terrain(files_.read(path)));
        } else if (file.kind == FileKind::sky) {
            const std::vector<scenery::ImageName> images = scenery::read_sky(files_.read(path));
            add_images(settings_.for_marbleland ? images : up_to_blank_line(images));
        } else if (file.kind == FileKind::texture && lower(path).ends_with(".ifl")) {
            add_images(scenery::read_animation(files_.read(path)));
        }
    } catch (const Error& error) {
        file.problem = "cannot be read: " + error.diagnostic().message;
    }
}

void MissionFollower::read_interior(MissionPaths& paths, NeededFile& file, const std::string& path) {
    const std::optional<KnownInterior> known = settings_.known_interior(path);
    if (known) {
        for (const Lookup& texture : known->textures)
            file.parts.push_back(
                {FileKind::texture, texture, settings_.stock.holds(texture.path.value_or(""))});
        if (!known->readable) return;
    }
    const dif::File interior = dif::read(files_.read(path));
    file.moving_parts = interior.sub_objects.size();
    const dif::PartNumber part = dif::part_number(interior).value_or(dif::PartNumber{});
    // The count comes from a file, so the first gap ends the list.
    for (std::uint32_t number = 2; part.number == 1 && number <= part.count; ++number) {
        auto other = files_.find(std::string(folder_of(path)), dif::part_path(name_of(path), number));
        if (!other) break;
        file.split_with.push_back(std::move(*other));
    }
    if (known) return;
    for (const std::string& name : wanted_textures(interior, paths.game().target()))
        file.parts.push_back(find_material(paths, file.kind, path, name));
}

NeededFile MissionFollower::find_animation(MissionPaths& paths, const std::string& shape,
                                           const std::string& name) {
    NeededFile file = needed(FileKind::texture, paths.find_image(FileKind::shape, shape, name + ".ifl"));
    if (file.lookup.path && !file.stock) read_parts(paths, file, *file.lookup.path);
    return file;
}

// In the later engines a script may draw a texture with an image of another name, or with none.
NeededFile MissionFollower::find_material(MissionPaths& paths, FileKind owner_kind, const std::string& owner,
                                          const std::string& name) {
    const Target game = paths.game().target();
    Lookup lookup = paths.find_image(owner_kind, owner, name);
    if (game == Target::mbu && is_stock_material(bare_name(name)))
        return {FileKind::texture, std::move(lookup), true};
    const MaterialTable::Entry* entry = is_shader_engine(game) ? materials().find(bare_name(name)) : nullptr;
    if (entry == nullptr || (lookup.path && settings_.stock.holds(entry->file)))
        return needed(FileKind::texture, std::move(lookup));

    NeededFile script = needed(FileKind::other, {name, entry->file});
    if (script.stock) return script;
    std::vector<std::string> images = entry->material.other_images;
    if (!entry->material.base_texture.empty()) images.insert(images.begin(), entry->material.base_texture);
    for (const std::string& image : images) {
        Lookup found{image};
        for (const Place& place : material_image_places(game, entry->file, image)) {
            found.path = paths.game().find(place);
            if (found.path) break;
            found.tried.push_back(join_path(place.folder, place.name));
        }
        script.parts.push_back(needed(FileKind::texture, std::move(found)));
    }
    return script;
}

const MaterialTable& MissionFollower::materials() {
    if (materials_) return *materials_;
    MaterialTable& table = materials_.emplace();
    Diagnostics of_other_files;  // A texture that this leaves unmapped is reported as missing.
    StockView stock(files_, settings_.stock);
    for (FileView* view : std::initializer_list<FileView*>{&files_, &stock}) {
        for (const std::string& path : materials_files(*view)) table.add(*view, path, of_other_files);
    }
    return table;
}

std::string kind_name(FileKind kind) {
    switch (kind) {
        case FileKind::interior: return "interior";
        case FileKind::shape: return "shape";
        case FileKind::sky: return "sky";
        case FileKind::terrain: return "terrain";
        case FileKind::texture: return "texture";
        case FileKind::sound:
        case FileKind::music: return "sound";
        case FileKind::graph:
        case FileKind::other: break;
    }
    return "file";
}

const std::string& written_name(const mission::Field& field) {
    return field.expression.empty() ? field.value : field.expression;
}

void for_each_file(const NeededFile& file,
                   const std::function<void(const NeededFile&, const NeededFile*)>& visit) {
    visit_below(file, nullptr, visit);
}

void for_each_file(const FollowedMission& followed,
                   const std::function<void(const NeededFile&, const NeededFile*)>& visit) {
    std::set<const NeededFile*> seen;
    for (const MissionLink& link : followed.links) {
        if (link.file != nullptr && seen.insert(link.file).second) visit_below(*link.file, nullptr, visit);
    }
}

}  // namespace difbuild::scan
