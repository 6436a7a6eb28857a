#pragma once

#include "formats/dif/dif.h"
#include "scan/bundle.h"
#include "scan/fixture.h"

namespace difbuild::scan {

using Paths = std::vector<std::string>;

struct Shipping : Tree {
    // An interior that was compiled with these textures, and has a surface of each.
    void interior(const std::string& path, const std::vector<Lookup>& textures, std::uint32_t border = 0) {
        dif::Interior level{.normals = {{0, 0, 1}}, .planes = {{}}, .texgens = {{}}, .materials = {"NULL"}};
        level.lighting.border = border;
        for (const Lookup& texture : textures) {
            level.surfaces.push_back({.material = static_cast<std::uint16_t>(level.materials.size())});
            level.materials.push_back(texture.name);
        }
        write(path, dif::write({.levels = {level}}));
        measured[path] = textures;
    }

    Paths gather(const Paths& include) {
        DiskView now(*root_disk);
        Diagnostics diagnostics;
        request.include = include;
        request.measured = [&](const std::string& dif) { return measured[dif]; };
        files = gather_bundle(now, request, diagnostics);
        failed = diagnostics.failed();
        problems.clear();
        for (const Diagnostic& diagnostic : diagnostics.list()) problems += to_string(diagnostic) + "\n";
        Paths paths;
        for (const BundledFile& file : files) paths.push_back(file.path);
        return paths;
    }

    bool said(std::string_view text) const { return problems.find(text) != std::string::npos; }

    BundleRequest request{.output = "dist/out"};
    std::map<std::string, std::vector<Lookup>> measured;
    std::vector<BundledFile> files;
    std::string problems;
    bool failed = false;
};

}  // namespace difbuild::scan
