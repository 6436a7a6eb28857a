#include "engine/files/snapshot.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/data/serial.h"
#include "base/text/paths.h"
#include "base/threads/parallel.h"

namespace difbuild {
namespace {

constexpr std::size_t stamps_in_a_run = 128;
// So many of the inputs that changed last are looked at first, since a designer goes on with the same maps.
constexpr std::size_t likeliest = 16;

void put_likeliest_first(std::vector<File*>& files) {
    const auto change_of = [](const File* file) {
        if (!file->producers.empty()) return std::int64_t{0};
        return file->stamp == untrusted ? INT64_MAX : file->stamp.changed;
    };
    std::vector<std::pair<std::int64_t, std::size_t>> latest(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) latest[i] = {-change_of(files[i]), i};
    const std::size_t count = std::min(likeliest, files.size());
    std::partial_sort(latest.begin(), latest.begin() + count, latest.end());
    latest.resize(count);
    std::ranges::sort(latest, {}, &std::pair<std::int64_t, std::size_t>::second);
    for (std::size_t i = 0; i < count; ++i) std::swap(files[i], files[latest[i].second]);
}

}  // namespace

// Digests of the names in folders. A path that the snapshot follows by itself is left out, since it may be
// ours to create.
class Snapshot::Listings {
public:
    explicit Listings(const Snapshot& snapshot) : followed_(snapshot.seen_.size()) {
        for (const Seen& seen : snapshot.seen_) {
            if (seen.kind != Kind::folder) followed_.insert(file_id(snapshot.path_of(seen)));
        }
        for (const char* own : {state_folder, replaced_folder}) followed_.insert(file_id(own));
    }

    Hash as_built(const Folder& folder) const {
        if (!folder.problem.empty()) return not_a_readable_file;
        Digest digest(*this, folder.path);
        for (const Folder::Entry& entry : folder.on_disk()) digest.count(entry.name, entry.kind);
        return digest.sum;
    }

    Hash on_disk(const Disk& disk, const std::string& folder, const Stamp& stamp) const {
        Digest digest(*this, folder);
        try {
            if (stamp.is_folder) disk.list(folder, std::bind_front(&Digest::count, &digest));
        } catch (const Error&) {
            return not_a_readable_file;
        }
        return digest.sum;
    }

private:
    struct Digest {
        Digest(const Listings& of, const std::string& folder)
            : listings(of), path(join_path(folder, "-")), prefix(path.size() - 1) {}

        void count(std::string_view name, FileKind kind) {
            const NodeId id = file_id(path.replace(prefix, std::string::npos, name));
            if (!is_temporary_name(name) && !listings.followed_.contains(id))
                sum.high += mix(id, static_cast<int>(kind));
        }

        const Listings& listings;
        std::string path;
        std::size_t prefix;
        Hash sum;
    };

    boost::unordered_flat_set<NodeId> followed_;
};

Snapshot::Snapshot(FileTree& tree) {
    const std::vector<Folder*> folders = tree.examined_folders();
    std::vector<File*> files = tree.examined_files();
    put_likeliest_first(files);
    seen_.reserve(files.size() + folders.size());
    for (const File* file : files) {
        if (!file->producers.empty() || file->written != no_file) {
            add(*file, Kind::output, file->stamp, file->hash);
        } else {
            // If an input changed during the build, some targets may rest on its earlier content.
            add(*file, Kind::input, file->hash == file->first_hash ? file->stamp : untrusted,
                file->first_hash);
        }
    }
    for (const Folder* folder : folders)
        add(*folder, folder->declared ? Kind::output_folder : Kind::folder, folder->stamp, {});
    const Listings listings(*this);
    for (std::size_t i = 0; i < folders.size(); ++i)
        seen_[files.size() + i].hash = listings.as_built(*folders[i]);
}

Snapshot::Snapshot(ByteView bytes) {
    ByteReader reader(bytes);
    serial::read(reader, paths_);
    serial::read(reader, seen_);
    for (const Seen& seen : seen_) {
        if (std::uint64_t{seen.path.start} + seen.path.count > paths_.size())
            throw Error("a path is missing");
    }
}

Bytes Snapshot::encoded() const {
    Bytes bytes;
    bytes.reserve(paths_.size() + seen_.size() * sizeof(Seen) + 2 * sizeof(std::uint32_t));
    serial::write(bytes, paths_);
    serial::write(bytes, seen_);
    return bytes;
}

void Snapshot::add(const Node& node, Kind kind, const Stamp& stamp, const Hash& hash) {
    const Slice path{static_cast<std::uint32_t>(paths_.size()), static_cast<std::uint32_t>(node.path.size())};
    paths_ += node.path;
    seen_.push_back({path, kind, stamp, hash});
}

std::vector<std::string> Snapshot::look(const Disk& disk, const Clock& clock, bool one_will_do) {
    std::once_flag listed;
    std::optional<Listings> listings;
    const auto content = [&](const Seen& seen, const std::string& path, const Stamp& stamp) {
        if (seen.kind == Kind::input || seen.kind == Kind::output) return hash_on_disk(disk, path, stamp);
        std::call_once(listed, [&] { listings.emplace(*this); });
        return listings->on_disk(disk, path, stamp);
    };

    std::mutex mutex;
    std::vector<std::string> changed;
    std::atomic<bool> enough = false;
    has_new_stamps_ = false;
    const Cancellation never(nullptr);
    parallel_for((seen_.size() + stamps_in_a_run - 1) / stamps_in_a_run, 1, [&](std::size_t run) {
        std::string path;
        const std::size_t end = std::min(seen_.size(), (run + 1) * stamps_in_a_run);
        for (std::size_t i = run * stamps_in_a_run; i < end && !enough; ++i) {
            Seen& seen = seen_[i];
            const Stamp stamp = disk.stamp(path.assign(path_of(seen)));
            if (stamp == seen.stamp) continue;
            const bool settled = stamp.is_settled(clock);
            const Hash hash = content(seen, path, stamp);
            const std::lock_guard lock(mutex);
            if (hash != seen.hash) {
                changed.push_back(path);
                enough = one_will_do;
            } else if (settled && hash != not_a_readable_file) {
                seen.stamp = stamp;
                has_new_stamps_ = true;
            }
        }
    });
    return changed;
}

std::set<std::string> Snapshot::folders() const {
    std::set<std::string_view> paths;
    for (const Seen& seen : seen_) {
        const bool is_file = seen.kind == Kind::input || seen.kind == Kind::output;
        paths.insert(is_file ? folder_of(path_of(seen)) : path_of(seen));
    }
    return {paths.begin(), paths.end()};
}

std::unordered_map<std::string, bool> Snapshot::files() const {
    std::unordered_map<std::string, bool> paths;
    for (const Seen& seen : seen_) {
        if (seen.kind == Kind::input || seen.kind == Kind::output)
            paths.emplace(path_of(seen), seen.kind == Kind::output);
    }
    return paths;
}

}  // namespace difbuild
