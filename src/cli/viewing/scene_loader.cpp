#include "cli/viewing/scene_loader.h"

#include <fmt/core.h>

#include "base/text/lines.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/viewing/drawn_textures.h"
#include "platform/disk_view.h"
#include "viewer/protocol.h"

namespace difbuild {
namespace {

using Entry = BuildReport::Entry;

// Marble Blast does not double its light as later engines do.
constexpr double marble_blast_exposure = 1;

// Takes each file's stamp before it is read.
class StampingView : public DiskView {
public:
    StampingView(const Disk& disk, std::map<std::string, Stamp>& stamps)
        : DiskView(disk), disk_(disk), stamps_(stamps) {}

    void note(const std::string& path) { stamps_.try_emplace(path, disk_.stamp(path)); }
    ByteView read(const std::string& path) override {
        note(path);
        return DiskView::read(path);
    }

private:
    const Disk& disk_;
    std::map<std::string, Stamp>& stamps_;
};

// What was kept under this key last time, or else what `make` gives. It is kept for next time too.
template <class Value>
const Value& reuse(const std::map<Hash, Value>& before, std::map<Hash, Value>& now, const Hash& key,
                   const auto& make) {
    if (const auto known = now.find(key); known != now.end()) return known->second;
    const auto old = before.find(key);
    return now.emplace(key, old != before.end() ? old->second : make()).first->second;
}

class Loader {
public:
    Loader(const SceneRequest& request, const LoadedScene& before)
        : request_(request),
          before_(before),
          followed_(request.disk),
          unfollowed_(request.disk, loaded_.unfollowed),
          own_textures_(followed_, request.root),
          other_textures_(unfollowed_, request.root) {
        for (const Entry& entry : request.report.targets) {
            if (entry.rule != interior_rule) continue;
            makers_.emplace(entry.name, &entry);
            for (const std::string& member : entry.outcome.members) makers_.emplace(member, &entry);
        }
    }

    LoadedScene load() {
        or_report(request_.subject,
                  [this] { request_.game != nullptr ? add_mission() : add_interior_and_parts(); });
        loaded_.json = loaded_.blobs.add(viewer::to_json(loaded_.scene));
        return std::move(loaded_);
    }

private:
    void or_report(const std::string& path, const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            Diagnostic& problem = loaded_.problems.emplace_back(error.diagnostic());
            problem.severity = Severity::warning;
            if (problem.file.empty()) problem.file = path;
        }
    }

    void add_interior_and_parts() {
        interior_at(request_.subject);
        if (const auto maker = makers_.find(request_.subject); maker != makers_.end()) {
            for (const std::string& member : maker->second->outcome.members) {
                if (lower(member).ends_with(".dif")) interior_at(member);
            }
        }
        viewer::arrange_alone(loaded_.scene);
    }

    void add_mission() {
        const auto leave_unread = [](const std::string&) { return scan::KnownInterior{.readable = false}; };
        scan::MissionFollower follower(unfollowed_, {request_.game->stock, leave_unread});
        const scan::FollowedMission followed = follower.follow(request_.subject, request_.game->target);
        game_ = followed.game;
        std::map<const mission::Object*, std::size_t> interiors;
        for (const auto& [reference, file] : followed.links) {
            if (reference.kind != mission::FileKind::interior || file == nullptr) continue;
            if (file->lookup.path) {
                interiors.emplace(reference.object, interior_at(*file->lookup.path));
                continue;
            }
            for (const std::string& path : file->lookup.tried) unfollowed_.note(path);
            loaded_.problems.push_back(
                {Severity::warning,
                 fmt::format("the interior {} is not shown: it {}", file->lookup.name,
                             file->problem.empty() ? "is not in the project" : file->problem),
                 request_.subject, reference.object->line});
        }
        viewer::arrange_as_mission(loaded_.scene, *followed.mission, request_.subject, interiors);
        if (scan::is_marble_blast(game_)) loaded_.scene.exposure = marble_blast_exposure;
    }

