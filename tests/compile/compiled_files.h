#pragma once

#include "compiled.h"
#include "sources.h"

namespace difbuild::test {

inline Compiled compiled_files(const SourceFiles& files, const OptionTexts& options = {}) {
    const DirectRun run = run_on_files(files, options);
    Compiled result{dif::File{}};
    result.failed = run.failed;
    for (const Diagnostic& diagnostic : run.diagnostics) result.messages += to_string(diagnostic) + '\n';
    for (const DirectRun::Output& output : run.outputs) {
        if (output.path == "a.dif") result.file = dif::read(output.bytes);
    }
    return result;
}

// The texture coordinates of the drawn surface at this point in map units, in whole textures.
inline std::array<double, 2> uv_at(const Compiled& compiled, const Vec3& point) {
    const dif::Surface* surface = compiled.surface_at(point);
    REQUIRE(surface != nullptr);
    const auto& [u, v] = compiled.level().texgens.at(surface->texgen);
    const auto along = [&](const dif::Plane& p) {
        return (p[0] * point.x + p[1] * point.y + p[2] * point.z) / 32 + p[3];
    };
    return {along(u), along(v)};
}

// Whether they show the same point of a texture that repeats.
inline bool same_texel(const std::array<double, 2>& a, const std::array<double, 2>& b) {
    return std::abs(std::remainder(a[0] - b[0], 1)) < 1e-3 && std::abs(std::remainder(a[1] - b[1], 1)) < 1e-3;
}

// Of the line that first holds `part`.
inline std::string line_of(const std::string& text, const std::string& part) {
    const std::string before = text.substr(0, text.find(part));
    return std::to_string(std::ranges::count(before, '\n') + 1);
}

}  // namespace difbuild::test
