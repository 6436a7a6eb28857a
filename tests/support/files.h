// The real disk, for tests and the benchmark. Paths are absolute, or relative to the current folder.
#pragma once

#include "platform/system.h"

namespace difbuild {

inline std::unique_ptr<Disk> real_disk() {
    return native_system().open_disk(native_system().current_folder());
}
inline Bytes read_file(const std::string& path) {
    return real_disk()->read(path);
}
inline void write_file_atomically(const std::string& path, ByteView bytes) {
    real_disk()->write(path, bytes);
}
inline Stamp stamp_of(const std::string& path) {
    return real_disk()->stamp(path);
}

}  // namespace difbuild