    // Its place among the scene's interiors.
    std::size_t interior_at(const std::string& path) {
        std::vector<viewer::Interior>& interiors = loaded_.scene.interiors;
        const auto [known, is_new] = numbers_.try_emplace(path, interiors.size());
        if (!is_new) return known->second;
        const auto maker = makers_.find(path);
        const Entry* entry = maker == makers_.end() ? nullptr : maker->second;
        viewer::Interior interior{path, game_};
        if (entry != nullptr) {
            interior.target = dif::target_named(entry->settings->options.text("target"));
            interior.is_later_part = path != entry->name;
            or_report(path, [&] { add_sources(*entry, interior); });
        }
        // One that has failed from the start has no file, and its errors say why.
        if (entry == nullptr || request_.disk.stamp(path).exists())
            or_report(path, [&] { add_model(entry, interior); });
        interiors.push_back(std::move(interior));
        return known->second;
    }

    void add_sources(const Entry& entry, viewer::Interior& interior) {
        Bytes made_from;
        for (const Source& source : entry.sources) append(made_from, source.settings->hash);
        for (const Dependency& used : entry.outcome.dependencies) {
            if (!used.path || used.kind == "texture" || used.kind == "wad") continue;
            made_from += *used.path;
            if (request_.disk.stamp(*used.path).exists())
                append(made_from, hash_of(followed_.read(*used.path)));
        }
        interior.sources = reuse(before_.sources, loaded_.sources, hash_of(made_from),
                                 [&] { return index_sources(entry, followed_); });

        const auto points = entry.side_outputs.find("points");
        if (interior.is_later_part || points == entry.side_outputs.end()) return;
        for_each_line(followed_.read(points->second), [&](int, std::string_view line) {
            if (const auto point = viewer::parse_vector(line))
                interior.leak.push_back(*point / interior.sources.front()->geometry_scale);
        });
    }

    void add_model(const Entry* entry, viewer::Interior& interior) {
        DrawnTextures& search = entry != nullptr ? own_textures_ : other_textures_;
        const ByteView bytes = search.files().read(interior.path);
        const Hash key = hash_of(encode(std::pair(hash_of(bytes), interior.target)));
        interior.model = reuse(before_.models, loaded_.models, key, [&] {
            return std::make_shared<const viewer::Model>(viewer::read_model(bytes, interior.target));
        });
        loaded_.blobs.add_all(interior.model->blobs);

        std::vector<std::string> missing;
        const std::vector<Dependency> none;
        for (const auto& names : drawn_materials(*interior.model->file)) {
            viewer::Interior::Texture& texture = interior.textures.emplace_back();
            texture.material = lower(names.first);
            or_report(interior.path, [&] {
                const auto found = search.find(names.second, interior.path,
                                               entry != nullptr ? entry->outcome.dependencies : none);
                found ? add_image(search, *found, texture) : missing.push_back(names.first);
            });
        }
        // Of its own interiors, the build has said so.
        if (entry == nullptr && !missing.empty()) {
            loaded_.problems.push_back({Severity::warning,
                                        "drawn grey, because they were not found: " + join(missing, ", "),
                                        interior.path});
        }
    }

    void add_image(DrawnTextures& search, const scan::Texture& found, viewer::Interior::Texture& texture) {
        const std::string& path = *found.lookup.path;
        texture.path = is_absolute(path) && is_within(path, request_.root)
                           ? path.substr(request_.root.size() + 1)
                           : path;
        const Hash key =
            hash_of(to_hex(hash_of(search.files().read(path))) + (found.in_wad ? texture.material : ""));
        const auto& [name, blobs] = reuse(before_.images, loaded_.images, key, [&] {
            std::pair<viewer::BlobName, viewer::Blobs> image;
            image.first = image.second.add(viewer::pixels_blob(search.read(found)));
            return image;
        });
        texture.pixels = name;
        loaded_.blobs.add_all(blobs);
    }

    const SceneRequest& request_;
    const LoadedScene& before_;
    LoadedScene loaded_;
    DiskView followed_;
    StampingView unfollowed_;
    DrawnTextures own_textures_;
    DrawnTextures other_textures_;
    dif::Target game_ = dif::Target::tge;
    std::map<std::string, const Entry*> makers_;  // By the paths of the interiors that they make.
    std::map<std::string, std::size_t> numbers_;
};

}  // namespace

LoadedScene load_scene(const SceneRequest& request, const LoadedScene& before) {
    return Loader(request, before).load();
}

}  // namespace difbuild
