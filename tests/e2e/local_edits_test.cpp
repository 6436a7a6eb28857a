// The guard for reuse below the stage: whatever a watcher has kept from earlier saves, it must write what a
// clean build writes.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <thread>

#include "base/data/random.h"
#include "e2e/game.h"
#include "support/seed_count.h"

namespace difbuild::test {
namespace {

constexpr bool sanitized = DIFBUILD_SANITIZED != 0;

struct Brush {
    std::string owner;  // The class of its entity, which for the world is empty.
    Point low, high;
    std::string texture = "wall";
    double slope = 0;  // By how much its top falls along x.

    std::string text() const {
        std::string box = box_text(low, high, texture);
        if (slope == 0) return box;
        const Point top{low[0], low[1], high[2]};
        const std::string cut =
            face_text({top[0], high[1], top[2]}, {high[0], top[1], top[2] - slope}, top, texture);
        return "{\n" + cut + box.substr(2);
    }
};

struct Thing {
    std::string class_name;
    Point origin;
    Words keys;
};

// Houses with portals in their doorways, close enough to light and shade each other, and a designer who makes
// small changes to them at random.
class Hamlet {
public:
    Hamlet(int houses, std::uint64_t seed)
        : random_(seed), houses_(houses), across_(static_cast<int>(std::ceil(std::sqrt(houses)))) {
        for (int house = 0; house < houses; ++house) {
            build_house(corner_of(house));
            for (int i = 0; i < 3; ++i) now_.brushes.push_back(furniture(house));
            now_.lights.push_back(light(house));
        }
    }

    std::string text() const {
        std::string world, entities;
        for (const Brush& brush : now_.brushes) {
            if (brush.owner.empty()) world += brush.text();
            if (!brush.owner.empty()) entities += entity_text(brush.owner, {}, brush.text());
        }
        for (const auto* things : {&now_.lights, &now_.items}) {
            for (const auto& [class_name, at, keys] : *things) {
                Words all = keys;
                all.insert(all.end(), {"origin", fmt::format("{} {} {}", at[0], at[1], at[2])});
                entities += entity_text(class_name, all);
            }
        }
        return std::string(now_.blank_lines, '\n') +
               entity_text("worldspawn", {"ambient_color", now_.ambient, "light_geometry_scale", now_.lumel},
                           world) +
               entities;
    }

    // Returns what it did.
    std::string edit() {
        const int kind = below(20);
        if (kind == 0 && !history_.empty()) {
            now_ = history_.at(below(history_.size()));
            return "undo";
        }
        history_.push_back(now_);
        const int house = below(houses_);
        if (kind < 7) return "light " + edit_one(now_.lights, light(house));
        if (kind < 16) return "brush " + edit_one(now_.brushes, furniture(house));
        if (kind < 18) return "item " + edit_one(now_.items, item(house));
        now_.blank_lines = below(4);
        if (below(2) == 0) now_.ambient = pick({"0 0 0", "20 20 30", "60 40 40"});
        if (below(4) == 0) now_.lumel = pick({"16", "32", "64"});
        return "worldspawn";
    }

    int below(std::size_t count) { return static_cast<int>(random_.below(count)); }
    std::string pick(const Words& words) { return words[below(words.size())]; }

private:
    struct Map {
        std::vector<Brush> brushes;
        std::vector<Thing> lights;
        std::vector<Thing> items;
        std::string ambient = "20 20 30";
        std::string lumel = "32";
        int blank_lines = 0;
    };

    Point corner_of(int house) const {
        const int row = house / across_;
        return {320.0 * (house % across_), 320.0 * row, 0};
    }

    // Mostly on the grid, where faces come to touch and to share planes.
    double length(int most) { return below(4) == 0 ? below(4 * most) / 4.0 : 8.0 * below(most / 8); }

    // In the house or in the street.
    Point spot(int house) {
        const Point corner = corner_of(house);
        return {corner[0] + length(288) - 32, corner[1] + length(288) - 64, length(112)};
    }

