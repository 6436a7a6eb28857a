#include "formats/zip/archive.h"

#include <fmt/core.h>
#include <zip.h>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::zip {

Archive::Archive(ByteView bytes) : archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source == nullptr) throw std::bad_alloc();
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw Error("this is no zip archive, or it is cut off or damaged; fetch it again, or remove it");
}

std::optional<std::string> Archive::find(const std::string& name) const {
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &status) != 0) return std::nullopt;
    return status.name;
}

Bytes Archive::read(const std::string& name) const {
    const auto damaged = [&] {
        return Error(fmt::format("{} cannot be unpacked from this archive; fetch it again", name));
    };
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), 0, &status) != 0) throw damaged();
    if (status.size > max_entry_size) {
        throw Error(fmt::format("{} in this archive is over the limit of {} MiB; scale it down", name,
                                max_entry_size >> 20));
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive_.get(), status.index, 0), zip_fclose);
    // The checksum is tested only by a read that meets the end, so one byte more is asked for.
    Bytes bytes(status.size + 1, '\0');
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(status.size) ||
        zip_fread(file.get(), bytes.data() + status.size, 1) != 0)
        throw damaged();
    bytes.pop_back();
    return bytes;
}

}  // namespace difbuild::zip
