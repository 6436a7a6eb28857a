#include "formats/mesh/gltf.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <numeric>

#include "base/data/elementary.h"
#include "formats/image/header.h"
#include "formats/mesh/gltf_file.h"

namespace difbuild::mesh {
namespace {

constexpr int deepest_node = 256;

[[noreturn]] void fail(std::string_view what) {
    throw Error(fmt::format("this glTF file is damaged: {}; export it again", what));
}

template <class T>
const T& item(const std::vector<T>& items, int number, std::string_view noun) {
    if (number < 0 || number >= std::ssize(items)) fail(fmt::format("it has no {} {}", noun, number));
    return items[number];
}

// Where the axes and the origin go.
struct Transform {
    std::array<Vec3, 3> axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    Vec3 origin;

    Vec3 turned(const Vec3& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
    Vec3 placed(const Vec3& point) const { return turned(point) + origin; }
    Transform after(const Transform& inner) const {
        return {{turned(inner.axes[0]), turned(inner.axes[1]), turned(inner.axes[2])}, placed(inner.origin)};
    }
    // A normal goes by the transpose of the inverse, of which this is a multiple.
    Vec3 turned_normal(const Vec3& v) const {
        const Transform across{{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}};
        return across.turned(mirrors() ? -v : v);
    }
    bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
};

Transform transform_of(const tinygltf::Node& node) {
    const auto vector = [](const std::vector<double>& numbers, std::size_t first = 0) {
        if (numbers.size() < first + 3) fail("a node's transform lacks numbers");
        return Vec3{numbers[first], numbers[first + 1], numbers[first + 2]};
    };
    const std::vector<double>& matrix = node.matrix;
    if (!matrix.empty()) return {{vector(matrix), vector(matrix, 4), vector(matrix, 8)}, vector(matrix, 12)};
    Transform transform;
    if (!node.translation.empty()) transform.origin = vector(node.translation);
    for (int i = 0; i < 3; ++i) {
        Vec3& axis = transform.axes[i];
        if (!node.rotation.empty()) {
            const Vec3 q = vector(node.rotation);
            const double w = vector(node.rotation, 1).z, size = length_squared(q) + w * w;
            if (size > 0) axis += cross(q, cross(q, axis) + axis * w) * (2 / size);
        }
        if (!node.scale.empty()) axis = axis * vector(node.scale)[i];
    }
    return transform;
}

// Gives accessors as numbers, whatever their type in the file.
class Accessors {
public:
    explicit Accessors(const tinygltf::Model& model) : model_(model) {}

    ByteView view(int number) const {
        const tinygltf::BufferView& view = item(model_.bufferViews, number, "buffer view");
        const std::vector<unsigned char>& data = item(model_.buffers, view.buffer, "buffer").data;
        if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset)
            fail("a buffer view reaches past its buffer");
        return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
    }

    // `width` numbers for each element.
    const std::vector<double>& numbers(int number, std::size_t width, bool are_normals = false) {
        const tinygltf::Accessor& accessor = item(model_.accessors, number, "accessor");
        if (tinygltf::GetNumComponentsInType(accessor.type) != static_cast<int>(width))
            fail(fmt::format("accessor {} is of the wrong type", number));
        const auto [entry, is_new] = known_.try_emplace(number);
        std::vector<double>& all = entry->second;
        if (!is_new) return all;
        // Each vertex may have a position, texture coordinates and an index. Normals are counted apart.
        std::size_t& elements = are_normals ? normals_ : elements_;
        if (accessor.count > 3 * max_vertices - elements) throw too_many_triangles(0);
        elements += accessor.count;
        const Layout layout{accessor.componentType, width, accessor.normalized};
        all = accessor.bufferView < 0
                  ? std::vector<double>(accessor.count * width)
                  : read(accessor.bufferView, accessor.byteOffset, accessor.count, layout);
        if (accessor.sparse.isSparse) apply_sparse(accessor, layout, all);
        return all;
    }

private:
    struct Layout {
        int type = 0;
        std::size_t width = 1;
        bool normalized = false;
    };

