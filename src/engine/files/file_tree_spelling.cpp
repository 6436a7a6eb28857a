// Windows takes names that differ only in case for one file, while the FileTree goes by a path's exact text.
// So there each output is given one spelling before it is declared.
#include "base/text/paths.h"
#include "engine/files/file_tree.h"
#include "platform/file_names.h"

namespace difbuild {

std::string FileTree::spell_output(const std::string& path, bool side) {
    if (!on_windows || is_top(path) || name_of(path) == "..") return path;
    const std::string folded = folded_path(path);
    if (const auto known = spellings_.find(folded); known != spellings_.end()) return known->second;

    // The folders outside the project are not ours to list.
    std::string parent(folder_of(path));
    if (!leaves_root(path)) parent = spell_output(parent, true);
    Folder& listed = list(folder(parent));
    const auto [names, is_new] = folded_names_.try_emplace(&listed);
    for (std::size_t i = 0; is_new && i < listed.entries.size(); ++i)
        names->second.emplace(folded_path(listed.entries[i].name), i);

    std::string spelling = join_path(parent, name_of(path));
    if (const auto there = names->second.find(std::string(name_of(folded))); there != names->second.end()) {
        Folder::Entry& entry = listed.entries[there->second];
        const std::string on_disk = join_path(parent, entry.name);
        File* old = files_.find_early(file_id(on_disk));
        if (on_disk != spelling && !side && old != nullptr && old->written != no_file && state_.writable()) {
            host_.disk.move(on_disk, spelling);
            entry.name = name_of(file(spelling).path);
        } else {
            spelling = on_disk;
        }
    }
    return spellings_[folded] = spelling;
}

// A source, or a folder above it, was renamed in case only. What was written under the old spelling is the
// very file that is now declared, and no orphan.
void FileTree::follow_respelled_outputs() {
    for (File* old : written_files()) {
        const auto known = spellings_.find(folded_path(old->path));
        if (known == spellings_.end() || known->second == old->path) continue;
        if (File& output = file(known->second); output.written == no_file) {
            output.update(output.written, old->written);
            output.update(output.written_as_side, old->written_as_side);
        }
        old->update(old->written, no_file);
    }
}

File* FileTree::output_spelled_like(std::string_view path) const {
    const auto known = spellings_.find(folded_path(path));
    File* output = known == spellings_.end() ? nullptr : files_.find_early(file_id(known->second));
    return output != nullptr && !output->producers.empty() ? output : nullptr;
}

}  // namespace difbuild
