#include "engine/state/database.h"

#include <sqlite3.h>

namespace difbuild {
namespace {

void check(int result) {
    const int code = result & 0xFF;
    if (code == SQLITE_OK) return;
    const bool refused =
        code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_READONLY || code == SQLITE_BUSY;
    throw Database::Failure{sqlite3_errstr(code), !refused};
}

}  // namespace

std::int64_t Database::Row::number(int column) const {
    return sqlite3_column_int64(statement, column);
}

ByteView Database::Row::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))};
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(const std::string& path, bool create) {
    // Even a reader must be able to undo the half of a transaction that a killed writer left.
    const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_NOFOLLOW;
    sqlite3* connection = nullptr;
    const int result =
        sqlite3_open_v2(path.c_str(), &connection, flags | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
    connection_.reset(connection);
    check(result);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

void Database::run(const std::string& sql, std::initializer_list<std::uint64_t> numbers,
                   const std::function<void(const Row&)>& visit, std::optional<ByteView> blob) {
    auto& prepared = statements_[sql];
    sqlite3_stmt* statement = prepared.get();
    if (statement == nullptr) {
        check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
        prepared.reset(statement);
    }
    int index = 0;
    for (const std::uint64_t number : numbers)
        sqlite3_bind_int64(statement, ++index, static_cast<std::int64_t>(number));
    if (blob) sqlite3_bind_blob64(statement, ++index, blob->data(), blob->size(), SQLITE_STATIC);
    while (sqlite3_step(statement) == SQLITE_ROW) {
        if (visit) visit({statement});
    }
    check(sqlite3_reset(statement));
}

std::int64_t Database::number(const std::string& sql) {
    std::int64_t value = 0;
    run(sql, {}, [&](const Row& row) { value = row.number(0); });
    return value;
}

}  // namespace difbuild
