#include "viewer/protocol.h"

#include <nlohmann/json.hpp>

#include "base/text/json.h"
#include "viewer/page_files.h"

namespace difbuild::viewer {
namespace {

// An array of what `convert` makes of each item.
template <class Items>
Json each(const Items& items, Json (*convert)(const typename Items::value_type&)) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

Json point(const Vec3& v) {
    return {v.x, v.y, v.z};
}

Json points(const std::vector<Vec3>& list) {
    return each(list, point);
}

Json group(const Block::Group& one) {
    return {{"material", one.material}, {"polygons", one.polygons}};
}

Json sheet(const Block::Sheet& one) {
    return {{"x", one.x}, {"y", one.y}, {"png", one.png}};
}

Json limit(const dif::Usage& one) {
    return {{"quantity", one.quantity},
            {"count", one.count},
            {"limit", one.limit},
            {"remedy", one.remedy},
            {"grows", dif::is_shared_by_parts(one)}};
}

Json block(const Block& one) {
    return {{"minPixels", one.min_pixels},
            {"box", {{"min", one.bounds.min}, {"max", one.bounds.max}}},
            {"centre", one.bounds.centre},
            {"radius", one.bounds.radius},
            {"hasAlarm", one.has_alarm},
            {"shape", one.shape},
            {"texturing", one.texturing},
            {"lighting", one.lighting},
            {"zones", one.zones},
            {"hulls", one.hulls},
            {"groups", each(one.groups, group)},
            {"atlas",
             {{"width", one.atlas.width}, {"height", one.atlas.height}, {"sheets", each(one.sheets, sheet)}}},
            {"limits", each(one.limits, limit)}};
}

Json texture(const Interior::Texture& one) {
    return {{"material", one.material}, {"path", one.path}, {"pixels", one.pixels}};
}

Json interior(const Interior& one) {
    const Model none;
    const Model& model = one.model ? *one.model : none;
    return {{"path", one.path},
            {"game", dif::title_of(one.target)},
            {"levels", each(model.levels, block)},
            {"movingParts", each(model.moving_parts, block)},
            {"textures", each(one.textures, texture)}};
}

Json waypoint(const Waypoint& one) {
    constexpr std::array names{"linear", "spline", "accelerate"};
    return {{"position", point(one.position)},
            {"msToNext", one.ms_to_next},
            {"smoothing", names.at(static_cast<int>(one.smoothing))}};
}

Json instance(const Instance& one) {
    return {{"interior", one.interior},
            {"axes", each(one.pose.axes, point)},
            {"origin", point(one.pose.origin)},
            {"movingPart", one.moving_part ? Json(*one.moving_part) : Json()},
            {"path", each(one.path, waypoint)}};
}

Json marker(const Marker& one) {
    constexpr std::array names{"light", "entity", "trigger"};
    return {{"kind", names.at(static_cast<int>(one.kind))},
            {"className", one.class_name},
            {"name", one.name},
            {"file", one.place.file},
            {"line", one.place.line},
            {"position", point(one.position)},
            {"edges", points(one.edges)}};
}

Json subject(const Subject& one) {
    return {{"name", one.name}, {"isMission", one.is_mission}};
}

Json problem(const Problem& one) {
    return {{"severity", to_string(one.diagnostic.severity)},
            {"file", one.diagnostic.file},
            {"line", one.diagnostic.line},
            {"message", one.diagnostic.message},
            {"subject", one.subject},
            {"box", one.box ? Json{{"min", point(one.box->min)}, {"max", point(one.box->max)}} : Json()}};
}

Json stage(const BuildLog::Stage& one) {
    return {{"target", one.target}, {"name", one.name}, {"source", one.source},
            {"status", one.status}, {"ms", one.ms},     {"causes", one.causes}};
}

}  // namespace

std::string to_json(const State& state) {
    const BuildLog& build = state.build;
    return json_text({{"revision", state.revision},
                      {"page", page_version()},
                      {"project", state.project},
                      {"building", state.building},
                      {"subjects", each(state.subjects, subject)},
                      {"subject", state.subject},
                      {"scene", state.scene},
                      {"problems", each(state.problems, problem)},
                      {"build",
                       {{"number", build.number},
                        {"endedMs", build.ended_ms},
                        {"ms", build.ms},
                        {"stages", each(build.stages, stage)},
                        {"saved", build.saved}}}});
}

std::string to_json(const Scene& scene) {
    return json_text({{"toSun", point(scene.daylight.to_sun)},
                      {"sun", point(scene.daylight.sun)},
                      {"sky", point(scene.daylight.sky)},
                      {"exposure", scene.exposure},
                      {"interiors", each(scene.interiors, interior)},
                      {"instances", each(scene.instances, instance)},
                      {"markers", each(scene.markers, marker)},
                      {"leaks", each(scene.leaks, points)}});
}

std::string to_json(const std::optional<SourceFace>& face) {
    if (!face) return "null";
    return json_text({{"file", face->place.file},
                      {"line", face->place.line},
                      {"entity", face->entity},
                      {"brush", face->brush ? Json(*face->brush) : Json()},
                      {"texture", face->texture}});
}

}  // namespace difbuild::viewer
