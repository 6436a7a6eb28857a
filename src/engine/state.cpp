#include "engine/state.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <array>
#include <map>
#include <mutex>

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/system.h"
#include "base/table.h"

namespace difbuild {
namespace {

// Raise it whenever anything that the engine stores changes its form.
constexpr std::int64_t format_version = 0x0D1F0002;
constexpr std::array<const char*, 5> shelf_names{"nodes", "summaries", "records", "heads", "bodies"};
// A killed build loses at most this much of its work.
constexpr std::int64_t commit_interval_ns = 2'000'000'000;

struct Failure {
    int code;
};

std::int64_t checksum(State::Shelf shelf, std::uint64_t id, ByteView value) {
    return static_cast<std::int64_t>(mix(mix(hash_of(value).low, id), static_cast<int>(shelf)));
}

std::string on_shelf(std::string_view sql, State::Shelf shelf) {
    return fmt::format(fmt::runtime(sql), shelf_names.at(static_cast<int>(shelf)));
}

}  // namespace

class State::Database {
public:
    using Row = std::function<void(sqlite3_stmt*)>;

    Database(Access access, const std::function<bool()>& keep_waiting) : writable(access == Access::write) {
        try {
            if (writable) make_folder();
            if (access != Access::none && stamp_of(state_folder).is_folder) {
                lock_.emplace(state_folder, writable, keep_waiting);
            }
        } catch (const Error& error) {
            trouble = error.diagnostic().message;
        }
        if (!lock_ || !lock_->held()) {
            writable = false;
            return;
        }
        if (writable) remove_tree(scratch_folder);
        for (int attempt = 0; attempt < 2 && connection_ == nullptr; ++attempt) {
            try {
                open();
            } catch (const Failure& failure) {
                close();
                if (!writable) return;
                discard();
                if (attempt > 0) fail(failure);
            }
        }
    }
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database() { close(); }

    void read(const std::function<void()>& work) {
        const std::lock_guard lock(mutex);
        try {
            if (connection_ != nullptr) work();
        } catch (const Failure& failure) {
            fail(failure);
        }
    }

    void write(const std::function<void()>& work) {
        read([&] {
            if (!writable) return;
            if (began_ == 0) began_ = nanoseconds_since_1970();
            work();
            if (began_ != 0 && nanoseconds_since_1970() - began_ > commit_interval_ns) commit();
        });
    }

    void run(const std::string& sql, std::initializer_list<std::int64_t> numbers = {}, const Row& row = {},
             std::optional<ByteView> blob = {}) {
        sqlite3_stmt*& statement = statements_[sql];
        if (statement == nullptr)
            check(sqlite3_prepare_v2(connection_, sql.c_str(), -1, &statement, nullptr));
        int index = 0;
        for (const std::int64_t number : numbers) sqlite3_bind_int64(statement, ++index, number);
        if (blob) sqlite3_bind_blob64(statement, ++index, blob->data(), blob->size(), SQLITE_STATIC);
        while (sqlite3_step(statement) == SQLITE_ROW) {
            if (row) row(statement);
        }
        check(sqlite3_reset(statement));
    }

    std::int64_t number(const std::string& sql) {
        std::int64_t value = 0;
        run(sql, {}, [&](sqlite3_stmt* row) { value = sqlite3_column_int64(row, 0); });
        return value;
    }

    // Rows of (id, checksum, value).
    static Row checked(Shelf shelf, const std::function<void(std::uint64_t, ByteView)>& visit) {
        return [shelf, &visit](sqlite3_stmt* row) {
            const std::uint64_t id = sqlite3_column_int64(row, 0);
            const auto* data = static_cast<const char*>(sqlite3_column_blob(row, 2));
            const ByteView value(data, sqlite3_column_bytes(row, 2));
            if (sqlite3_column_int64(row, 1) == checksum(shelf, id, value)) visit(id, value);
        };
    }

    void evict(std::uint64_t size_limit) {
        const auto used = [&] {
            return static_cast<std::uint64_t>(number("PRAGMA page_count") - number("PRAGMA freelist_count")) *
                   page_size;
        };
        if (used() <= size_limit) return;
        std::vector<std::int64_t> oldest_first;
        run("SELECT id FROM uses ORDER BY time", {},
            [&](sqlite3_stmt* row) { oldest_first.push_back(sqlite3_column_int64(row, 0)); });
        // Well below the limit, so that the next builds need not evict again.
        for (const std::int64_t id : oldest_first) {
            if (used() <= size_limit / 10 * 9) break;
            for (const char* table : {"heads", "bodies", "uses"})
                run(fmt::format("DELETE FROM {} WHERE id = ?", table), {id});
        }
        run("PRAGMA incremental_vacuum");
    }

