#include "support/folder.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/files.h"
#include "support/paths.h"

namespace difbuild::test {

namespace fs = std::filesystem;

namespace {

// mingw takes a plain string to be Latin-1.
fs::path from_utf8(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace

Folder::Folder() {
    // Under Wine too it is Linux's folder, which Linux's tools can reach.
    const std::string given = native_system().variable("TMPDIR");
    path_ = normal_path(linux_path(given.empty() ? "/tmp" : given) + "/difbuild-test-" + unique_name());
    real_disk()->make_folders(path_);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void Folder::write(const std::string& relative, ByteView bytes) const {
    fs::create_directories(from_utf8(*this / relative).parent_path());
    std::ofstream file(from_utf8(*this / relative), std::ios::binary);
    if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + relative);
}

Bytes Folder::read(const std::string& relative) const {
    return read_file(*this / relative);
}

bool Folder::has(const std::string& relative) const {
    return fs::exists(from_utf8(*this / relative));
}

void Folder::remove(const std::string& relative) const {
    fs::remove_all(from_utf8(*this / relative));
}

std::vector<std::string> Folder::files(const std::string& relative) const {
    std::vector<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from_utf8(*this / relative))) {
        if (entry.is_regular_file())
            paths.push_back(to_utf8(entry.path().lexically_relative(from_utf8(*this / relative))));
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

void copy_tree(const std::string& source, const std::string& folder) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from_utf8(source))) {
        if (entry.is_regular_file())
            write_file_atomically(
                join_path(folder, to_utf8(entry.path().lexically_relative(from_utf8(source)))),
                read_file(to_utf8(entry.path())));
    }
}

}  // namespace difbuild::test
