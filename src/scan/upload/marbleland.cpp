// Marbleland ignores a zip's folders: it finds each file by its name, and stores it where the mission says
// that it is. The zip has those same folders, from `data` down, so it can also be unpacked into a game's mod.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/image/header.h"
#include "scan/upload/upload.h"

namespace difbuild::scan {
namespace {

using mission::FileKind;

constexpr auto image_extensions = std::to_array<std::string_view>({".jpg", ".jpeg", ".png", ".bmp", ".dds"});
constexpr std::uint32_t least_thumbnail_side = 128;

bool has_image_extension(std::string_view path) {
    return std::ranges::count(image_extensions, lower(extension_of(path))) > 0;
}

// The site knows only the classes that Marble Blast's levels use.
bool is_followed_by_site(const mission::Reference& reference) {
    if (reference.kind == FileKind::sound) return reference.object->is("AudioEmitter");
    if (reference.object != nullptr && reference.object->is("fxShapeReplicator")) return false;
    return reference.kind != FileKind::texture && reference.kind != FileKind::terrain &&
           reference.kind != FileKind::graph;
}

// From `data` on. A file that lies in no such folder goes with the interiors.
std::string path_on_site(const std::string& path) {
    return "data/" + below_data(path).value_or(join_path("interiors", name_of(path)));
}

class Marbleland {
public:
    explicit Marbleland(Upload& upload) : upload_(upload) {}

    void lay_out() {
        for (const FollowedMission& followed : upload_.missions) {
            named_.insert(followed.path);
            check_text(followed);
            check_thumbnail(followed);
            follow_links(followed);
        }
        leave_out_unnamed();
        for (BundledFile& file : upload_.files) {
            const bool is_level = is_mission(file.source) || thumbnails_.contains(file.source);
            file.path = is_level && !lower(path_on_site(file.path)).starts_with("data/missions/")
                            ? join_path("data/missions/custom", name_of(file.path))
                            : path_on_site(file.path);
        }
        merge_by_name(upload_, "Marbleland tells files apart by their names alone");
        check_images();
    }

private:
    void error(const std::string& file, int line, const std::string& message) {
        upload_.report(Severity::error, file, line, message);
    }

    void check_text(const FollowedMission& followed) {
        const std::string& path = followed.path;
        if (!equal_ignoring_case(extension_of(path), ".mis"))
            return error(path, 0, "Marbleland takes only .mis files; save the level as one");
        const std::size_t begin = followed.text.find(mission::begin_marker);
        const std::size_t end = followed.text.rfind(mission::end_marker);
        const std::vector<mission::Object>& objects = followed.mission->objects;
        if (begin == std::string_view::npos || end == std::string_view::npos) {
            error(path, objects.empty() ? 0 : objects.front().line,
                  fmt::format("Marbleland refuses a mission without its markers; put the line {} above the "
                              "MissionGroup, and {} below it",
                              mission::begin_marker, mission::end_marker));
        } else if (end < begin || !holds_one_group(followed.text.substr(begin, end - begin))) {
            error(path, 0,
                  "Marbleland cannot read a mission unless one SimGroup(MissionGroup) holds all the objects "
                  "between its markers; move them into one");
        }
        const mission::Object* info = check_mission_info(upload_, followed, Severity::warning);
        for (const char* key : {"name", "artist"}) {
            const mission::Field* field = info != nullptr ? info->find(key) : nullptr;
            if (info == nullptr || (field != nullptr && (field->computed || !field->value.empty()))) continue;
            error(
                path, field != nullptr ? field->line : info->line,
                fmt::format("Marbleland refuses a level with no {0}; set '{0}' in the MissionInfo or, if the "
                            "mission is made from a map, in its worldspawn",
                            key));
        }
    }

    static bool holds_one_group(std::string_view block) {
        try {
            const mission::Mission inner = mission::read(block);
            return inner.objects.size() == 1 && inner.objects[0].class_name == "SimGroup";
        } catch (const Error&) {
            return false;  // A marker stands inside an object.
        }
    }

    void check_thumbnail(const FollowedMission& followed) {
        const std::string stem(stem_of(followed.path));
        bool found = false;
        for (const std::string& path : upload_.follower.companions(followed)) {
            named_.insert(path);
            thumbnails_.insert(path);
            if (!equal_ignoring_case(stem_of(path), stem)) continue;
            found = true;
            const auto [width, height] = image::read_header(upload_.project.read(path)).size;
            if (width == 0 || std::max(width, height) >= least_thumbnail_side) continue;
            upload_.report(
                Severity::warning, path, 0,
                fmt::format("Marbleland warns of a thumbnail as small as {}x{}; make it at least {} "
                            "pixels wide",
                            width, height, least_thumbnail_side));
        }
        if (!found) {
            error(
                followed.path, 0,
                fmt::format("Marbleland refuses a level with no thumbnail; put {0}.jpg or {0}.png beside the "
                            "mission",
                            stem));
        }
    }