    template <class T>
    static double read_as(ByteReader& in, bool normalized) {
        const double value = in.read<T>();
        return normalized ? std::max(value / std::numeric_limits<T>::max(), -1.0) : value;
    }

    static double read_one(ByteReader& in, const Layout& layout) {
        switch (layout.type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<std::int8_t>(in, layout.normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<std::uint8_t>(in, layout.normalized);
            case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<std::int16_t>(in, layout.normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<std::uint16_t>(in, layout.normalized);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return in.read<std::uint32_t>();
            case TINYGLTF_COMPONENT_TYPE_FLOAT: return in.read<float>();
            default: fail("an accessor has an unknown type of number");
        }
    }

    std::vector<double> read(int number, std::size_t offset, std::size_t count, const Layout& layout) const {
        const ByteView bytes = view(number);
        const std::size_t size = layout.width * std::max(1, tinygltf::GetComponentSizeInBytes(layout.type));
        const std::size_t stride = std::max(size, model_.bufferViews[number].byteStride);
        if (count > 0 && (offset > bytes.size() || (count - 1) * stride + size > bytes.size() - offset))
            fail("an accessor reaches past its buffer view");
        std::vector<double> all;
        all.reserve(count * layout.width);
        ByteReader in(bytes);
        for (std::size_t i = 0; i < count; ++i) {
            in.seek(offset + i * stride);
            for (std::size_t k = 0; k < layout.width; ++k) all.push_back(read_one(in, layout));
        }
        return all;
    }

    void apply_sparse(const tinygltf::Accessor& accessor, const Layout& layout,
                      std::vector<double>& all) const {
        const auto& [count, is_sparse, where, what] = accessor.sparse;
        if (count < 0 || static_cast<std::size_t>(count) > accessor.count)
            fail("a sparse accessor is too long");
        const std::vector<double> places =
            read(where.bufferView, where.byteOffset, count, {where.componentType});
        const std::vector<double> values = read(what.bufferView, what.byteOffset, count, layout);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count)))
                fail("a sparse accessor has an index past its end");
            std::copy_n(&values[i * layout.width], layout.width,
                        &all[static_cast<std::size_t>(places[i]) * layout.width]);
        }
    }

    const tinygltf::Model& model_;
    std::map<int, std::vector<double>> known_;
    std::size_t elements_ = 0;
    std::size_t normals_ = 0;
};

// How a material is laid on.
struct Look {
    std::uint32_t material = 0;
    int uv_set = 0;
    // What u and v each add to the result, and where that starts.
    Uv along_u{1, 0};
    Uv along_v{0, 1};
    Uv offset;

    Uv mapped(double u, double v) const {
        return {offset.u + along_u.u * u + along_v.u * v, offset.v + along_u.v * u + along_v.v * v};
    }
};

void read_texture_transform(const tinygltf::TextureInfo& texture, Look& look) {
    const auto found = texture.extensions.find("KHR_texture_transform");
    if (found == texture.extensions.end() || !found->second.IsObject()) return;
    const tinygltf::Value& keys = found->second;
    const auto pair = [&](const std::string& key, double fallback) {
        const tinygltf::Value& value = keys.Get(key);
        if (value.ArrayLen() != 2) return Uv{fallback, fallback};
        return Uv{value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble()};
    };
    const double angle = keys.Get("rotation").GetNumberAsDouble();
    if (std::abs(angle) > 1e6) fail("a texture is turned by an enormous angle");
    const double sine = elementary::sin(angle), cosine = elementary::cos(angle);
    const Uv scale = pair("scale", 1);
    look.along_u = {cosine * scale.u, -sine * scale.u};
    look.along_v = {sine * scale.v, cosine * scale.v};
    look.offset = pair("offset", 0);
    if (keys.Get("texCoord").IsInt()) look.uv_set = keys.Get("texCoord").GetNumberAsInt();
}

