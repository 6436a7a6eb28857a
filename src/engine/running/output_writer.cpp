#include "engine/running/output_writer.h"

#include <fmt/core.h>

#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

// Case is ignored, since on Windows the two would be one file.
const Target* declarer_of(const Graph& graph, const std::string& path) {
    for (const Target& target : graph.targets.items) {
        for (const std::string& output : target.outputs) {
            if (equal_ignoring_case(output, path)) return &target;
        }
    }
    return nullptr;
}

const std::string& origin_of(const Target& target) {
    return target.sources.empty() ? target.name() : target.sources.front().path;
}

}  // namespace

bool OutputWriter::put(File& file, const Hash& hash, const std::function<ByteView()>& bytes) {
    if (builder_.settings.cancelled()) throw Cancelled{};
    const Hash now = tree_.hash(file);
    const auto input_test = [&](const std::string&) -> std::optional<std::string> {
        if (file.guarded_as != nullptr) return file.guarded_as;
        return inputs_.other_name_of(file, now);
    };
    inputs_.note_output(file, hash);
    if (builder_.settings.mode == Mode::build) {
        const FileTree::Written written =
            tree_.write(file, hash, bytes, SafeWriter(tree_.disk(), input_test));
        if (written.kept) builder_.tell(&Observer::diagnostic, *written.kept);
        return written.changed;
    }
    if (now == hash) return false;
    if (const auto input = file.foreign ? input_test(file.path) : std::nullopt)
        throw overwrites_input(file.path, *input);
    tree_.pretend_to_write(file, hash, bytes());
    cause_ = file.path + (now == no_file ? " is missing" : " was changed by something else");
    return true;
}

bool OutputWriter::put(const std::string& path, ByteView bytes) {
    return put(tree_.file(path), hash_of(bytes), [&] { return bytes; });
}

bool OutputWriter::put_folder(File& folder, const std::vector<NamedFile>& members) {
    std::set<std::string> paths;
    for (const NamedFile& member : members) {
        const std::string name = normal_path(member.name);
        if (name.empty() || leaves_root(name))
            throw Error("'" + member.name + "' would lie outside this folder", folder.path);
        paths.insert(join_path(folder.path, name));
    }
    bool changed = false;
    for (File* old : builder_.settings.mode == Mode::build ? tree_.written_files() : std::vector<File*>{}) {
        if (is_within(old->path, folder.path) && !paths.contains(old->path))
            changed = tree_.retract(*old).removed || changed;
    }
    for (const NamedFile& member : members)
        changed = put(join_path(folder.path, normal_path(member.name)), member.bytes) || changed;
    return changed;
}

std::vector<std::string> OutputWriter::paths_in_set(const File& set,
                                                    const std::vector<NamedFile>& members) const {
    std::vector<std::string> paths;
    for (const NamedFile& member : members) {
        const std::string& path = paths.emplace_back(join_path(folder_of(set.path), member.name));
        const File* owner = tree_.set_of(path);
        const Target* other = declarer_of(builder_.graph, path);
        if (other == nullptr && owner == &set) continue;
        if (other == nullptr && owner == nullptr)
            throw Error(fmt::format("the rule gave this file, whose name does not fit {}", set.path), path);
        const auto& targets = builder_.graph.targets;
        if (other == nullptr) other = &targets[owner->producers.front()];
        throw Error(fmt::format("this file would be made twice: from {} and from {}; rename one of them",
                                origin_of(targets[set.producers.front()]), origin_of(*other)),
                    path);
    }
    return paths;
}

}  // namespace difbuild
