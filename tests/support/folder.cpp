#include "support/folder.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "support/files.h"

namespace difbuild::test {

namespace fs = std::filesystem;

Folder::Folder() : path_(fs::temp_directory_path() / "difbuild-test-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void Folder::write(const std::string& relative, ByteView bytes) const {
    fs::create_directories(fs::path(*this / relative).parent_path());
    std::ofstream file(*this / relative, std::ios::binary);
    if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + relative);
}

Bytes Folder::read(const std::string& relative) const {
    return read_file(*this / relative);
}

bool Folder::has(const std::string& relative) const {
    return fs::exists(*this / relative);
}

void Folder::remove(const std::string& relative) const {
    fs::remove_all(*this / relative);
}

std::vector<std::string> Folder::files(const std::string& relative) const {
    std::vector<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(*this / relative)) {
        if (entry.is_regular_file()) paths.push_back(entry.path().lexically_relative(*this / relative));
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

void copy_tree(const std::string& source, const std::string& folder) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
        if (entry.is_regular_file())
            write_file_atomically(folder / entry.path().lexically_relative(source), read_file(entry.path()));
    }
}

}  // namespace difbuild::test