    void follow_links(const FollowedMission& followed) {
        std::vector<NewValue> values;
        for (const auto& [reference, file] : followed.links) {
            if (!is_followed_by_site(reference)) continue;
            const mission::Field& field = *reference.field;
            if (file == nullptr) {
                error(followed.path, field.line,
                      fmt::format("Marbleland cannot work out {}; write the file's path", field.expression));
                continue;
            }
            note_named(*file);
            const bool is_include = reference.object == nullptr;
            const bool is_packed = upload_.packed(file->lookup.path) != nullptr;
            const std::string path = path_on_site(file->lookup.path.value_or(field.value));
            if (field.value.starts_with('.') ||
                (is_include && field.value.find("/data/") == std::string::npos)) {
                error(followed.path, field.line,
                      fmt::format(
                          "Marbleland moves the mission, and finds files only by paths through data/, so "
                          "'{}' would lead nowhere; put the file at {} in the mod, and write ~/{}",
                          field.value, path, path));
            } else if (is_packed && !is_include && reference.kind != FileKind::music &&
                       !leads_to(field.value, path)) {
                // Gold expands no ~ in a platform's path.
                values.push_back({&field, reference.object->is("PathedInterior")
                                              ? fmt::format("$usermods @ \"/{}\"", path)
                                              : fmt::format("\"~/{}\"", path)});
            }
        }
        rewrite_mission(upload_, followed, std::move(values));
    }

    // The site's search for "data/" minds case, and finds it within a longer name too.
    static bool leads_to(std::string_view written, std::string_view path) {
        const std::size_t data = written.find("data/");
        return data != std::string_view::npos && equal_ignoring_case(written.substr(data), path);
    }

    void note_named(const NeededFile& named) {
        for_each_file(named, [&](const NeededFile& file, const NeededFile*) {
            if (file.kind == FileKind::texture) note_image(file.lookup.name, file.lookup.path.value_or(""));
            if (!file.lookup.path || !named_.insert(*file.lookup.path).second) return;
            const BundledFile* packed = upload_.packed(file.lookup.path);
            if (packed == nullptr || file.kind != FileKind::interior) return;
            for (const std::string& name : wanted_textures(dif::read(packed->bytes), dif::Target::mbg))
                note_image(name, {});
        });
    }

    void note_image(std::string_view name, const std::string& source) {
        images_.try_emplace(lower(bare_name(name)), source);
    }

    // The name by which the site would take this file for an image; null if there is none.
    const std::string* image_name_of(const BundledFile& file) const {
        if (const auto whole = images_.find(lower(name_of(file.path))); whole != images_.end())
            return &whole->first;
        const auto found = images_.find(lower(stem_of(file.path)));
        if (found == images_.end()) return nullptr;
        const bool is_image =
            file.kind == "texture" || has_image_extension(file.path) || found->second == file.source;
        return is_image ? &found->first : nullptr;
    }

    void leave_out_unnamed() {
        std::erase_if(upload_.files, [&](const BundledFile& file) {
            if (named_.contains(file.source) || (file.kind == "texture" && image_name_of(file) != nullptr))
                return false;
            upload_.report(
                Severity::warning, file.source, 0,
                fmt::format("left out, because Marbleland drops a file that it finds no use for; to "
                            "keep it, add the line // @include \"~/{}\" to the mission",
                            path_on_site(file.path)));
            return true;
        });
    }

    void check_images() {
        std::map<std::string, const BundledFile*> first_by_name;
        for (const BundledFile& file : upload_.files) {
            const std::string* name = image_name_of(file);
            if (has_image_extension(file.path)) {
                check_content(file);
            } else if (name != nullptr && !lower(file.path).ends_with(".ifl")) {
                error(file.source, 0, "Marbleland takes no image of this kind; save it as .png or .jpg");
            }
            if (name == nullptr) continue;
            if (thumbnails_.contains(file.source) && file.kind != "texture" &&
                images_.at(*name) != file.source) {
                error(
                    file.source, 0,
                    fmt::format("Marbleland would take this thumbnail for the texture '{}'; rename the level "
                                "or the texture",
                                *name));
            } else if (const auto [first, added] = first_by_name.try_emplace(*name, &file); !added) {
                error(
                    file.source, 0,
                    fmt::format("Marbleland cannot tell whether '{}' means this or {}; rename or remove one",
                                *name, first->second->source));
            }
        }
    }

    void check_content(const BundledFile& file) {
        const image::Header header = image::read_header(file.bytes);
        const image::Format promised = image::format_of_extension(extension_of(file.path));
        if (header.format == promised && header.size.width > 0) return;
        error(file.source, 0,
              fmt::format(
                  "Marbleland refuses this image, because it is not the {0} that its name says; save it "
                  "again as a {0}",
                  format_name(promised)));
    }

    Upload& upload_;
    std::set<std::string> named_;  // The sources that the site keeps, but for interiors' textures.
    std::set<std::string> thumbnails_;
    // The names that it looks for images by, in lower case, each with its source if that is known.
    std::map<std::string, std::string> images_;
};

}  // namespace

void lay_out_for_marbleland(Upload& upload) {
    Marbleland(upload).lay_out();
}

}  // namespace difbuild::scan