    void commit() {
        run("COMMIT");
        run("BEGIN");
        began_ = 0;
    }

    std::mutex mutex;
    bool writable;
    std::optional<std::string> trouble;

private:
    static constexpr int page_size = 8192;

    static std::string file() { return join_path(state_folder, "state.db"); }

    static void check(int code) {
        if (code != SQLITE_OK) throw Failure{code & 0xFF};
    }

    static void make_folder() {
        const std::string ignore = join_path(state_folder, ".gitignore");
        if (stamp_of(ignore).size <= 0) write_file_atomically(ignore, "*\n");
    }

    static void discard() {
        for (const char* ending : {"", "-journal", "-wal", "-shm"}) remove_tree(file() + ending);
    }

    void open() {
        // Even a reader must be able to undo the half of a transaction that a killed build left.
        const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_NOFOLLOW;
        check(sqlite3_open_v2(real_path(state_folder).append("/state.db").c_str(), &connection_,
                              flags | (writable ? SQLITE_OPEN_CREATE : 0), nullptr));
        sqlite3_db_config(connection_, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
        sqlite3_db_config(connection_, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
        run("PRAGMA synchronous = OFF");
        run("PRAGMA secure_delete = OFF");
        const bool is_new = writable && number("PRAGMA page_count") == 0;
        if (is_new) {
            run(fmt::format("PRAGMA page_size = {}", page_size));
            run("PRAGMA auto_vacuum = INCREMENTAL");
        }
        run("BEGIN");
        if (is_new) {
            for (const char* name : shelf_names) {
                run(fmt::format("CREATE TABLE {} (id INTEGER PRIMARY KEY, checksum INTEGER, value BLOB)",
                                name));
            }
            run("CREATE TABLE uses (id INTEGER PRIMARY KEY, time INTEGER)");
            run(fmt::format("PRAGMA user_version = {}", format_version));
        }
        if (number("PRAGMA user_version") != format_version) throw Failure{SQLITE_NOTADB};
    }

    void close() {
        for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
        statements_.clear();
        sqlite3_close(connection_);
        connection_ = nullptr;
    }

    void fail(const Failure& failure) {
        close();
        const bool damaged = failure.code != SQLITE_FULL && failure.code != SQLITE_IOERR &&
                             failure.code != SQLITE_READONLY && failure.code != SQLITE_BUSY;
        if (writable && damaged) discard();
        if (writable) trouble = sqlite3_errstr(failure.code);
        writable = false;
    }

    std::optional<FolderLock> lock_;
    sqlite3* connection_ = nullptr;
    std::map<std::string, sqlite3_stmt*> statements_;
    std::int64_t began_ = 0;  // When the first uncommitted change was made.
};

State::State(Access access, const std::function<bool()>& keep_waiting)
    : database_(std::make_unique<Database>(access, keep_waiting)) {}

State::~State() = default;

std::optional<Bytes> State::get(Shelf shelf, std::uint64_t id) {
    std::optional<Bytes> found;
    database_->read([&] {
        database_->run(on_shelf("SELECT id, checksum, value FROM {} WHERE id = ?", shelf),
                       {static_cast<std::int64_t>(id)},
                       Database::checked(shelf, [&](std::uint64_t, ByteView value) { found = value; }));
    });
    return found;
}

void State::for_each(Shelf shelf, const std::function<void(std::uint64_t, ByteView)>& visit) {
    database_->read([&] {
        database_->run(on_shelf("SELECT id, checksum, value FROM {}", shelf), {},
                       Database::checked(shelf, visit));
    });
}

void State::put(Shelf shelf, std::uint64_t id, ByteView value) {
    const std::int64_t sum = checksum(shelf, id, value);
    database_->write([&] {
        database_->run(on_shelf("REPLACE INTO {} VALUES (?, ?, ?)", shelf),
                       {static_cast<std::int64_t>(id), sum}, {}, value);
    });
}

void State::erase(Shelf shelf, std::uint64_t id) {
    database_->write([&] {
        database_->run(on_shelf("DELETE FROM {} WHERE id = ?", shelf), {static_cast<std::int64_t>(id)});
    });
}

void State::touch(std::uint64_t id) {
    database_->write([&] {
        database_->run("REPLACE INTO uses VALUES (?, ?)",
                       {static_cast<std::int64_t>(id), nanoseconds_since_1970()});
    });
}

bool State::writable() const {
    const std::lock_guard lock(database_->mutex);
    return database_->writable;
}

void State::commit(std::uint64_t size_limit) {
    database_->write([&] {
        database_->evict(size_limit);
        database_->commit();
    });
}

std::optional<std::string> State::trouble() const {
    const std::lock_guard lock(database_->mutex);
    return database_->trouble;
}

}  // namespace difbuild
