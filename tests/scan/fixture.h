#pragma once

#include "platform/disk_view.h"
#include "support/files.h"
#include "support/folder.h"
#include "support/samples.h"

namespace difbuild::scan {

// A project with room above it.
struct Tree {
    static std::unique_ptr<Disk> open_root(const std::string& root) {
        real_disk()->make_folders(root);
        return native_system().open_disk(root);
    }
    std::string absolute_path(std::string_view path) const {
        return difbuild::absolute_path(outer / "game", path);
    }

    void write(const std::string& path, ByteView bytes) const { outer.write("game/" + path, bytes); }
    void paint(const std::string& path, std::uint32_t side = 8) const {
        const image::Image picture = test::flat_image(side, side);
        write(path, path.ends_with(".jpg") ? image::write_jpeg(picture, 50) : image::write_png(picture));
    }

    test::Folder outer;
    std::unique_ptr<Disk> root_disk = open_root(outer / "game");
    DiskView disk{*root_disk};
};

}  // namespace difbuild::scan
