#include "compile/light/smooth/rays.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace difbuild::compile::baking {
namespace {

// Keeps a ray from hitting a wall that it starts or ends on.
constexpr double ray_slack = 0.01;

// Embree's normal points to the side from which a triangle runs anticlockwise: into the brush.
bool hits_front(const RTCRay& ray, const RTCHit& hit) {
    return ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z >= 0;
}

void keep_those_facing_the_light(const RTCFilterFunctionNArguments* arguments) {
    if (hits_front(*reinterpret_cast<const RTCRay*>(arguments->ray),
                   *reinterpret_cast<const RTCHit*>(arguments->hit)))
        arguments->valid[0] = 0;
}

RTCRay ray_of(const Vec3& from, const Vec3& direction, double near, double far) {
    const auto f = [](double value) { return static_cast<float>(value); };
    return {f(from.x), f(from.y), f(from.z), f(near), f(direction.x), f(direction.y), f(direction.z), 0,
            f(far),    ~0U,       0,         0};
}

}  // namespace

// One instruction set for every processor, so that a map gives the same bytes everywhere.
RayTracer::RayTracer() : device_(rtcNewDevice("isa=sse2")) {
    if (device_ == nullptr) throw Error("cannot start the ray tracer; free some memory and try again");
}

RayTracer::~RayTracer() {
    rtcReleaseDevice(device_);
}

struct Rays::Scene {
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> handle{nullptr, rtcReleaseScene};
    // Embree works in single precision, which is best near zero.
    Vec3 origin;
    std::vector<SurfaceId> of_triangle;
};

Rays::Rays(const RayTracer& tracer, const Surfaces& surfaces, const std::vector<SurfaceId>& scenery)
    : scene_(std::make_unique<Scene>()) {
    RTCDevice device = tracer.device_;
    std::vector<Vec3> points;
    std::vector<std::uint32_t> indices;
    for (const SurfaceId id : scenery) {
        const auto [first, count] = append_slice(points, surfaces.corners(id));
        for (std::uint32_t i = 2; i < count; ++i) {
            indices.insert(indices.end(), {first, first + i - 1, first + i});
            scene_->of_triangle.push_back(id);
        }
    }
    scene_->origin = Box::around(points).centre();

    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* vertices = static_cast<float*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), points.size()));
    auto* triangles = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), indices.size() / 3));
    if (rtcGetDeviceError(device) == RTC_ERROR_NONE) {
        for (const Vec3& point : points) {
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
    return Hit{scene_->of_triangle[query.hit.primID], query.ray.tfar, hits_front(query.ray, query.hit)};
}

}  // namespace difbuild::compile::baking
