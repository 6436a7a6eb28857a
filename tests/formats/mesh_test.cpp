#include <doctest/doctest.h>

#include <map>

#include "formats/mesh/gltf.h"
#include "formats/mesh/obj.h"
#include "geometry/winding.h"
#include "support/meshes.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

using geometry::Vec3;

struct Read {
    explicit Read(ByteView bytes, const std::map<std::string, std::string>& files = {}) {
        const mesh::Companions companions = [&](std::string_view, const std::string& name) {
            return files.contains(name) ? std::optional<ByteView>(files.at(name)) : std::nullopt;
        };
        Diagnostics diagnostics;
        try {
            const bool is_gltf = bytes.starts_with("glTF") || bytes.starts_with('{');
            mesh = (is_gltf ? mesh::read_gltf : mesh::read_obj)(bytes, companions, diagnostics);
        } catch (const Error& error) {
            diagnostics.add(error.diagnostic());
        }
        for (Diagnostic diagnostic : diagnostics.list()) {
            diagnostic.file = "a";
            messages += to_string(diagnostic) + '\n';
        }
    }
    bool says(const std::string& text) const { return messages.find(text) != std::string::npos; }
    // Towards the front.
    Vec3 area() const {
        Vec3 sum;
        for (const mesh::Triangle& triangle : mesh.triangles) sum += -geometry::area_vector(triangle.corners);
        return sum;
    }
    mesh::Uv uv(std::size_t triangle, std::size_t corner) const {
        return mesh.triangles.at(triangle).uvs.value_or(std::array<mesh::Uv, 3>{}).at(corner);
    }

    mesh::Mesh mesh;
    std::string messages;
};

const std::string three_vertices = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\n";

std::string replaced(std::string text, const std::string& old, const std::string& with) {
    REQUIRE(text.find(old) != std::string::npos);
    return text.replace(text.find(old), old.size(), with);
}

TEST_CASE("an OBJ reads alike however it was saved") {
    for (const std::string& text :
         {three_vertices + "f 1 2 3", three_vertices + "f -3 -2 -1 # a note\n",
          "f 1//1 2//1 3//1\n" + three_vertices,
          three_vertices + "l 1 2\ns off\nvn 0 0 1\nf 1/7/1 \\\n 2/8/1 3/9/1\n",
          std::string("\xEF\xBB\xBFv 0 0 0 1 1 1\r\nv\t1,5 0 0\rv 0 +0.2E+01 -0\r\n\r\n  f 1 2 3\r\n")}) {
        const Read read(text);
        CHECK_MESSAGE(read.messages == "", text);
        CHECK(read.area() == Vec3{0, 0, 1.5});
    }
}

TEST_CASE("a mistake in an OBJ is an error at its line") {
    CHECK(Read("v 0 0 0\nv 1 nan 0\n").says("a:2: error: expected a number, not 'nan'"));
    CHECK(Read("v 0 0").says("a:1: error: expected a number, not the end of the line"));
    CHECK(Read(three_vertices + "f 1 2 4")
              .says("a:4: error: this face uses vertex 4, but the file has only 3"));
    CHECK(Read(three_vertices + "vt 0 0\nf 1/1 2/2 3/1")
              .says("a:5: error: this face uses texture coordinate 2"));
    CHECK(Read(three_vertices + "f 0 1 2").says("a:4: error: expected the number of a vertex"));
    CHECK(Read(three_vertices + "f 1 2").says("a:4: error: this face has fewer than three corners"));
    CHECK(Read(three_vertices).says("has no faces"));
    CHECK(Read("\xFF\xFEv").says("UTF-16"));
    CHECK(Read("V 1 2 3\n" + three_vertices + "f 1 2 3").says("a:1: warning: 'V' is no OBJ statement"));
}

TEST_CASE("an OBJ past a limit is refused") {
    std::string face = "f";
    for (std::size_t i = 0; i < mesh::max_face_corners; ++i) face += " 1";
    CHECK(Read(three_vertices + face + " 2").says("limit of 1024 corners"));
    std::string faces = three_vertices, materials = three_vertices;
    for (int i = 0; i < 500; ++i) faces += face + '\n';
    CHECK(Read(faces).says("limit of 500000 triangles"));
    for (int i = 0; i < 5000; ++i) materials += "usemtl m" + std::to_string(i) + "\nf 1 2 3\n";
    CHECK(Read(materials).says("limit of 4096 materials"));
}

TEST_CASE("a concave face is cut within its outline") {
    const Read read(obj_face({{2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 1, 0}, {0, 0, 0}, {2, 0, 0}}));
    CHECK(read.area() == Vec3{0, 0, 3});
    for (const mesh::Triangle& triangle : read.mesh.triangles)
        CHECK(geometry::area_vector(triangle.corners).z < 0);
}

