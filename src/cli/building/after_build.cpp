#include "cli/building/after_build.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/files/write_log.h"

namespace difbuild {
namespace {

// Each difbuild adds a list of its own here. The folder is locked while the command runs.
constexpr const char* lists_folder = ".difbuild/after-build";

}  // namespace

void AfterBuild::follow(const Project& project, Reporter& reporter) {
    command_ = project.manifest().after_build;
    if (command_.empty()) return;
    disk_ = system_.open_disk(root_);
    reporter.on_written([this](const std::string& path) { owe(path); });
}

bool AfterBuild::is_pending(const Disk& disk) {
    bool found = false;
    try {
        if (disk.stamp(lists_folder).is_folder)
            disk.list(lists_folder, [&](std::string_view, FileKind) { found = true; });
    } catch (const Error&) {
        return true;
    }
    return found;
}

void AfterBuild::owe(const std::string& path) {
    has_news_ = true;
    owed_.insert(path);
    try {
        disk_->make_folders(lists_folder);
        log_write(*disk_, join_path(lists_folder, own_list_), {path});
    } catch (const Error&) {
        // The build says so if .difbuild cannot be written.
    }
}

void AfterBuild::run(Console& console, Reporter& reporter) {
    has_news_ = false;
    if (command_.empty()) return;
    try {
        // If another difbuild is running the command, perhaps the one that started us, the other lists are
        // its.
        const auto lock =
            disk_->stamp(lists_folder).is_folder ? disk_->try_lock(lists_folder, true) : nullptr;
        std::set<std::string> lists{join_path(lists_folder, own_list_)};
        if (lock)
            disk_->list(lists_folder, [&](std::string_view name, FileKind) {
                lists.insert(join_path(lists_folder, name));
            });
        for (const std::string& list : lists) {
            for (LoggedWrite& write : read_write_log(*disk_, list)) owed_.insert(std::move(write.path));
        }
        std::erase_if(owed_, [&](const std::string& path) { return !disk_->stamp(path).exists(); });
        if (owed_.empty()) return;

        const Placeholders values{{"written", as_arguments({owed_.begin(), owed_.end()})}};
        const ProcessResult process = system_.processes().run({expand_arguments(command_, values), root_},
                                                              [this] { return system_.interrupted(); });
        if (const Bytes printed = process.output + process.errors; !trim(printed).empty())
            console.remark(trim(printed));
        if (system_.interrupted()) return;
        if (!process.succeeded()) throw Error("'" + command_.front() + "' " + process.describe_end());
        owed_.clear();
        for (const std::string& list : lists) disk_->remove_file(list);
    } catch (const Error& error) {
        reporter.diagnostic({Severity::error, "after-build: " + error.diagnostic().message, manifest_name});
    }
}

}  // namespace difbuild
