// OpenMBU mounts missions/custom/NAME.zip as a folder, which must hold the whole level and no other folder.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "scan/upload/upload.h"

namespace difbuild::scan {
namespace {

using mission::FileKind;

// {8-4-4-4-12}, in hexadecimal digits.
bool is_guid(std::string_view text) {
    constexpr std::string_view form = "{00000000-0000-0000-0000-000000000000}";
    return std::ranges::equal(lower(text), form, [](char c, char wanted) {
        return wanted == '0' ? (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') : c == wanted;
    });
}

void check_details(Upload& upload, const FollowedMission& followed) {
    const auto error = [&](int line, const std::string& message) {
        upload.report(Severity::error, followed.path, line, message);
    };
    if (!equal_ignoring_case(extension_of(followed.path), ".mis"))
        return error(0, "OpenMBU lists only .mis files; save the level as one");
    if (const mission::Object* info = check_mission_info(upload, followed, Severity::error)) {
        if (parse_number(trim(info->value("include"))).value_or(0) == 0)
            error(info->line, "OpenMBU will not list this level; add include = \"1\"; to its MissionInfo");
        if (!is_guid(info->value("guid"))) {
            error(info->line,
                  "OpenMBU knows a level by a guid of its own; give the MissionInfo one in the form "
                  "guid = \"{01234567-89ab-cdef-0123-456789abcdef}\";");
        }
    }
    const mission::Object* group = mission::find_object(*followed.mission, "MissionGroup");
    const auto holds_starts = [](const mission::Object& child) {
        return equal_ignoring_case(child.name, "SpawnPoints") && !child.children.empty();
    };
    if (group == nullptr || std::ranges::none_of(group->children, holds_starts)) {
        error(group != nullptr ? group->line : 0,
              "OpenMBU finds no place to start; put the start pad in a SimGroup(SpawnPoints) in the "
              "MissionGroup");
    }
}

// Every file of the level's own comes to lie beside the mission.
void point_beside(Upload& upload, const FollowedMission& followed) {
    std::vector<NewValue> values;
    for (const auto& [reference, file] : followed.links) {
        if (file == nullptr || reference.object == nullptr || reference.kind == FileKind::music) continue;
        const BundledFile* packed = upload.packed(file->lookup.path);
        if (packed == nullptr) continue;
        const std::string path = "./" + std::string(name_of(packed->path));
        if (!equal_ignoring_case(reference.field->value, path))
            values.push_back({reference.field, '"' + path + '"'});
    }
    rewrite_mission(upload, followed, std::move(values));
}

class FlatMaterials {
public:
    explicit FlatMaterials(Upload& upload) : upload_(upload) {
        for (const BundledFile& file : upload.files)
            packed_images_.insert(lower(join_path(folder_of(file.path), stem_of(file.path))));
    }

    // Takes the files that gather_bundle wrote out of the upload, and keeps what they say.
    void collect() {
        std::erase_if(upload_.files, [&](const BundledFile& file) {
            if (!materials::is_materials_file(file.path)) return false;
            const bool is_users = upload_.project.find("", file.source).has_value();
            for (materials::Material& material : read(file)) {
                if (!mapped_.insert(lower(material.map_to)).second) continue;
                if (is_users) {
                    check_images(file, material);
                    continue;
                }
                if (is_packed(file, material.base_texture))
                    material.base_texture = "./" + std::string(name_of(material.base_texture));
                plain_.push_back(std::move(material));
            }
            return !is_users;
        });
    }

    void add_those_of_shapes(const FollowedMission& followed) {
        for (const MissionLink& link : followed.links) {
            if (link.file == nullptr || link.file->kind != FileKind::shape) continue;
            for (const NeededFile& part : link.file->parts) {
                const BundledFile* image = upload_.packed(part.lookup.path);
                const std::string name(bare_name(part.lookup.name));
                if (image != nullptr && part.parts.empty() && mapped_.insert(lower(name)).second)
                    plain_.push_back({name, "./" + std::string(stem_of(image->path))});
            }
        }
    }

    // The game loads one such file for a mission, so they join the user's own if there is one.
    void write(const FollowedMission& followed) {
        if (plain_.empty()) return;
        const std::string_view stem = stem_of(followed.path);
        const std::string path = join_path(folder_of(followed.path), std::string(stem) + ".mat.json");
        Bytes text = materials::write(path, stem, plain_);
        BundledFile* own = upload_.packed(upload_.project.find("", path));
        if (own == nullptr) return upload_.files.push_back({"materials", path, path, std::move(text)});
        const Json written = json_excess(own->bytes) == JsonExcess::none
                                 ? Json::parse(own->bytes, nullptr, false, true)
                                 : Json();
        if (!written.is_object()) return;  // It was reported when it was read.
        Json joined = Json::parse(text);
        joined.merge_patch(written);
        own->bytes = json_text(joined, 4) + "\n";
    }

private:
    std::vector<materials::Material> read(const BundledFile& file) {
        try {
            return materials::read(file.path, file.bytes);
        } catch (const Error& error) {
            upload_.report(Severity::error, file.source, error.diagnostic().line, error.diagnostic().message);
            return {};
        }
    }

    bool is_packed(const BundledFile& file, const std::string& image) const {
        const std::vector<Place> places = material_image_places(dif::Target::mbu, file.path, image);
        if (places.empty()) return false;
        const std::string path = lower(places.front().name);
        return packed_images_.contains(path) ||
               packed_images_.contains(join_path(folder_of(path), stem_of(path)));
    }

    void check_images(const BundledFile& file, const materials::Material& material) {
        std::vector<std::string> images = material.other_images;
        images.push_back(material.base_texture);
        for (const std::string& image : images) {
            if (normal_path(image) == bare_name(image) || !is_packed(file, image)) continue;
            upload_.report(
                Severity::error, file.source, 0,
                fmt::format("OpenMBU's zip has no folders, so '{}' would lead nowhere; put the image "
                            "beside this file, and write ./{}",
                            image, bare_name(image)));
        }
    }

    Upload& upload_;
    std::set<std::string> packed_images_;  // Paths in lower case, without their extensions.
    std::set<std::string> mapped_;         // Textures, in lower case.
    std::vector<materials::Material> plain_;
};

}  // namespace

void lay_out_for_openmbu(Upload& upload) {
    FlatMaterials materials(upload);
    materials.collect();
    for (const FollowedMission& followed : upload.missions) materials.add_those_of_shapes(followed);
    for (const FollowedMission& followed : upload.missions) {
        check_details(upload, followed);
        point_beside(upload, followed);
        materials.write(followed);
    }
    for (BundledFile& file : upload.files) file.path = std::string(name_of(file.path));
    merge_by_name(upload, "OpenMBU takes a zip without folders");
}

}  // namespace difbuild::scan
