#include "engine/running/output_writer.h"

#include <set>

#include "base/text/paths.h"

namespace difbuild {

bool OutputWriter::put(File& file, const Hash& hash, const std::function<ByteView()>& bytes) {
    if (settings_.cancelled()) throw Cancelled{};
    const Hash now = tree_.hash(file);
    if (file.foreign) inputs_.protect_inputs_from(file, now);
    inputs_.note_output(file, hash);
    if (settings_.mode == Mode::build) return tree_.write(file, hash, bytes);
    if (now == hash) return false;
    tree_.pretend_to_write(file, hash, bytes());
    cause_ = file.path + (now == no_file ? " is missing" : " was changed by something else");
    return true;
}

bool OutputWriter::put_folder(File& folder, ByteView encoded) {
    const auto members = decode<std::vector<NamedFile>>(encoded);
    std::set<std::string> paths;
    for (const NamedFile& member : members) {
        const std::string name = normal_path(member.name);
        if (name.empty() || leaves_root(name))
            throw Error("'" + member.name + "' would lie outside this folder", folder.path);
        paths.insert(join_path(folder.path, name));
    }
    bool changed = false;
    for (File* old : settings_.mode == Mode::build ? tree_.written_files() : std::vector<File*>{}) {
        if (is_within(old->path, folder.path) && !paths.contains(old->path))
            changed = tree_.retract(*old) || changed;
    }
    for (const NamedFile& member : members) {
        File& file = tree_.file(join_path(folder.path, normal_path(member.name)));
        changed = put(file, hash_of(member.bytes), [&] { return ByteView(member.bytes); }) || changed;
    }
    return changed;
}

}  // namespace difbuild
