#include "engine/state/state.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <thread>
#include <unordered_map>
#include <utility>

#include "base/data/table.h"
#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/state/database.h"

namespace difbuild {
namespace {

using Section = State::Section;

// Of the tables and of the section of nodes, which tells whose each output is. A file of another version is
// started afresh, so a change here needs a migration.
constexpr std::int64_t format_version = 0x0D1F0004;
// Of the values in the other sections. Raise it whenever one changes its form: old values then fail their
// checksums, and are made again.
constexpr std::uint64_t values_version = 1;
constexpr std::array<const char*, 5> section_names{"nodes", "summaries", "records", "heads", "bodies"};
constexpr const char* results_folder = ".difbuild/results";
constexpr std::uint64_t page_size = 8192;
// A killed build loses at most this much of its work.
constexpr std::int64_t commit_interval_ns = 2'000'000'000;

std::uint64_t checksum(Section section, std::uint64_t id, ByteView value) {
    const std::uint64_t version = section == Section::nodes ? 0 : values_version;
    return mix(mix(hash_of(value).low, id), static_cast<int>(section) + (version << 8));
}

std::string in_section(std::string_view sql, Section section) {
    return fmt::format(fmt::runtime(sql), section_names.at(static_cast<int>(section)));
}

// For rows of (id, checksum, value).
auto checked(Section section, const auto& visit) {
    return [section, &visit](const Database::Row& row) {
        const std::uint64_t id = row.number(0);
        const ByteView value = row.bytes(2);
        if (static_cast<std::uint64_t>(row.number(1)) == checksum(section, id, value)) visit(id, value);
    };
}

std::string result_file(std::uint64_t id) {
    return fmt::format("{}/{:016x}", results_folder, id);
}

void discard(Disk& disk) {
    for (const char* name : {"state.db", "state.db-journal", "state.db-wal", "state.db-shm"})
        disk.remove_tree(join_path(state_folder, name));
    disk.remove_tree(results_folder);
}

// One listing tells what there is to do, which matters where each call to the system is slow.
void clear_leftovers(Disk& disk) {
    std::map<std::string, FileKind> found;
    disk.list(state_folder, [&](std::string_view name, FileKind kind) {
        found[join_path(state_folder, lower(name))] = kind;
    });
    if (found.contains(scratch_folder)) disk.remove_tree(scratch_folder);
    if (found.contains(stored_snapshot)) disk.remove_file(stored_snapshot);
    // Eviction must not follow a link and delete someone's files.
    if (found.contains(results_folder) && found[results_folder] != FileKind::folder)
        disk.remove_file(results_folder);
}

std::unique_ptr<Database> open_database(Disk& disk, bool writable) {
    auto database = std::make_unique<Database>(disk.database_name(state_database), writable);
    // The folder is locked already, so SQLite need not take and drop its own locks for each statement.
    if (writable) database->run("PRAGMA locking_mode = EXCLUSIVE");
    database->run("PRAGMA synchronous = OFF");
    database->run("PRAGMA secure_delete = OFF");
    const bool is_new = writable && database->number("PRAGMA page_count") == 0;
    if (is_new) {
        database->run(fmt::format("PRAGMA page_size = {}", page_size));
        database->run("PRAGMA auto_vacuum = INCREMENTAL");
    }
    database->run("BEGIN");
    if (is_new) {
        for (const char* name : section_names)
            database->run(
                fmt::format("CREATE TABLE {} (id INTEGER PRIMARY KEY, checksum INTEGER, value BLOB)", name));
        database->run("CREATE TABLE uses (id INTEGER PRIMARY KEY, time INTEGER)");
        database->run(fmt::format("PRAGMA user_version = {}", format_version));
    }
    if (database->number("PRAGMA user_version") != format_version)
        throw Database::Failure{"it is of another version"};
    return database;
}

void evict(Disk& disk, Database& database, std::uint64_t size_limit) {
    std::unordered_map<std::string, std::uint64_t> files;
    std::uint64_t in_files = 0;
    if (disk.stamp(results_folder).is_folder)
        disk.list(results_folder, [&](std::string_view name, FileKind) {
            const std::string path = join_path(results_folder, name);
            in_files += files[path] = std::max<std::int64_t>(disk.stamp(path).size, 0);
        });
    const auto used = [&] {
        const std::uint64_t pages =
            database.number("PRAGMA page_count") - database.number("PRAGMA freelist_count");
        return in_files + pages * page_size;
    };
    if (used() <= size_limit) return;

    std::vector<std::pair<std::uint64_t, std::uint64_t>> oldest_first;  // With the size of its file.
    database.run("SELECT id FROM uses ORDER BY time", {}, [&](const Database::Row& row) {
        const auto file = files.extract(result_file(row.number(0)));
        oldest_first.emplace_back(row.number(0), file ? file.mapped() : 0);
    });
    // Those that are left are a killed build's.
    for (const auto& [path, size] : files) in_files -= disk.remove_file(path) ? size : 0;
    // Well below the limit, so that the next builds need not evict again.
    for (const auto& [id, size] : oldest_first) {
        if (used() <= size_limit / 10 * 9) break;
        for (const char* table : {"heads", "bodies", "uses"})
            database.run(fmt::format("DELETE FROM {} WHERE id = ?", table), {id});
        if (size > 0 && disk.remove_file(result_file(id))) in_files -= size;
    }
    database.run("PRAGMA incremental_vacuum");
}

}  // namespace

State::State(const Host& host, Access access, const std::function<bool()>& keep_waiting) : host_(host) {
    Disk& disk = host.disk;
    const bool to_write = access == Access::write;
    try {
        const std::string ignore = join_path(state_folder, ".gitignore");
        if (to_write && disk.stamp(ignore).size <= 0) disk.write(ignore, "*\n");
        if (access == Access::none || !disk.stamp(state_folder).is_folder) return;
        while (!(lock_ = disk.try_lock(state_folder, to_write)) && keep_waiting())
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (lock_ && to_write) clear_leftovers(disk);
    } catch (const Error& error) {
        lock_.reset();
        trouble_ = error.diagnostic().message;
    }
    if (!lock_) return;
    for (int attempt = 0; attempt < 2 && !database_; ++attempt) {
        try {
            database_ = open_database(disk, to_write);
            writable_ = to_write;
        } catch (const Database::Failure& failure) {
            if (!to_write) return;
            discard(host_.disk);
            if (attempt > 0) trouble_ = failure.message;
        }
    }
}

State::~State() = default;

void State::read(const std::function<void()>& work) {
    const std::lock_guard lock(mutex_);
    try {
        if (database_) work();
    } catch (const Database::Failure& failure) {
        database_.reset();
        if (!writable_.exchange(false)) return;
        if (failure.is_damage) discard(host_.disk);
        trouble_ = failure.message;
    } catch (const Error& error) {
        trouble_ = error.diagnostic().message;
    }
}

void State::write(const std::function<void()>& work) {
    read([&] {
        if (!writable_) return;
        work();
        const std::int64_t now = host_.clock.now();
        if (changed_at_ == 0) changed_at_ = now;
        if (now - changed_at_ < commit_interval_ns) return;
        database_->run("COMMIT");
        database_->run("BEGIN");
        changed_at_ = now;
    });
}

void State::commit(std::uint64_t size_limit) {
    read([&] {
        if (!writable_) return;
        if (std::exchange(changed_at_, 0) != 0) evict(host_.disk, *database_, size_limit);
        database_->run("COMMIT");
        database_->run("BEGIN");
    });
}

void State::close() {
    const std::lock_guard lock(mutex_);
    writable_ = false;
    database_.reset();
    lock_.reset();
}

std::optional<Bytes> State::get(Section section, std::uint64_t id) {
    std::optional<Bytes> found;
    read([&] {
        database_->run(in_section("SELECT id, checksum, value FROM {} WHERE id = ?", section), {id},
                       checked(section, [&](std::uint64_t, ByteView value) { found = value; }));
    });
    return found;
}

void State::for_each(Section section, const std::function<void(std::uint64_t, ByteView)>& visit) {
    read([&] {
        database_->run(in_section("SELECT id, checksum, value FROM {}", section), {},
                       checked(section, visit));
    });
}

void State::put(Section section, std::uint64_t id, ByteView value) {
    const std::uint64_t sum = checksum(section, id, value);
    write([&] {
        database_->run(in_section("REPLACE INTO {} VALUES (?, ?, ?)", section), {id, sum}, {}, value);
    });
}

void State::erase(Section section, std::uint64_t id) {
    write([&] { database_->run(in_section("DELETE FROM {} WHERE id = ?", section), {id}); });
}

void State::touch(std::uint64_t id) {
    const std::uint64_t now = host_.clock.now();
    write([&] { database_->run("REPLACE INTO uses VALUES (?, ?)", {id, now}); });
}

bool State::put_large(std::uint64_t id, const Disk::Pieces& pieces) {
    if (!writable_) return false;
    try {
        host_.disk.write_pieces(result_file(id), pieces);
        return true;
    } catch (const Error& error) {
        const std::lock_guard lock(mutex_);
        trouble_ = error.diagnostic().message;
        return false;
    }
}

Bytes State::get_large(std::uint64_t id) const {
    return host_.disk.read(result_file(id));
}

std::optional<std::string> State::trouble() const {
    const std::lock_guard lock(mutex_);
    return trouble_;
}

}  // namespace difbuild
