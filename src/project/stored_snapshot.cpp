#include "project/stored_snapshot.h"

#include <algorithm>

namespace difbuild {
namespace {

// The file is a checksum, this, and the snapshot.
struct Heading {
    Hash request;
    std::uint32_t targets = 0;
    // Of the files that a build reads or writes without its FileTree. The first is the program.
    std::vector<std::pair<std::string, Stamp>> stamps;
    Hash snapshot;
};

void write(Disk& disk, Heading heading, const Snapshot& snapshot) {
    const Bytes body = snapshot.encoded();
    heading.snapshot = hash_of(body);
    const Bytes head = encode(heading);
    try {
        disk.write_pieces(stored_snapshot, [&](const auto& put) {
            put(encode(std::pair(hash_of(head), head)));
            put(body);
        });
    } catch (const Error&) {
        // The next build takes the long way.
    }
}

// Whether another build would have something to do or to say, though no file changed.
bool has_loose_ends(const Graph& graph) {
    const auto was_replaced = [](const File* file) {
        return file->examined && !file->producers.empty() && !file->side && file->hash != file->written;
    };
    return !orphans(graph).empty() || std::ranges::any_of(graph.tree.written_files(), was_replaced);
}

}  // namespace

void store_snapshot(System& system, Project& project, const Hash& request) {
    const Graph graph = project.graph();
    Disk& disk = graph.tree.disk();
    const std::string program = system.program_path();
    if (!graph.state.writable() || program.empty() || !disk.stamp(program).exists() || has_loose_ends(graph))
        return;
    Heading heading{request, graph.targets.size()};
    for (const std::string& path :
         {program, std::string(state_database), std::string(published_mark), project.manifest().game_stamp}) {
        if (!path.empty()) heading.stamps.emplace_back(path, disk.stamp(path));
    }
    write(disk, std::move(heading), Snapshot(graph.tree));
}

std::optional<std::uint32_t> targets_up_to_date(System& system, Disk& disk, const Hash& request) {
    if (!disk.stamp(stored_snapshot).exists()) return std::nullopt;
    try {
        const std::unique_ptr<FolderLock> lock = disk.try_lock(state_folder, true);
        if (!lock) return std::nullopt;
        const Bytes file = disk.read(stored_snapshot);
        ByteReader reader(file);
        std::pair<Hash, Bytes> head;
        serial::read(reader, head);
        if (hash_of(head.second) != head.first) return std::nullopt;

        const auto heading = decode<Heading>(head.second);
        const auto is_the_same = [&](const auto& noted) { return disk.stamp(noted.first) == noted.second; };
        if (heading.request != request || heading.stamps.empty() ||
            heading.stamps.front().first != system.program_path() ||
            !std::ranges::all_of(heading.stamps, is_the_same) || hash_of(reader.rest()) != heading.snapshot)
            return std::nullopt;

        Snapshot snapshot(reader.rest());
        if (!snapshot.still_holds(disk, system.clock())) return std::nullopt;
        if (snapshot.has_new_stamps()) write(disk, heading, snapshot);
        return heading.targets;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace difbuild