TEST_CASE("a material gives its image, with that image's scale") {
    const std::string obj =
        "mtllib my level.mtl\n" + three_vertices + "vt 1 0.25\nusemtl old brick\nf 1/1 2/1 3/1\n";
    const Read read(obj, {{"my level.mtl",
                           "newmtl other\r\nnewmtl old brick\r\n\tmap_kd -s 2 4 1 C:\\\\My Art\\\\b.png"}});
    CHECK(read.messages == "");
    REQUIRE(read.mesh.materials.size() == 1);
    CHECK(read.mesh.materials[0].image == "C:\\\\My Art\\\\b.png");
    CHECK(read.uv(0, 0).u == 2);
    CHECK(read.uv(0, 0).v == -1);
    CHECK(Read(obj).says("a:1: warning: 'my level.mtl' was not found"));
}

TEST_CASE("glTF nodes move, turn, scale and mirror a mesh, and its front stays its front") {
    const Bytes image = png(4);
    const Read plain(square_glb(image));
    CHECK(plain.area() == Vec3{0, 1, 0});
    CHECK(plain.mesh.materials.at(0).embedded == image);
    CHECK(plain.uv(0, 2).v == 1);
    CHECK(Read(square_glb(image, R"([{"mesh": 0, "scale": [-2, 1, 1]}])")).area() == Vec3{0, 2, 0});

    const Read nested(square_glb(image, R"([{"mesh": 0, "rotation": [0.70710678, 0, 0, 0.70710678]},
        {"children": [0], "matrix": [3,0,0,0, 0,3,0,0, 0,0,3,0, 10,20,30,1]}])"));
    CHECK(length(nested.area() - Vec3{0, 0, 9}) < 1e-9);
    CHECK(length(nested.mesh.triangles.at(0).corners[2] - Vec3{13, 23, 30}) < 1e-9);
}

TEST_CASE("glTF's other ways to store triangles and texture coordinates") {
    const std::string gltf = square_gltf(
        R"("images": [{"uri": "art/red%20tiles.png"}], "buffers": [{"uri": "a+b%20c.bin", "byteLength": 92}])");
    const std::map<std::string, std::string> files{{"a+b c.bin", square_buffer()}};
    CHECK(Read(gltf, files).mesh.materials.at(0).image == "art/red tiles.png");
    CHECK(Read(gltf).says("the buffer 'a+b c.bin' was not found"));
    CHECK(Read(replaced(gltf, R"("indices": 2)", R"("mode": 6)"), files).area() == Vec3{0, 1, 0});
    const Read strip(replaced(gltf, R"("indices": 2)", R"("mode": 5)"), files);
    CHECK(strip.mesh.triangles.at(1).corners == std::array{Vec3{1, 0, 0}, Vec3{0, 0, -1}, Vec3{1, 0, -1}});

    // The second vertex takes the place of the first.
    const Read sparse(replaced(gltf, R"("type": "VEC3")", R"("type": "VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0, "byteOffset": 12}})"),
                      files);
    CHECK(sparse.mesh.triangles.at(0).corners[0] == Vec3{1, 0, 0});

    const Read turned(replaced(gltf, R"("index": 0)", R"("index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 2]}})"),
                      files);
    CHECK(turned.uv(0, 2).u == doctest::Approx(2));
    CHECK(turned.uv(0, 2).v == doctest::Approx(0.5));
}

TEST_CASE("a damaged or compressed glTF is refused with its cause") {
    const Bytes glb = square_glb(png(4));
    for (std::size_t size = 4; size < glb.size(); size += 7) CHECK(Read(glb.substr(0, size)).says("cut off"));
    CHECK(Read(replaced(glb, R"("count": 4)", R"("count": 9)")).says("reaches past its buffer view"));
    CHECK(Read(replaced(glb, R"("count": 4)", R"("count": 2)")).says("a face uses a missing vertex"));
    CHECK(
        Read(square_glb(png(4), R"([{"children": [1]}, {"children": [1]}])")).says("nodes hold themselves"));
    CHECK(Read(square_glb("RIFF....WEBP")).says("is not a PNG or a JPEG"));
    CHECK(Read("{\n\"asset\": ?}").says("a:2: error"));
    CHECK(Read("{\"extras\": " + std::string(100'000, '[')).says("nested over 64"));
    CHECK(Read(square_gltf(R"("extensionsRequired": ["KHR_draco_mesh_compression"])"))
              .says("without compression"));
}

}  // namespace
}  // namespace difbuild::test
