#pragma once

#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::test {

// The copy is writable, whatever the source is.
void copy_tree(const std::string& source, const std::string& folder);

// A real temporary folder, removed with this object. Paths are relative to it.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const std::string& path() const { return path_; }
    std::string operator/(const std::string& relative) const { return path_ + "/" + relative; }

    // In place, as most editors save.
    void write(const std::string& relative, ByteView bytes) const;
    Bytes read(const std::string& relative) const;
    bool has(const std::string& relative) const;
    void remove(const std::string& relative) const;
    // Every file below one of its folders, sorted, relative to that.
    std::vector<std::string> files(const std::string& relative = {}) const;
    void copy_from(const std::string& source) const { copy_tree(source, path_); }

private:
    std::string path_;
};

}  // namespace difbuild::test
