#include "engine/files/safe_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/files/write_log.h"

namespace difbuild {
namespace {

// The first whose folder exists is written to.
constexpr std::array logs{".difbuild/written", ".difbuild-replaced/.written"};

// The first version has the file's own name, and later ones are numbered as GNU's backups are. A path outside
// the root is folded into the folder.
std::string kept_path(const std::string& path, int version) {
    std::string kept = join_path(replaced_folder, leaves_root(path) ? "outside" : "");
    for (std::string_view name : split(path, "/")) {
        if (leaves_root(name)) name = name == ".." ? "up" : name.substr(0, 1);
        kept = join_path(kept, name);
    }
    return version == 1 ? kept : fmt::format("{}.~{}~", kept, version);
}

// Removes the folders that a file has left empty, and at last the whole if it holds nothing of the user's.
void tidy_after(Disk& disk, const std::string& kept) {
    std::string folder(folder_of(kept));
    while (folder != replaced_folder && disk.remove_empty_folder(folder))
        folder = std::string(folder_of(folder));
    bool in_use = false;
    disk.list(replaced_folder,
              [&](std::string_view name, FileKind) { in_use = in_use || name != ".gitignore"; });
    if (in_use) return;
    disk.remove_file(join_path(replaced_folder, ".gitignore"));
    disk.remove_empty_folder(replaced_folder);
}

}  // namespace

Hash hash_on_disk(const Disk& disk, const std::string& path, const Stamp& stamp) {
    if (!stamp.exists()) return no_file;
    try {
        return stamp.is_folder ? not_a_readable_file : hash_of(disk.read(path));
    } catch (const Error&) {
        return not_a_readable_file;  // Whoever needs its bytes will report why.
    }
}

Error overwrites_input(const std::string& path, std::string_view input) {
    return Error(fmt::format("an output would replace this input, which is {}; give the output another name, "
                             "or move this file away if it is only an old output",
                             input),
                 path);
}

void SafeWriter::check(const std::string& path, bool ours) const {
    const Stamp stamp = disk_.stamp(path);
    if (!stamp.exists()) return;
    if (stamp.is_folder)
        throw Error("cannot write this file, because a folder has its name; rename one", path);
    if (const auto input = ours || !input_test_ ? std::nullopt : input_test_(path))
        throw overwrites_input(path, *input);
    if (disk_.is_read_only(path))
        throw Error("this file is read-only, so it was not replaced; make it writable, or move it away",
                    path);
}

// The user may have deleted an early version, so the folder is asked for the highest number.
int SafeWriter::versions_kept(const std::string& path) const {
    const std::string first = kept_path(path, 1);
    const std::string folder(folder_of(first));
    if (!disk_.stamp(folder).is_folder) return 0;
    const std::string prefix = std::string(name_of(first)) + ".~";
    std::int64_t versions = disk_.stamp(first).exists() ? 1 : 0;
    disk_.list(folder, [&](std::string_view name, FileKind) {
        if (name.size() <= prefix.size() || !name.ends_with('~') || !name.starts_with(prefix)) return;
        const auto number = parse_integer(name.substr(prefix.size(), name.size() - prefix.size() - 1));
        if (number && *number < 1'000'000) versions = std::max(versions, *number);
    });
    return static_cast<int>(versions);
}

std::optional<std::string> SafeWriter::kept_copy(const std::string& path) const {
    const int versions = versions_kept(path);
    if (versions == 0 || disk_.stamp(kept_path(path, versions)).is_folder) return std::nullopt;
    return kept_path(path, versions);
}

std::string SafeWriter::keep(const std::string& path) {
    const auto content = [&](const std::string& file) {
        return hash_on_disk(disk_, file, disk_.stamp(file));
    };
    if (const auto latest = kept_copy(path)) {
        const Hash hash = content(path);
        if (hash != not_a_readable_file && hash == content(*latest)) return *latest;
    }
    try {
        create(join_path(replaced_folder, ".gitignore"), "*\n");
        std::string kept = kept_path(path, versions_kept(path) + 1);
        disk_.copy(path, kept);
        return kept;
    } catch (const Error& error) {
        throw Error(
            fmt::format("this file is yours, and was not replaced, because no copy could be kept ({}: {})",
                        error.diagnostic().file, error.diagnostic().message),
            path);
    }
}

SafeWriter::Kept SafeWriter::write(const std::string& path, ByteView bytes, bool ours) {
    check(path, ours);
    Kept note;
    if (!ours && disk_.stamp(path).exists()) {
        note = {Severity::note, "the file that was here is yours, so it is kept as " + keep(path), path};
    }
    disk_.write(path, bytes);
    return note;
}

bool SafeWriter::create(const std::string& path, ByteView bytes) {
    if (disk_.stamp(path).exists()) return false;
    disk_.write(path, bytes);
    return true;
}

bool SafeWriter::remove(const std::string& path, bool ours) {
    if (!ours && disk_.stamp(path).exists()) return false;
    if (disk_.is_read_only(path))
        throw Error("this file is read-only, so it was not removed; make it writable first", path);
    const std::optional<std::string> kept = kept_copy(path);
    if (kept) {
        disk_.move(*kept, path);
        tidy_after(disk_, *kept);
    } else if (ours && !disk_.remove_file(path)) {
        throw Error("cannot remove this file; check its folder's permissions", path);
    }
    return kept.has_value();
}

bool SafeWriter::is_logged(const std::string& path) const {
    const Hash now = hash_on_disk(disk_, path, disk_.stamp(path));
    return now != no_file && std::ranges::any_of(logs, [&](const char* log) {
               return std::ranges::any_of(read_write_log(disk_, log), [&](const LoggedWrite& write) {
                   return write.hash == now && write.path == path;
               });
           });
}

void SafeWriter::check_logged(const std::string& path) const {
    check(path, is_logged(path));
}

SafeWriter::Kept SafeWriter::write_logged(const std::string& path, ByteView bytes) {
    const Hash hash = hash_of(bytes);
    const bool ours = is_logged(path);
    // An equal file of ours is written again, because Make and Ninja go by its time.
    const bool adopted = !ours && hash_on_disk(disk_, path, disk_.stamp(path)) == hash;
    Kept kept = adopted ? Kept{} : write(path, bytes, ours);
    log(path, hash);
    return kept;
}

void SafeWriter::log(const std::string& path, const Hash& hash) {
    for (const char* log : logs) {
        if (!disk_.stamp(std::string(folder_of(log))).is_folder) continue;
        shorten_write_log(disk_, log);
        log_write(disk_, log, {path, hash});
        break;
    }
}

}  // namespace difbuild
