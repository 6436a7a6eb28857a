#pragma once

#include <filesystem>

#include "scan/disk_view.h"
#include "support/folder.h"
#include "support/samples.h"

namespace difbuild::scan {

// A project whose root is the current folder, with room above it.
struct Tree {
    Tree() {
        std::filesystem::create_directory(outer / "game");
        std::filesystem::current_path(outer / "game");
    }
    ~Tree() {
        std::error_code ignored;
        std::filesystem::current_path(before, ignored);
    }

    void write(const std::string& path, ByteView bytes) const { outer.write("game/" + path, bytes); }
    void paint(const std::string& path, std::uint32_t side = 8) const {
        write(path, image::write_png(test::flat_image(side, side)));
    }

    std::filesystem::path before = std::filesystem::current_path();
    test::Folder outer;
    DiskView disk;
};

}  // namespace difbuild::scan