class Reader {
public:
    Reader(const tinygltf::Model& model, Diagnostics& diagnostics)
        : model_(model), diagnostics_(diagnostics), accessors_(model) {}

    Mesh read() {
        for (const int root : roots()) place(root, {}, 0);
        if (model_.nodes.empty()) {
            for (const tinygltf::Mesh& mesh : model_.meshes) add(mesh, {});
        }
        if (mesh_.triangles.empty())
            throw Error("this file's scene has no faces; export it again, with the objects selected");
        return std::move(mesh_);
    }

private:
    std::vector<int> roots() const {
        if (!model_.scenes.empty())
            return item(model_.scenes, std::max(0, model_.defaultScene), "scene").nodes;
        std::vector<int> children, all(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes)
            children.insert(children.end(), node.children.begin(), node.children.end());
        std::ranges::sort(children);
        std::iota(all.begin(), all.end(), 0);
        std::erase_if(all, [&](int node) { return std::ranges::binary_search(children, node); });
        return all;
    }

    void count_placement() {
        if (++placements_ <= max_placements) return;
        throw Error(fmt::format("this scene is over the limit of {} objects; join them", max_placements));
    }

    void place(int number, const Transform& parent, int depth) {
        if (depth > deepest_node)
            fail(fmt::format("its nodes hold themselves, or nest over {} deep", deepest_node));
        count_placement();
        const tinygltf::Node& node = item(model_.nodes, number, "node");
        const Transform transform = parent.after(transform_of(node));
        if (node.extensions.contains("EXT_mesh_gpu_instancing"))
            diagnostics_.warning(0, "an object's GPU instances are left out; export it without instancing");
        if (node.mesh >= 0) add(item(model_.meshes, node.mesh, "mesh"), transform);
        for (const int child : node.children) place(child, transform, depth + 1);
    }

