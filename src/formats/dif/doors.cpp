#include "formats/dif/doors.h"

#include <map>
#include <set>

#include "base/text/text.h"
#include "formats/dif/streams.h"

namespace difbuild::dif {
namespace {

// Doors may share paths and triggers, so a small file could ask for any number of copies.
constexpr std::size_t max_copies = 1 << 22;

}  // namespace

Doors doors_of(const File& file) {
    Doors records;
    for (const PathFollower& follower : file.path_followers) {
        Doors::Door door{follower.name, follower.sub_object, static_cast<std::uint32_t>(records.paths.size()),
                         follower.offset};
        std::set<std::string> named;
        for (const std::uint32_t trigger : follower.triggers) {
            const std::string& name = file.triggers.at(trigger).name;
            if (named.insert(lower(name)).second) door.triggers.push_back(name);
        }
        records.doors.push_back(std::move(door));
        records.paths.push_back({follower.name, follower.waypoints, follower.total_ms});
    }
    return records;
}

std::vector<PathFollower> followers_of(const Doors& records, const std::vector<Trigger>& triggers) {
    std::map<std::string, std::vector<std::uint32_t>> by_name;
    for (std::uint32_t i = 0; i < triggers.size(); ++i) by_name[lower(triggers[i].name)].push_back(i);
    std::size_t copies = 0;
    const auto append = [&](auto& list, const auto& more) {
        copies += more.size();
        if (copies > max_copies) fail_damaged("its doors have millions of waypoints or triggers");
        list.insert(list.end(), more.begin(), more.end());
    };
    std::vector<PathFollower> followers;
    followers.reserve(records.doors.size());
    for (const Doors::Door& door : records.doors) {
        if (door.path >= records.paths.size()) fail_damaged("a door follows a path that is not there");
        const Doors::Path& path = records.paths[door.path];
        PathFollower& follower = followers.emplace_back(PathFollower{.name = door.name,
                                                                     .sub_object = door.sub_object,
                                                                     .offset = door.offset,
                                                                     .total_ms = path.total_ms});
        append(follower.waypoints, path.waypoints);
        for (const std::string& name : door.triggers) append(follower.triggers, by_name[lower(name)]);
    }
    return followers;
}

}  // namespace difbuild::dif
