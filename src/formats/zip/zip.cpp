#include "formats/zip/zip.h"

#include <zip.h>

#include <memory>
#include <tuple>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"

namespace difbuild::zip {
namespace {

// Noon on 1 January 2000. libzip takes it to local time and back, and no zone moved its clocks then.
constexpr zip_uint16_t dos_date = (2000 - 1980) << 9 | 1 << 5 | 1;
constexpr zip_uint16_t dos_time = 12 << 11;
constexpr zip_uint32_t plain_file_mode = 0100644U << 16;
constexpr zip_uint32_t deflate_level = 6;

[[noreturn]] void fail(const char* cause) {
    throw Error(std::string("cannot make the zip: ") + cause);
}

void add(zip_t* archive, const Entry& entry) {
    zip_source_t* source = zip_source_buffer(archive, entry.bytes.data(), entry.bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive, entry.name.c_str(), source, ZIP_FL_ENC_GUESS);
    if (index < 0) zip_source_free(source);
    const std::string_view name = name_of(entry.name);
    const bool packed_already = matches_pattern("*.png", name) || matches_pattern("*.jpg", name);
    if (index < 0 || zip_file_set_dostime(archive, index, dos_time, dos_date, 0) != 0 ||
        zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, plain_file_mode) != 0 ||
        zip_set_file_compression(archive, index, packed_already ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                 deflate_level) != 0) {
        fail(zip_strerror(archive));
    }
}

}  // namespace

Bytes write(const std::vector<Entry>& entries) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    if (!archive) throw std::bad_alloc();
    zip_source_keep(buffer.get());  // The archive has taken the first reference.
    for (const Entry& entry : entries) add(archive.get(), entry);
    if (zip_close(archive.get()) != 0) fail(zip_strerror(archive.get()));
    std::ignore = archive.release();

    zip_stat_t status;
    if (zip_source_stat(buffer.get(), &status) != 0 || zip_source_open(buffer.get()) != 0)
        fail("it cannot be read back");
    Bytes bytes(status.size, '\0');
    const zip_int64_t size = zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    if (size != static_cast<zip_int64_t>(bytes.size())) fail("it cannot be read back");
    return bytes;
}

}  // namespace difbuild::zip