    void build_house(const Point& at) {
        const auto add = [&](const Point& low, const Point& high, const std::string& owner = {}) {
            now_.brushes.push_back({owner,
                                    {at[0] + low[0], at[1] + low[1], low[2]},
                                    {at[0] + high[0], at[1] + high[1], high[2]},
                                    owner.empty() ? "wall" : "NULL"});
        };
        add({-64, -96, -16}, {256, 224, 0});
        add({-16, -16, 128}, {208, 208, 144});
        add({-16, -16, 0}, {0, 208, 128});
        add({192, -16, 0}, {208, 208, 128});
        add({0, 192, 0}, {192, 208, 128});
        add({0, -16, 0}, {64, 0, 128});
        add({128, -16, 0}, {192, 0, 128});
        if (below(4) > 0) add({64, -10, 0}, {128, -6, 128}, "portal");
    }

    std::string texture() { return pick({"wall", "wood", "stone", "wood", "stone", "NULL"}); }

    Brush furniture(int house) {
        Point low = spot(house);
        if (below(2) == 0) low[2] = 0;
        const Point high{low[0] + 8 + length(96), low[1] + 8 + length(96), low[2] + 8 + length(64)};
        const std::string owner = below(12) == 0 ? pick({"collision", "vehicle_collision", "door_elevator"})
                                                 : pick({"", "", "detail"});
        return {owner, low, high, texture(), below(3) == 0 ? (high[2] - low[2]) / 2 : 0};
    }

    Thing light(int house) {
        Point at = spot(house);
        at[2] += 10;
        const std::string colour = pick({"255 220 170", "80 120 255", "255 255 255"});
        const std::string class_name = below(5) == 0 ? pick({"light_pulse", "light_strobe"}) : "light_omni";
        return {class_name,
                at,
                {class_name == "light_omni" ? "color" : "color2", colour, "falloff1", "32", "falloff2",
                 pick({"128", "256", "400"}), "alarm_type", below(8) == 0 ? pick({"1", "2"}) : "0"}};
    }

    Thing item(int house) { return {"GemItem", spot(house), {"game_class", "Item", "datablock", "Gem"}}; }

    void shift(Point& point, const Point& by) {
        for (int axis = 0; axis < 3; ++axis) point[axis] += by[axis];
    }
    void move(Thing& thing, const Point& by) { shift(thing.origin, by); }
    void move(Brush& brush, const Point& by) {
        shift(brush.low, by);
        shift(brush.high, by);
    }
    void restyle(Thing& thing, const Thing& like) { thing = {like.class_name, thing.origin, like.keys}; }
    void restyle(Brush& brush, const Brush& like) {
        if (brush.owner == "portal") return;
        brush.texture = like.texture;
        if (below(3) == 0) brush.owner = like.owner;
    }

    template <class T>
    std::string edit_one(std::vector<T>& all, const T& fresh) {
        const int kind = all.empty() ? 0 : below(8);
        const auto anywhere = [&] { return all.begin() + below(all.size() + 1); };
        if (kind < 2) {
            all.insert(anywhere(), fresh);
            return "added";
        }
        const auto chosen = all.begin() + below(all.size());
        if (kind < 5) {
            move(*chosen, {length(48) - 24, length(48) - 24, below(2) == 0 ? 0 : length(32) - 16});
            return "moved";
        }
        if (kind == 5) {
            restyle(*chosen, fresh);
            return "restyled";
        }
        const T taken = *chosen;
        if (kind == 6 || below(2) == 0) all.erase(chosen);
        if (kind == 6) return "removed";
        // Of two brushes with a face in common, the later in the file wins.
        all.insert(anywhere(), taken);
        return "copied or put elsewhere in the file";
    }

    Random random_;
    int houses_;
    int across_;
    Map now_;
    std::vector<Map> history_;
};

using Files = std::map<std::string, Bytes>;

void write_all(const Folder& folder, const Files& files) {
    for (const auto& [path, bytes] : files) {
        if (!folder.has(path) || folder.read(path) != bytes) folder.write(path, bytes);
    }
}

// With their lines. Those of the stages come from the stored results.
std::string warnings_in(const Folder& folder) {
    std::multiset<std::string> sorted;
    for (const Event& event : difbuild_json(folder, {"check", "hamlet.map"}).events("diagnostic"))
        sorted.insert(fmt::format("{}:{}: {}\n", event["file"], event["line"], event["message"]));
    std::string text;
    for (const std::string& line : sorted) text += line;
    return text;
}

class Trial {
public:
    Trial(int houses, std::uint64_t seed, std::string lighting)
        : hamlet_(houses, seed), lighting_(std::move(lighting)) {
        for (const char* name : {"wall.png", "wood.png", "stone.png"}) files_[name] = png(16);
        set_option("target: tge");
        files_["hamlet.map"] = hamlet_.text();
        write_all(watched_, files_);
        watcher_.emplace(difbuild_in(watched_, {"watch", "--json", seed % 2 == 0 ? "-j2" : "-j1"}));
        watcher_->wait_for(R"("event":"done")");
    }

