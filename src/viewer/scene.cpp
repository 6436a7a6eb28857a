#include "viewer/scene.h"

#include <algorithm>

#include "assets/preview/view.h"
#include "base/text/text.h"

namespace difbuild::viewer {
namespace {

using mission::Object;

Vec3 widen(const dif::Vec& point) {
    return {point[0], point[1], point[2]};
}

Marker marker_of(const SourceIndex& source, const SourceIndex::Entity& entity) {
    Marker marker{.class_name = entity.class_name,
                  .name = entity.name,
                  .place = {source.files[entity.lines.file], entity.lines.first}};
    if (!is_trigger(entity)) {
        if (lower(entity.class_name).find("light") != std::string::npos) marker.kind = Marker::Kind::light;
        marker.position = entity.origin.value_or(Vec3{}) / source.geometry_scale;
        return marker;
    }
    marker.kind = Marker::Kind::trigger;
    for (const geometry::Winding& outline : outlines_of(source, entity)) {
        for (std::size_t i = 0; i < outline.size(); ++i)
            marker.edges.insert(marker.edges.end(), {outline[i], outline[(i + 1) % outline.size()]});
    }
    if (!marker.edges.empty()) marker.position = Box::around(marker.edges).centre();
    return marker;
}

std::vector<Marker> markers_of(const SourceIndex& source) {
    std::vector<Marker> markers;
    for (const SourceIndex::Entity& entity : source.entities) {
        const bool is_point = entity.origin && entity.brushes.count == 0;
        if (is_point || is_trigger(entity)) markers.push_back(marker_of(source, entity));
    }
    return markers;
}

// For a file without a source, which has no lights any more.
std::vector<Marker> markers_of(const dif::File& file, const std::string& path) {
    std::vector<Marker> markers;
    for (const dif::GameEntity& entity : file.entities)
        markers.push_back({Marker::Kind::entity, entity.datablock, "", {path}, widen(entity.position)});
    for (const dif::AiNode& node : file.ai_nodes)
        markers.push_back({Marker::Kind::entity, "ai_special_node", node.name, {path}, widen(node.position)});
    for (const dif::Trigger& trigger : file.triggers) {
        Marker marker{Marker::Kind::trigger, trigger.datablock, trigger.name, {path}, widen(trigger.offset)};
        for (const auto& edge : trigger.edges) {
            if (std::max(edge[2], edge[3]) >= trigger.points.size()) continue;
            for (const std::uint32_t end : {edge[2], edge[3]})
                marker.edges.push_back(marker.position + widen(trigger.points[end]));
        }
        markers.push_back(std::move(marker));
    }
    return markers;
}

void add_instance(Scene& scene, std::size_t number, const Pose& pose) {
    scene.instances.push_back({number, pose});
    std::vector<Vec3> leak = scene.interiors[number].leak;
    for (Vec3& point : leak) point = pose.apply(point);
    if (!leak.empty()) scene.leaks.push_back(std::move(leak));
}

// Each stands still unless a path follower names it.
void add_moving_parts(Scene& scene, std::size_t number, const dif::File& file) {
    const std::size_t first = scene.instances.size();
    for (std::size_t part = 0; part < file.sub_objects.size(); ++part)
        scene.instances.push_back({number, {}, part});
    for (const dif::PathFollower& follower : file.path_followers) {
        if (follower.sub_object >= file.sub_objects.size()) continue;
        std::vector<Waypoint>& path = scene.instances[first + follower.sub_object].path;
        path.clear();
        for (const dif::Waypoint& point : follower.waypoints) {
            path.push_back({widen(point.position), static_cast<double>(point.ms_to_next),
                            static_cast<Waypoint::Smoothing>(point.smoothing < 3 ? point.smoothing : 0)});
        }
    }
}

class MissionArranger {
public:
    MissionArranger(Scene& scene, const std::string& path,
                    const std::map<const Object*, std::size_t>& interiors)
        : scene_(scene), path_(path), interiors_(interiors) {}

    void add_group(const std::vector<Object>& objects) {
        for (const Object& object : objects) {
            const auto interior = interiors_.find(&object);
            if (interior != interiors_.end() && object.is("PathedInterior")) {
                add_platform(object, interior->second, objects);
            } else if (interior != interiors_.end()) {
                add_interior(object, interior->second);
            } else if (object.is("Sun")) {
                add_sun(object);
            } else if (object.find("position") != nullptr && !object.is("Sky")) {
                add_marker(object);
            }
            if (!object.is("Path")) add_group(object.children);
        }
    }

private:
    static Pose pose_of(const Object& object) {
        return viewer::pose_of(object.value("position"), object.value("rotation"), object.value("scale"));
    }
    static double number_of(const Object& object, std::string_view key) {
        const std::vector<double> numbers = parse_numbers(object.value(key));
        return numbers.empty() ? 0 : numbers[0];
    }

    // The game makes nothing of the entities in a .dif, so only the lights are marked.
    void add_interior(const Object& object, std::size_t number) {
        const Pose pose = pose_of(object);
        add_instance(scene_, number, pose);
        const Interior& interior = scene_.interiors[number];
        if (interior.sources.empty() || interior.is_later_part) return;
        for (Marker& marker : markers_of(*interior.sources.front())) {
            marker.position = pose.apply(marker.position);
            if (marker.kind == Marker::Kind::light) scene_.markers.push_back(std::move(marker));
        }
    }

