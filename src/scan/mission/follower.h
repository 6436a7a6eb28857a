// Follows missions to all the files that they need. What many missions share is looked up and read once.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <tuple>

#include "scan/materials.h"
#include "scan/mission/mission_paths.h"
#include "scan/mission/nearest_file.h"

namespace difbuild::scan {

// A file that a mission needs, with those that it names in turn. A stock file is taken to be complete.
struct NeededFile {
    mission::FileKind kind = mission::FileKind::other;
    Lookup lookup;
    bool stock = false;   // Players have it already. If it comes with every copy, it may have no path.
    std::string problem;  // Why the game cannot use it, and what to do. Empty if it can.
    std::vector<NeededFile> parts;
    std::optional<std::size_t> moving_parts;  // Of an interior that was read.
    std::vector<std::string> split_with;      // If it is the first file of a map that was split, the others.
};

struct MissionLink {
    mission::Reference reference;
    const NeededFile* file = nullptr;  // Null if only the running game can work out its name.
};

// Valid as long as the follower and its FileView.
struct FollowedMission {
    std::string path;
    dif::Target game = dif::Target::tge;
    std::string_view text;
    std::unique_ptr<const mission::Mission> mission;
    std::vector<MissionLink> links;
};

// An interior whose textures the caller knows, and answers for.
struct KnownInterior {
    std::vector<Lookup> textures;
    bool readable = true;  // False if it has yet to be built.
};

struct FollowSettings {
    Stock stock;
    std::function<std::optional<KnownInterior>(const std::string& path)> known_interior;
    // The site also asks for the files of datablocks, and for a sky's images after a blank line.
    bool for_marbleland = false;
};

// Not thread-safe.
class MissionFollower {
public:
    MissionFollower(FileView& files, FollowSettings settings)
        : files_(files), settings_(std::move(settings)), nearest_(files, settings_.stock) {}

    // A mission with Tribes 2's header is taken for that game's, whatever `game` is. Throws an Error that
    // names the mission if that cannot be read.
    FollowedMission follow(const std::string& path, dif::Target game);
    // The files that the game looks for by the mission's own name, and does without: Marble Blast's
    // thumbnails, and Tribes 2's navigation and spawn graphs.
    std::vector<std::string> companions(const FollowedMission& followed);

private:
    GameSearch& search_of(dif::Target game);
    const NeededFile& find(MissionPaths& paths, mission::FileKind kind, const std::string& name);
    NeededFile needed(mission::FileKind kind, Lookup lookup);
    void read_parts(MissionPaths& paths, NeededFile& file, const std::string& path);
    void read_interior(MissionPaths& paths, NeededFile& file, const std::string& path);
    NeededFile find_animation(MissionPaths& paths, const std::string& shape, const std::string& name);
    NeededFile find_material(MissionPaths& paths, mission::FileKind owner_kind, const std::string& owner,
                             const std::string& name);
    const MaterialTable& materials();

    FileView& files_;
    FollowSettings settings_;
    NearestFile nearest_;
    std::map<dif::Target, GameSearch> searches_;
    std::optional<MaterialTable> materials_;
    // By the game, the mission's folder, and the kind and name that the mission gives.
    std::map<std::tuple<dif::Target, std::string, mission::FileKind, std::string>, NeededFile> named_;
    // By the game, the mission's mod, and the file's kind and path.
    std::map<std::tuple<dif::Target, std::string, mission::FileKind, std::string>, NeededFile> read_;
};

// As `deps` shows it.
std::string kind_name(mission::FileKind kind);
// As the mission has it.
const std::string& written_name(const mission::Field& field);

// Calls `visit` for the file and each below it, with the one that names it, which is null for the first.
void for_each_file(const NeededFile& file,
                   const std::function<void(const NeededFile&, const NeededFile* named_by)>& visit);
// The same for each file that the mission names, once for each way of writing it.
void for_each_file(const FollowedMission& followed,
                   const std::function<void(const NeededFile&, const NeededFile* named_by)>& visit);

}  // namespace difbuild::scan
