#include "compile/light/rays.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace difbuild::compile {
namespace {

// Keeps a ray from hitting a wall that it starts or ends on.
constexpr double ray_slack = 0.01;

// Embree's normal points to the side from which a triangle runs anticlockwise: into the brush.
void keep_those_facing_the_light(const RTCFilterFunctionNArguments* arguments) {
    const auto& ray = *reinterpret_cast<const RTCRay*>(arguments->ray);
    const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
    if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z >= 0) arguments->valid[0] = 0;
}

RTCRay ray_of(const Vec3& from, const Vec3& direction, double near, double far) {
    const auto f = [](double value) { return static_cast<float>(value); };
    return {f(from.x), f(from.y), f(from.z), f(near), f(direction.x), f(direction.y), f(direction.z), 0,
            f(far),    ~0U,       0,         0};
}

}  // namespace

struct Rays::Scene {
    // One instruction set for every processor, so that a map gives the same bytes everywhere.
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device{rtcNewDevice("isa=sse2"),
                                                                     rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> handle{nullptr, rtcReleaseScene};
    // Embree works in single precision, which is best near zero.
    Vec3 origin;
    std::vector<SurfaceId> of_triangle;
};

Rays::Rays(const Surfaces& surfaces) : scene_(std::make_unique<Scene>()) {
    RTCDevice device = scene_->device.get();
    if (device == nullptr) throw Error("cannot start the ray tracer; free some memory and try again");
    scene_->origin = Box::around(surfaces.points.items).centre();

    std::vector<PointId> indices;
    for (const SurfaceId id : surfaces.items.ids()) {
        if (!surfaces.items[id].is(Surface::drawn)) continue;
        const auto ring = surfaces.ring(id);
        for (std::size_t i = 2, last = 0; i <= ring.size(); ++i) {
            if ((surfaces.items[id].corner_mask >> (i - 1) & 1) == 0) continue;
            if (last != 0) {
                indices.insert(indices.end(), {ring[0], ring[last], ring[i - 1]});
                scene_->of_triangle.push_back(id);
            }
            last = i - 1;
        }
    }

    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* vertices = static_cast<float*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), surfaces.points.size()));
    auto* triangles = static_cast<PointId*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(PointId), indices.size() / 3));
    if (rtcGetDeviceError(device) == RTC_ERROR_NONE) {
        for (const Vec3& point : surfaces.points.items) {
            for (int axis = 0; axis < 3; ++axis)
                *vertices++ = static_cast<float>(point[axis] - scene_->origin[axis]);
        }
        std::copy(indices.begin(), indices.end(), triangles);
        rtcSetGeometryOccludedFilterFunction(mesh, keep_those_facing_the_light);
        rtcCommitGeometry(mesh);
        scene_->handle.reset(rtcNewScene(device));
        rtcSetSceneFlags(scene_->handle.get(), RTC_SCENE_FLAG_ROBUST);
        rtcAttachGeometry(scene_->handle.get(), mesh);
        rtcCommitScene(scene_->handle.get());
    }
    rtcReleaseGeometry(mesh);
    if (!scene_->handle || rtcGetDeviceError(device) != RTC_ERROR_NONE)
        throw Error("the ray tracer cannot hold this map; free some memory and try again");
}

Rays::~Rays() = default;

bool Rays::in_shadow(const Vec3& point, const Vec3& light) const {
    const double distance = length(light - point);
    if (distance <= 2 * ray_slack) return false;
    RTCRay ray =
        ray_of(point - scene_->origin, (light - point) * (1 / distance), ray_slack, distance - ray_slack);
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene_->handle.get(), &ray);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene_->handle.get(), &context, &ray);
#endif
    return ray.tfar < 0;
}

std::optional<Rays::Hit> Rays::first_hit(const Vec3& from, const Vec3& direction, double reach) const {
    RTCRayHit query{ray_of(from - scene_->origin, direction, 0, reach), {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene_->handle.get(), &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene_->handle.get(), &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return Hit{scene_->of_triangle[query.hit.primID], query.ray.tfar};
}

}  // namespace difbuild::compile
