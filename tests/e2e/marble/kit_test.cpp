// The example map of the TrenchBroom kit, against the mission that its author made of it in OpenMBU.
#include <cmath>
#include <numbers>

#include "plank.h"
#include "support/files.h"

namespace difbuild::test::marble {
namespace {

std::vector<double> numbers_of(const Object& object, std::string_view key) {
    std::vector<double> numbers;
    for (const auto word : split(object.value(key), " ")) numbers.push_back(std::stod(std::string(word)));
    return numbers;
}

// Where a point of the object's own space comes to lie.
Point place_of(const Object& object, const Point& own) {
    const auto at = numbers_of(object, "position"), turn = numbers_of(object, "rotation");
    const auto scale = numbers_of(object, "scale");
    const double angle = -turn.at(3) * std::numbers::pi / 180;
    const Point p{own[0] * scale.at(0), own[1] * scale.at(1), own[2] * scale.at(2)};
    const double along = turn[0] * p[0] + turn[1] * p[1] + turn[2] * p[2];
    Point placed{};
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        placed[i] = at.at(i) + p[i] * std::cos(angle) + (turn[j] * p[k] - turn[k] * p[j]) * std::sin(angle) +
                    turn[i] * along * (1 - std::cos(angle));
    }
    return placed;
}

// The largest over the origin and the tips of the three axes, so that a wrong turn or scale counts too.
double distance(const Object& a, const Object& b) {
    double largest = 0;
    for (const Point& own : {Point{0, 0, 0}, Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
        const Point p = place_of(a, own), q = place_of(b, own);
        largest = std::max(largest, std::hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]));
    }
    return largest;
}

// By what they are and the group that they are in. The sky, the menu's camera, the scenery and the bounds are
// not in the map.
void gather(const Object& group, std::multimap<std::string, const Object*>& objects) {
    for (const Object& object : group.children) {
        gather(object, objects);
        if (!object.is("InteriorInstance") && !object.is("Item") && !object.is("SpawnSphere")) continue;
        if (object.name == "CameraObj") continue;
        objects.emplace(fmt::format("{} {} {}{} {}", group.name, object.class_name, object.value("dataBlock"),
                                    object.value("interiorFile"), object.value("gemDataBlock")),
                        &object);
    }
}

TEST_CASE("the kit's example map gives the objects of its author's mission" *
          doctest::skip(!shared_path("corpus/missions"))) {
    const std::string corpus = shared_path("corpus").value_or("");
    const Folder folder;
    folder.copy_from(corpus + "/torque/trenchbroom");
    folder.write("difbuild.yaml", R"(options: {target: mbu, missing-textures: placeholder}
interiors: [{maps: Maps/Hailey_Example.map, textures: assets/textures}]
assets: [{rule: marble-level, map: Maps/Hailey_Example.map, thumbnail: false}])");
    const Run run = difbuild(folder);
    REQUIRE_MESSAGE(run.status == 0, run.err);

    const Bytes our_text = folder.read("Maps/Hailey_Example.mis");
    const Bytes their_text = read_file(corpus + "/missions/openmbu/Hailey_Example.mis");
    const mission::Mission our_mission = mission::read(our_text), their_mission = mission::read(their_text);
    std::multimap<std::string, const Object*> ours, theirs;
    gather(our_mission.objects.at(0), ours);
    gather(their_mission.objects.at(0), theirs);
    CHECK(theirs.size() == 20);
    CHECK(ours.size() == theirs.size());
    double largest = 0;
    for (const auto& entry : theirs) {
        const auto& kind = entry.first;
        const auto& wanted = entry.second;
        const auto [first, last] = ours.equal_range(kind);
        const Object& goal = *wanted;
        const auto nearest = std::ranges::min_element(
            first, last, {}, [&](const auto& one) { return distance(*one.second, goal); });
        const bool is_there = nearest != last;
        REQUIRE_MESSAGE(is_there, kind);
        largest = std::max(largest, distance(*nearest->second, goal));
        ours.erase(nearest);
    }
    CHECK(largest < 0.01);
}

}  // namespace
}  // namespace difbuild::test::marble
