#include "project/game_stamp.h"

#include <algorithm>

#include "base/text/text.h"
#include "project/rules/rule_book.h"

namespace difbuild {

bool is_game_stamp(const Disk& disk, const std::string& path) {
    if (const Stamp stamp = disk.stamp(path); !stamp.exists() || stamp.is_folder) return false;
    const Bytes text = disk.read(path);
    return std::ranges::all_of(split(text, "\n"), [](std::string_view line) {
        return line.find_first_not_of("0123456789abcdef") == 32 && line[32] == '\t';
    });
}

SafeWriter::Kept write_game_stamp(const Graph& graph, const std::string& path) {
    std::string text;
    const auto add = [&](const File& file) {
        if (file.written != no_file && file.path.find_first_of("\t\r\n") == std::string::npos)
            text += to_hex(file.written) + '\t' + file.path + '\n';
    };
    for (const Target& target : graph.targets.items) {
        if (target.rule->name == interior_rule) add(graph.tree.file(target.name()));
    }
    std::vector<File*> members = graph.tree.written_files();
    std::erase_if(members, [&](const File* file) {
        const File* set = graph.tree.set_of(file->path);
        return set == nullptr || !file->written_as_side ||
               graph.targets[set->producers.front()].rule->name != interior_rule;
    });
    std::ranges::sort(members, {}, &File::path);
    for (const File* member : members) add(*member);

    Disk& disk = graph.tree.disk();
    const bool ours = is_game_stamp(disk, path);
    if (ours && disk.read(path) == text) return {};
    return SafeWriter(disk).write(path, text, ours);
}

}  // namespace difbuild