    void add_platform(const Object& object, std::size_t number, const std::vector<Object>& group) {
        const Model* model = scene_.interiors[number].model.get();
        const double part = number_of(object, "interiorIndex");
        if (model == nullptr || part < 0 || part >= static_cast<double>(model->moving_parts.size())) return;
        Instance platform{number,
                          viewer::pose_of(object.value("basePosition"), object.value("baseRotation"),
                                          object.value("baseScale")),
                          static_cast<std::size_t>(part)};
        const auto path = std::ranges::find_if(group, [](const Object& other) { return other.is("Path"); });
        if (path != group.end()) platform.path = waypoints_of(*path);
        scene_.instances.push_back(std::move(platform));
    }

    static std::vector<Waypoint> waypoints_of(const Object& path) {
        std::multimap<double, Waypoint> by_number;
        for (const Object& marker : path.children) {
            const std::string smoothing = lower(marker.value("smoothingType"));
            by_number.emplace(number_of(marker, "seqNum"),
                              Waypoint{pose_of(marker).origin, std::max(number_of(marker, "msToNext"), 0.0),
                                       smoothing == "spline"       ? Waypoint::Smoothing::spline
                                       : smoothing == "accelerate" ? Waypoint::Smoothing::accelerate
                                                                   : Waypoint::Smoothing::linear});
        }
        std::vector<Waypoint> waypoints;
        waypoints.reserve(by_number.size());
        for (const auto& numbered : by_number) waypoints.push_back(numbered.second);
        return waypoints;
    }

    void add_sun(const Object& sun) {
        preview::Daylight& daylight = scene_.daylight;
        const Vec3 direction = parse_vector(sun.value("direction")).value_or(Vec3{});
        if (length_squared(direction) > 0) {
            daylight.to_sun = -normalized(direction);
        } else if (sun.find("elevation") != nullptr) {
            daylight.to_sun = preview::toward(number_of(sun, "azimuth"), number_of(sun, "elevation"));
        }
        daylight.sun = parse_vector(sun.value("color")).value_or(daylight.sun);
        daylight.sky = parse_vector(sun.value("ambient")).value_or(daylight.sky);
    }

    void add_marker(const Object& object) {
        const Pose pose = pose_of(object);
        const std::string_view datablock = object.value("dataBlock");
        Marker marker{Marker::Kind::entity,
                      datablock.empty() ? object.class_name : std::string(datablock),
                      object.name,
                      {path_, object.line},
                      pose.origin};
        // A corner, and the three edges that leave it.
        const std::vector<double> n = parse_numbers(object.value("polyhedron"));
        if (n.size() >= 12) {
            const auto corner = [&](int bits) {
                Vec3 point{n[0], n[1], n[2]};
                for (int edge = 0; edge < 3; ++edge)
                    point += Vec3{n[3 + 3 * edge], n[4 + 3 * edge], n[5 + 3 * edge]} * (bits >> edge & 1);
                return pose.apply(point);
            };
            for (int bits = 0; bits < 8; ++bits) {
                for (const int edge : {1, 2, 4}) {
                    if ((bits & edge) == 0)
                        marker.edges.insert(marker.edges.end(), {corner(bits), corner(bits | edge)});
                }
            }
            marker.kind = Marker::Kind::trigger;
            marker.position = (corner(0) + corner(7)) / 2;
        }
        scene_.markers.push_back(std::move(marker));
    }

    Scene& scene_;
    const std::string& path_;
    const std::map<const Object*, std::size_t>& interiors_;
};

}  // namespace

void arrange_alone(Scene& scene) {
    for (std::size_t number = 0; number < scene.interiors.size(); ++number) {
        const Interior& interior = scene.interiors[number];
        add_instance(scene, number, {});
        if (interior.model) add_moving_parts(scene, number, *interior.model->file);
        if (interior.is_later_part || (interior.sources.empty() && !interior.model)) continue;
        const std::vector<Marker> markers = interior.sources.empty()
                                                ? markers_of(*interior.model->file, interior.path)
                                                : markers_of(*interior.sources.front());
        scene.markers.insert(scene.markers.end(), markers.begin(), markers.end());
    }
}

void arrange_as_mission(Scene& scene, const mission::Mission& mission, const std::string& path,
                        const std::map<const Object*, std::size_t>& interiors) {
    MissionArranger(scene, path, interiors).add_group(mission.objects);
}

std::optional<Box> box_at(const Scene& scene, const SourceLine& place) {
    for (const Instance& instance : scene.instances) {
        if (instance.moving_part) continue;
        for (const auto& source : scene.interiors[instance.interior].sources) {
            if (const std::optional<Box> box = box_at(*source, place)) return instance.pose.apply(*box);
        }
    }
    for (const Marker& marker : scene.markers) {
        if (place.line > 0 && marker.place.line == place.line && marker.place.file == place.file)
            return Box{marker.position, marker.position};
    }
    return std::nullopt;
}

}  // namespace difbuild::viewer
