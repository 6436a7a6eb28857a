#include "engine/cache/store.h"

#include "base/text/paths.h"

namespace difbuild {
namespace {

class FolderStore : public Store {
public:
    FolderStore(Disk& disk, std::string folder, bool note_use)
        : disk_(disk), folder_(std::move(folder)), note_use_(note_use) {}

    std::optional<Bytes> get(const std::string& name) override {
        const std::string path = join_path(folder_, name);
        if (!disk_.stamp(path).exists()) return std::nullopt;
        if (note_use_) disk_.touch(path);
        return disk_.read(path);
    }

    void put(const std::string& name, ByteView bytes) override {
        disk_.write(join_path(folder_, name), bytes);
    }

private:
    Disk& disk_;
    std::string folder_;
    bool note_use_;
};

}  // namespace

std::unique_ptr<Store> folder_store(Disk& disk, std::string folder, bool note_use) {
    return std::make_unique<FolderStore>(disk, std::move(folder), note_use);
}

}  // namespace difbuild