    void step(int number) {
        std::string done = hamlet_.edit();
        // A save that is broken, or that the next one overtakes, may leave a memo half renewed.
        if (const int mishap = hamlet_.below(8); mishap < 2) {
            const std::string text = hamlet_.text();
            watched_.write("hamlet.map", mishap == 0 ? text.substr(0, text.size() / 2) : text);
            std::this_thread::sleep_for(std::chrono::milliseconds(hamlet_.below(40)));
            done += ", a hasty save, " + hamlet_.edit();
        }
        if (hamlet_.below(4) == 0) done += ", " + hamlet_.edit();
        if (hamlet_.below(8) == 0) files_["wood.png"] = png(8 << hamlet_.below(3));
        if (hamlet_.below(10) == 0) {
            done += ", " + set_option(hamlet_.pick({"target: tge", "target: mbu", "target: tribes2",
                                                    "sealed-rooms: keep", "low-detail: true"}));
        }
        INFO("step ", number, ": ", done);
        files_["hamlet.map"] = hamlet_.text();
        // The build that writes this crate is the one that has seen all the rest.
        files_["crate.map"] = crate_map("wall", 8 + number) + "// " + std::to_string(number) + '\n';
        watcher_->while_paused([&] { write_all(watched_, files_); });
        watcher_->wait_for(R"("path":"crate.dif")");
        watcher_->wait_for(R"("event":"done")");
        compare(number);
    }

private:
    std::string set_option(const std::string& option) {
        files_["difbuild.yaml"] = fmt::format("options: {{lighting: {}, {}}}", lighting_, option);
        return option;
    }

    void compare(int number) const {
        const Folder clean;
        write_all(clean, files_);
        const Run result = difbuild(clean, {number % 2 == 0 ? "-j1" : "-j3"});
        REQUIRE_MESSAGE(result.status == 0, result.err);
        const Bytes expected = clean.read("hamlet.dif");
        REQUIRE_MESSAGE((watched_.read("hamlet.dif") == expected), "watch wrote other bytes");
        REQUIRE(warnings_in(watched_) == warnings_in(clean));

        write_all(rebuilt_, files_);
        difbuild(rebuilt_, {number % 2 == 0 ? "-j4" : "-j1"});
        REQUIRE_MESSAGE((rebuilt_.read("hamlet.dif") == expected), "a separate run wrote other bytes");
    }

    Hamlet hamlet_;
    std::string lighting_;
    Files files_;
    Folder watched_;
    Folder rebuilt_;
    std::optional<Process> watcher_;
};

void try_edits(int houses, std::uint64_t seed, const std::string& lighting, int steps) {
    INFO(houses, " houses, seed ", seed);
    Trial trial(houses, seed, lighting);
    for (int number = 0; number < steps; ++number) trial.step(number);
}

TEST_CASE("after local edits to a large map, watch and separate runs write what a clean build does") {
    constexpr std::array sizes{9, 100, 30, 4};
    for (std::uint64_t seed = 0; seed < seed_count(sanitized ? 1 : 2); ++seed) {
        const int houses = sizes.at(seed % sizes.size());
        try_edits(houses, seed, "classic", houses == 100 || sanitized ? 10 : 30);
    }
}

TEST_CASE("after local edits with smooth lighting, watch writes what a clean build does") {
    for (std::uint64_t seed = 0; seed < seed_count(1); ++seed)
        try_edits(sanitized ? 1 : seed % 2 == 0 ? 4 : 16, seed, "smooth", sanitized ? 3 : 10);
}

}  // namespace
}  // namespace difbuild::test
