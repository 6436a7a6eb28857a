// A SQLite connection. Not thread-safe.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/data/bytes.h"

struct sqlite3;
struct sqlite3_stmt;

namespace difbuild {

class Database {
public:
    // What every call throws.
    struct Failure {
        std::string message;
        bool is_damage = true;  // And not the disk's refusal, which leaves the file sound.
    };

    struct Row {
        sqlite3_stmt* statement;
        std::int64_t number(int column) const;
        ByteView bytes(int column) const;
    };

    Database(const std::string& path, bool create);

    // The numbers are bound first, then the blob.
    void run(const std::string& sql, std::initializer_list<std::uint64_t> numbers = {},
             const std::function<void(const Row&)>& visit = {}, std::optional<ByteView> blob = {});
    std::int64_t number(const std::string& sql);

private:
    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    std::unique_ptr<sqlite3, Close> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace difbuild
