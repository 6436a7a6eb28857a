// The functions of libzip that we use, each forwarded to the real one.
#include <zip.h>

#include "platform/posix/on_demand/shared_library.h"

namespace {

const difbuild::SharedLibrary& library() {
    static const difbuild::SharedLibrary loaded(DIFBUILD_SONAME);
    return loaded;
}

}  // namespace

int zip_close(zip_t* archive) {
    return DIFBUILD_REAL(zip_close)(archive);
}

void zip_discard(zip_t* archive) {
    return DIFBUILD_REAL(zip_discard)(archive);
}

zip_int64_t zip_file_add(zip_t* archive, const char* name, zip_source_t* source, zip_flags_t flags) {
    return DIFBUILD_REAL(zip_file_add)(archive, name, source, flags);
}

int zip_file_set_dostime(zip_t* archive, zip_uint64_t index, zip_uint16_t time, zip_uint16_t date,
                         zip_flags_t flags) {
    return DIFBUILD_REAL(zip_file_set_dostime)(archive, index, time, date, flags);
}

int zip_file_set_external_attributes(zip_t* archive, zip_uint64_t index, zip_flags_t flags,
                                     zip_uint8_t system, zip_uint32_t attributes) {
    return DIFBUILD_REAL(zip_file_set_external_attributes)(archive, index, flags, system, attributes);
}

zip_t* zip_open_from_source(zip_source_t* source, int flags, zip_error_t* error) {
    return DIFBUILD_REAL(zip_open_from_source)(source, flags, error);
}

int zip_set_file_compression(zip_t* archive, zip_uint64_t index, zip_int32_t method, zip_uint32_t level) {
    return DIFBUILD_REAL(zip_set_file_compression)(archive, index, method, level);
}

zip_source_t* zip_source_buffer(zip_t* archive, const void* data, zip_uint64_t size, int owned) {
    return DIFBUILD_REAL(zip_source_buffer)(archive, data, size, owned);
}

zip_source_t* zip_source_buffer_create(const void* data, zip_uint64_t size, int owned, zip_error_t* error) {
    return DIFBUILD_REAL(zip_source_buffer_create)(data, size, owned, error);
}

int zip_source_close(zip_source_t* source) {
    return DIFBUILD_REAL(zip_source_close)(source);
}

void zip_source_free(zip_source_t* source) {
    return DIFBUILD_REAL(zip_source_free)(source);
}

void zip_source_keep(zip_source_t* source) {
    return DIFBUILD_REAL(zip_source_keep)(source);
}

int zip_source_open(zip_source_t* source) {
    return DIFBUILD_REAL(zip_source_open)(source);
}

zip_int64_t zip_source_read(zip_source_t* source, void* data, zip_uint64_t size) {
    return DIFBUILD_REAL(zip_source_read)(source, data, size);
}

int zip_source_stat(zip_source_t* source, zip_stat_t* status) {
    return DIFBUILD_REAL(zip_source_stat)(source, status);
}

const char* zip_strerror(zip_t* archive) {
    return DIFBUILD_REAL(zip_strerror)(archive);
}

int zip_stat(zip_t* archive, const char* name, zip_flags_t flags, zip_stat_t* status) {
    return DIFBUILD_REAL(zip_stat)(archive, name, flags, status);
}

zip_file_t* zip_fopen_index(zip_t* archive, zip_uint64_t index, zip_flags_t flags) {
    return DIFBUILD_REAL(zip_fopen_index)(archive, index, flags);
}

zip_int64_t zip_fread(zip_file_t* file, void* data, zip_uint64_t size) {
    return DIFBUILD_REAL(zip_fread)(file, data, size);
}

int zip_fclose(zip_file_t* file) {
    return DIFBUILD_REAL(zip_fclose)(file);
}
