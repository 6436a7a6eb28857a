#include "engine/cache/store.h"

#include <filesystem>

#include "base/text/paths.h"
#include "platform/files.h"
#include "platform/system.h"

namespace difbuild {
namespace {

class FolderStore : public Store {
public:
    FolderStore(std::string folder, bool note_use) : folder_(std::move(folder)), note_use_(note_use) {}

    std::optional<Bytes> get(const std::string& name) override {
        const std::string path = join_path(folder_, name);
        if (!stamp_of(path).exists()) return std::nullopt;
        std::error_code ignored;  // The entry may be another user's.
        if (note_use_)
            std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
        return read_file(path);
    }

    void put(const std::string& name, ByteView bytes) override {
        write_file_atomically(join_path(folder_, name), bytes);
    }

private:
    std::string folder_;
    bool note_use_;
};

}  // namespace

std::unique_ptr<Store> folder_store(std::string folder, bool note_use) {
    return std::make_unique<FolderStore>(std::move(folder), note_use);
}

}  // namespace difbuild
