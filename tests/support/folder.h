#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace difbuild::test {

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
    // The contents of `source`, made writable.
    void copy_from(const std::string& source) const;

private:
    std::string path_;
};

}  // namespace difbuild::test
