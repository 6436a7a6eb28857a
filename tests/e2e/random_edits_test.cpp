#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>

#include "base/data/random.h"
#include "e2e/game.h"

namespace difbuild::test {
namespace {

class Editor {
public:
    Editor(const Folder& folder, unsigned seed) : folder_(folder), random_(seed) {}

    void edit() {
        const bool is_map = below(2) == 0;
        const Words& names = is_map ? maps_ : textures_;
        const std::string path = pick(names);
        switch (below(7)) {
            case 0: return put(path, std::nullopt);
            case 1: return rename(path, pick(names));
            case 2: return undo();
            case 3: return backdate(path, is_map);
            default: return put(path, content(is_map));
        }
    }

private:
    int below(std::size_t count) { return static_cast<int>(random_.below(count)); }
    std::string pick(const Words& words) { return words[below(words.size())]; }

    Bytes content(bool is_map) {
        if (!is_map) return png(8 << below(3), below(2));
        if (below(12) == 0) return "{ broken";
        return Hut{.level = below(3),
                   .heading = pick({"", "// note\n"}),
                   .pillar_texture = pick({"wall", "wood", "rare"}),
                   .pillar_x = 8 * below(3),
                   .lamp = 100 + below(2),
                   .door_width = 16 + below(2)}
            .text();
    }

    std::optional<Bytes> now(const std::string& path) const {
        return folder_.has(path) ? std::optional(folder_.read(path)) : std::nullopt;
    }

    void set(const std::string& path, const std::optional<Bytes>& bytes) const {
        bytes ? folder_.write(path, *bytes) : folder_.remove(path);
    }

    void put(const std::string& path, const std::optional<Bytes>& bytes) {
        history_.emplace_back(path, now(path));
        set(path, bytes);
    }

    void rename(const std::string& from, const std::string& to) {
        if (from == to || !folder_.has(from)) return;
        put(to, "");
        history_.emplace_back(from, now(from));
        std::filesystem::rename(folder_ / from, folder_ / to);
    }

    void backdate(const std::string& path, bool is_map) {
        put(path, content(is_map));
        run({folder_.path(), {"touch", "-d", "2001-01-01", path}});
    }

    void undo() {
        if (history_.empty()) return;
        set(history_.back().first, history_.back().second);
        history_.pop_back();
    }

    const Words maps_{"data/hut/hut_0.map", "data/hut/hut_1.map", "data/hut/HUT_2.MAP", "data/hut/shed.map",
                      "data/new/hut_0.map"};
    // Most of these shadow another.
    const Words textures_{"data/wall.png", "data/hut/wall.png", "data/hut/old/WALL.png", "data/hut/floor.png",
                          "data/rare.png", "data/new/rare.png", "data/hut/Wood.png"};
    const Folder& folder_;
    Random random_;
    std::vector<std::pair<std::string, std::optional<Bytes>>> history_;
};

TEST_CASE("after any sequence of edits the outputs are those of a clean build") {
    const char* asked = std::getenv("DIFBUILD_EDIT_SEEDS");
    const unsigned seeds = asked != nullptr ? std::stoul(asked) : 4;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        const Game game;
        const bool placeholders = seed % 4 >= 2;
        if (placeholders) game.write("difbuild.yaml", "options: {missing-textures: placeholder}");
        Editor editor(game, seed);
        for (int step = 0; step < 20; ++step) {
            INFO("seed ", seed, ", step ", step);
            for (int i = 0; i <= step % 3; ++i) editor.edit();
            // Sometimes a partial build comes between.
            if (step % 5 == 4) difbuild(game, {crate_dif});
            difbuild(game, {seed % 2 == 0 ? "-j1" : "-j4"});
            check_equals_clean_build(game, {seed % 2 == 0 ? "-j4" : "-j1"});
        }
    }
}

}  // namespace
}  // namespace difbuild::test
