// All that the page shows of one interior or mission. Lengths are in world units.
#pragma once

#include "assets/preview/scene.h"
#include "formats/mission/mission.h"
#include "viewer/model.h"
#include "viewer/pose.h"
#include "viewer/source_index.h"

namespace difbuild::viewer {

// One .dif.
struct Interior {
    struct Texture {
        std::string material;  // As in Block::Group.
        std::string path;      // Empty if none was found.
        BlobName pixels;       // Empty too if it cannot be read.
    };
    std::string path;
    dif::Target target = dif::Target::tge;
    std::shared_ptr<const Model> model;  // Null if it has never been built, or cannot be read.
    std::vector<Texture> textures;
    // By detail level, and empty for a file from elsewhere. The parts of a split map share them.
    std::vector<std::shared_ptr<const SourceIndex>> sources;
    bool is_later_part = false;
    std::vector<Vec3> leak;
};

struct Waypoint {
    enum class Smoothing : std::uint8_t { linear, spline, accelerate };
    Vec3 position;
    double ms_to_next = 0;
    Smoothing smoothing = Smoothing::linear;
};

struct Instance {
    std::size_t interior = 0;
    Pose pose;
    std::optional<std::size_t> moving_part;
    std::vector<Waypoint> path;  // Only the offsets from its first point count.
};

struct Marker {
    enum class Kind : std::uint8_t { light, entity, trigger };
    Kind kind = Kind::entity;
    std::string class_name;
    std::string name;
    SourceLine place;
    Vec3 position;
    std::vector<Vec3> edges;  // Of a trigger: the two ends of each.
};

struct Problem {
    Diagnostic diagnostic;
    std::string subject;     // The interior or mission that it belongs to, if any.
    std::optional<Box> box;  // Where it is in the scene that is shown.
};

struct Scene {
    preview::Daylight daylight = preview::fair_afternoon();
    double exposure = preview::Settings{}.exposure;
    std::vector<Interior> interiors;
    std::vector<Instance> instances;
    std::vector<Marker> markers;
    std::vector<std::vector<Vec3>> leaks;
};

// These two arrange the scene's interiors. The first leaves each in its own coordinates, with its moving
// parts and its entities.
void arrange_alone(Scene& scene);
// `interiors` has each object that names one of the scene's.
void arrange_as_mission(Scene& scene, const mission::Mission& mission, const std::string& path,
                        const std::map<const mission::Object*, std::size_t>& interiors);

// Round what stands at that line of a source or of the mission.
std::optional<Box> box_at(const Scene& scene, const SourceLine& place);

}  // namespace difbuild::viewer
