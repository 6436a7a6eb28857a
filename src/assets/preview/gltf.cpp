#include <tiny_gltf.h>

#include <sstream>

#include "assets/preview/scene.h"
#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"

namespace difbuild::preview {
namespace {

// The polygons of one material and one lightmap sheet.
struct Batch {
    std::string_view material;
    const dif::Sheet* sheet = nullptr;
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> texture_uvs;
    std::vector<float> lightmap_uvs;
    std::vector<std::uint32_t> triangles;
};

void append_y_up(std::vector<float>& out, const Vec3& v) {
    for (const double value : {v.x, v.z, -v.y}) out.push_back(static_cast<float>(value));
}

void append_uv(std::vector<float>& out, const Mapping& mapping, const Vec3& point) {
    for (const Plane& axis : {mapping.u, mapping.v}) {
        const auto value = static_cast<float>(axis.distance(point));
        out.push_back(std::isfinite(value) ? value : 0);
    }
}

void add_polygon(const Polygon& polygon, Batch& batch) {
    const auto first = static_cast<std::uint32_t>(batch.positions.size() / 3);
    const auto add_vertex = [&](const Vec3& point) {
        append_y_up(batch.positions, point);
        append_y_up(batch.normals, polygon.plane.normal);
        append_uv(batch.texture_uvs, polygon.texture, point);
        append_uv(batch.lightmap_uvs, polygon.lightmap, point);
    };
    for (const Vec3& corner : polygon.ring) add_vertex(corner);
    // Points along an edge would give a fan from a corner triangles of no area; a fan from the middle has
    // none.
    const auto count = static_cast<std::uint32_t>(polygon.ring.size());
    const bool from_middle = count > 4;
    if (from_middle) add_vertex(centre(polygon.ring));
    for (std::uint32_t i = from_middle ? 0 : 1; i < (from_middle ? count : count - 1); ++i) {
        batch.triangles.insert(batch.triangles.end(),
                               {first + (from_middle ? count : 0), first + (i + 1) % count, first + i});
    }
}

std::vector<Batch> batches_of(const std::vector<Polygon>& polygons) {
    std::vector<Batch> batches;
    std::map<std::pair<std::string, const dif::Sheet*>, std::size_t> numbers;
    for (const Polygon& polygon : polygons) {
        // Out of doors the lightmap holds the lamps alone, and the viewer's own light stands for the sun.
        const dif::Sheet* sheet = polygon.outdoors ? nullptr : polygon.sheet;
        const auto [number, added] = numbers.try_emplace({lower(polygon.material), sheet}, batches.size());
        if (added) batches.push_back({polygon.material, sheet});
        add_polygon(polygon, batches[number->second]);
    }
    return batches;
}

template <class T>
int add(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

class ModelBuilder {
public:
    explicit ModelBuilder(const Textures& textures) : textures_(textures) {
        model_.asset.version = "2.0";
        model_.asset.generator = "difbuild";
        model_.buffers.emplace_back();
    }

    Bytes build(const std::vector<Batch>& batches) {
        tinygltf::Mesh mesh;
        for (const Batch& batch : batches) mesh.primitives.push_back(primitive(batch));
        tinygltf::Node node;
        node.name = "interior";
        node.mesh = add(model_.meshes, std::move(mesh));
        model_.scenes.emplace_back().nodes = {add(model_.nodes, std::move(node))};
        model_.defaultScene = 0;

        std::ostringstream out;
        tinygltf::TinyGLTF writer;
        writer.SetImageWriter(nullptr, nullptr);  // The images are in the buffer already.
        if (!writer.WriteGltfSceneToStream(&model_, out, false, true))
            throw Error("the model could not be encoded");
        return out.str();
    }

private:
    template <class T>
    int view(std::span<const T> items, int target) {
        std::vector<unsigned char>& data = model_.buffers[0].data;
        data.resize((data.size() + 3) / 4 * 4);
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = items.size_bytes();
        view.target = target;
        const auto* bytes = reinterpret_cast<const unsigned char*>(items.data());
        data.insert(data.end(), bytes, bytes + items.size_bytes());
        return add(model_.bufferViews, std::move(view));
    }

    int attribute(const std::vector<float>& values, std::size_t width) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view<float>(values, TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type = width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC2;
        accessor.count = values.size() / width;
        accessor.minValues.assign(width, geometry::Box::far);
        accessor.maxValues.assign(width, -geometry::Box::far);
        for (std::size_t i = 0; i < values.size(); ++i) {
            accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], values[i]);
            accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], values[i]);
        }
        return add(model_.accessors, std::move(accessor));
    }

    int indices(const std::vector<std::uint32_t>& values) {
        tinygltf::Accessor accessor;
        accessor.bufferView = view<std::uint32_t>(values, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
        accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        accessor.type = TINYGLTF_TYPE_SCALAR;
        accessor.count = values.size();
        return add(model_.accessors, std::move(accessor));
    }

    // `source` tells images apart, so that each is stored once.
    int texture(const void* source, const auto& png) {
        const auto [known, added] = stored_.try_emplace(source);
        if (!added) return known->second;
        tinygltf::Image image;
        image.mimeType = "image/png";
        image.bufferView = view<char>(png(), 0);
        tinygltf::Texture texture;
        texture.source = add(model_.images, std::move(image));
        return known->second = add(model_.textures, std::move(texture));
    }

    int material(const Batch& batch) {
        tinygltf::Material material;
        material.name = batch.material;
        // glTF is UTF-8, and the encoding of a name in a .dif is unknown.
        std::ranges::replace_if(
            material.name, [](unsigned char c) { return c > 127; }, '_');
        material.pbrMetallicRoughness.metallicFactor = 0;
        if (const auto found = textures_.find(lower(batch.material)); found != textures_.end()) {
            const image::Image& image = found->second;
            material.pbrMetallicRoughness.baseColorTexture.index =
                texture(&image, [&] { return image::write_png(image); });
        }
        if (batch.sheet != nullptr) {
            material.occlusionTexture.index = texture(batch.sheet, [&] { return batch.sheet->png; });
            material.occlusionTexture.texCoord = 1;
        }
        return add(model_.materials, std::move(material));
    }

    tinygltf::Primitive primitive(const Batch& batch) {
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = attribute(batch.positions, 3);
        primitive.attributes["NORMAL"] = attribute(batch.normals, 3);
        primitive.attributes["TEXCOORD_0"] = attribute(batch.texture_uvs, 2);
        if (batch.sheet != nullptr) primitive.attributes["TEXCOORD_1"] = attribute(batch.lightmap_uvs, 2);
        primitive.indices = indices(batch.triangles);
        primitive.material = material(batch);
        return primitive;
    }

    const Textures& textures_;
    tinygltf::Model model_;
    std::map<const void*, int> stored_;
};

}  // namespace

Bytes to_glb(const dif::File& file, const Textures& textures, std::uint32_t level) {
    const std::vector<Polygon> polygons = polygons_of(file, {.level = level});
    if (polygons.empty())
        throw Error("the interior draws nothing, so there is no model to make; add brushes");
    return ModelBuilder(textures).build(batches_of(polygons));
}

}  // namespace difbuild::preview