    void add(const tinygltf::Mesh& mesh, const Transform& transform) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            count_placement();
            const auto positions = primitive.attributes.find("POSITION");
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES && positions != primitive.attributes.end())
                add(primitive, accessors_.numbers(positions->second, 3), transform);
        }
    }

    // Null if there are none that can be used.
    const std::vector<double>* normals_of(const tinygltf::Primitive& primitive, std::size_t vertices) {
        const auto found = primitive.attributes.find("NORMAL");
        if (found == primitive.attributes.end()) return nullptr;
        std::string cause = "too few";
        try {
            const std::vector<double>& normals = accessors_.numbers(found->second, 3, true);
            if (normals.size() >= 3 * vertices) return &normals;
        } catch (const Error&) {
            cause = "damaged";
        }
        diagnostics_.warning(
            0, fmt::format("an object's normals are {}, so it is shaded flat; export it again", cause));
        return nullptr;
    }

    void add(const tinygltf::Primitive& primitive, const std::vector<double>& positions,
             const Transform& transform) {
        const std::size_t vertices = positions.size() / 3;
        const std::vector<double>* indices =
            primitive.indices >= 0 ? &accessors_.numbers(primitive.indices, 1) : nullptr;
        const std::size_t count = indices != nullptr ? indices->size() : vertices;
        if (count < 3) return;
        const Look look = look_of(primitive.material);
        const auto uv_set = primitive.attributes.find(fmt::format("TEXCOORD_{}", look.uv_set));
        const std::vector<double>* uvs =
            uv_set != primitive.attributes.end() ? &accessors_.numbers(uv_set->second, 2) : nullptr;
        if (uvs != nullptr && uvs->size() < 2 * vertices) fail("some vertices lack texture coordinates");
        const std::vector<double>* normals = normals_of(primitive, vertices);

        for (std::size_t i = 0; i + 2 < count; i += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            std::array corners{primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i, i + 1, i + 2};
            if ((primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) != transform.mirrors())
                std::swap(corners[1], corners[2]);
            Triangle triangle{.material = look.material};
            std::array<Uv, 3> mapped;
            std::array<Vec3, 3> turned;
            for (std::size_t k = 0; k < 3; ++k) {
                const double index =
                    indices != nullptr ? (*indices)[corners[k]] : static_cast<double>(corners[k]);
                if (!(index >= 0 && index < static_cast<double>(vertices)))
                    fail("a face uses a missing vertex");
                const auto at = static_cast<std::size_t>(index);
                triangle.corners[k] =
                    transform.placed({positions[3 * at], positions[3 * at + 1], positions[3 * at + 2]});
                if (!std::isfinite(length_squared(triangle.corners[k])))
                    fail("a vertex's position is no number");
                if (uvs != nullptr) mapped[k] = look.mapped((*uvs)[2 * at], (*uvs)[2 * at + 1]);
                if (normals != nullptr)
                    turned[k] = transform.turned_normal(
                        {(*normals)[3 * at], (*normals)[3 * at + 1], (*normals)[3 * at + 2]});
            }
            if (uvs != nullptr) triangle.uvs = mapped;
            mesh_.add(triangle, turned);
        }
    }

    Look look_of(int number) {
        const auto [entry, is_new] = looks_.try_emplace(number);
        Look& look = entry->second;
        if (!is_new) return look;
        if (mesh_.materials.size() == max_materials)
            throw Error(fmt::format("this mesh is over the limit of {} materials; use fewer", max_materials));
        look.material = mesh_.materials.size();
        Material& material = mesh_.materials.emplace_back();
        if (number < 0) return look;
        const tinygltf::Material& own = item(model_.materials, number, "material");
        material.name = own.name.substr(0, map::max_texture_name);
        const tinygltf::TextureInfo& colour = own.pbrMetallicRoughness.baseColorTexture;
        const tinygltf::TextureInfo& texture = colour.index >= 0 ? colour : own.emissiveTexture;
        if (texture.index < 0) return look;
        look.uv_set = texture.texCoord;
        read_texture_transform(texture, look);
        read_image(item(model_.textures, texture.index, "texture").source, material);
        return look;
    }

    void read_image(int number, Material& material) {
        const auto refuse = [&] {
            throw Error(
                fmt::format("the image of the material {} is not a PNG or a JPEG; export it as one of those",
                            map::describe(material.name)));
        };
        if (number < 0) refuse();
        const tinygltf::Image& image = item(model_.images, number, "image");
        if (!image.uri.empty()) {
            material.image = path_of_uri(image.uri);
            return;
        }
        material.image = !image.name.empty() ? image.name : !material.name.empty() ? material.name : "image";
        const ByteView bytes =
            image.bufferView >= 0
                ? accessors_.view(image.bufferView)
                : ByteView(reinterpret_cast<const char*>(image.image.data()), image.image.size());
        const image::Header header = image::read_header(bytes);
        if ((header.format != image::Format::png && header.format != image::Format::jpeg) ||
            header.size.width == 0)
            refuse();
        image_bytes_ += bytes.size();
        if (image_bytes_ > max_buffer_bytes) {
            throw Error(
                fmt::format("this file's materials have over {} MB of images; make the images smaller",
                            max_buffer_bytes >> 20));
        }
        material.embedded = bytes;
    }

    const tinygltf::Model& model_;
    Diagnostics& diagnostics_;
    Accessors accessors_;
    Mesh mesh_;
    std::map<int, Look> looks_;
    std::size_t placements_ = 0;
    std::uint64_t image_bytes_ = 0;
};

}  // namespace

Mesh read_gltf(ByteView bytes, const Companions& companions, Diagnostics& diagnostics) {
    tinygltf::Model model;
    open_gltf(bytes, companions, model);
    return Reader(model, diagnostics).read();
}

}  // namespace difbuild::mesh
