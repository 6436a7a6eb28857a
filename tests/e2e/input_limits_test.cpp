// Input that is too large, and names that try to be more than names. See docs/inputs.md.
#include <zlib.h>

#include <algorithm>
#include <filesystem>

#include "formats/dif/dif.h"
#include "game.h"
#include "support/example.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

// A sanitizer reserves terabytes and is many times slower, so it runs without the caps and the largest
// inputs.
constexpr bool sanitized = DIFBUILD_SANITIZED != 0;

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0) all += text;
    return all;
}

std::string world_of(const std::string& brushes, const Words& keys = {}) {
    return entity_text("worldspawn", keys, brushes);
}

const std::string cube = box_brush({0, 0, 0}, {32, 32, 32}, "wood");

struct Capped : Example {
    Capped() { write("data/wood.png", png(16)); }

    // Within 512 MiB and 20 seconds of processor time, briefly, and with nothing written.
    void check_refused(const Words& arguments, const std::string& text, int status = 1) const {
        Launch launch = difbuild_in(*this, arguments);
        launch.words.emplace_back("-j2");
        // The caps are Linux's, and would not reach a program under Wine.
        if (!sanitized && !on_windows)
            launch.words.insert(launch.words.begin(), {"prlimit", "--data=536870912", "--cpu=20"});
        const Run result = run(launch);
        INFO(text);
        check_fails(result, text, status);
        CHECK(result.err.size() < 2000);
        CHECK_FALSE(result.says("wrote"));
    }
    void check_map(const std::string& map, const std::string& text) const {
        write("data/a.map", map);
        check_refused({}, text);
    }
    void check_manifest(const std::string& manifest, const std::string& text) const {
        write("difbuild.yaml", manifest);
        check_refused({}, text, 2);
    }
    void check_positions(const std::string& name, const Bytes& bytes, const std::string& text) const {
        write(name, bytes);
        check_refused({"minimap", "data/wood.png", "--frame", "0,0,9,9", "--positions", name}, text);
    }
};

TEST_CASE_FIXTURE(Capped, "a file over the limit is refused unread") {
    write("data/a.map", "");
    std::filesystem::resize_file(*this / "data/a.map", (std::uintmax_t{1} << 30) + 1);
    for (const Words& command : {Words{},
                                 {"inspect", "data/a.map"},
                                 {"randomize", "data/a.map"},
                                 {"tileset", "data/a.map", "-o", "b.map"}})
        check_refused(command, "data/a.map: error: the file is over the limit of 1024 MiB");
}

TEST_CASE_FIXTURE(Capped, "a map with too much of anything is refused") {
    const std::string face = "(0 0 0) (1 0 0) (0 1 0) a 0 0 0 1 1\n";
    check_map(repeated("{}", 100'001), "over the limit of 100000 entities");
    check_map(world_of(repeated("{}", 100'001)), "over the limit of 100000 brushes");
    check_map(world_of("{\n" + repeated(face, 256) + "}\n"), "over the limit of 255 faces");
    check_map(world_of(repeated("\"a\" \"b\"\n", 1'000)), "over the limit of 1000 properties in one entity");
    check_map(world_of(cube, {"wad", repeated("a.wad;", 3'000)}), "over the limit of 16384 characters");
    check_map(crate_map(repeated("a/", 100'000)), "over the limit of 1024 characters");
    check_map(crate_map("wood", 1'000'000), "lumels, over the limit of 268435456");
    if (sanitized) return;

    check_map(world_of(repeated("{\n" + repeated(face, 250) + "}\n", 4'001)),
              "over the limit of 1000000 faces");
    check_map(repeated("{" + repeated("\"\"\"\"", 1'000) + "}", 1'001),
              "over the limit of 1000000 properties");
    std::string lattices;
    for (int z = 0; z < 40 * 64; z += 64) {
        for (int at = 0; at < 60 * 32; at += 32) {
            lattices += box_brush({at, 0, z}, {at + 16, 2000, z + 16}, "wood") +
                        box_brush({0, at, z + 4}, {2000, at + 16, z + 20}, "wood");
        }
    }
    check_map(world_of(lattices), "over the limit of 500000 faces");
}

TEST_CASE_FIXTURE(Capped, "a coordinate must be a number within the limit") {
    for (const std::string number : {"nan", "-inf", "1e999", "-1.#IND", "8388609"}) {
        std::string brush = cube;
        check_map(world_of(brush.replace(brush.find("32"), 2, number)),
                  number == "8388609" ? "is beyond the limit of 8388608"
                                      : "expected a number in this face, found '" + number);
        check_map(world_of(cube) + entity_text("light_omni", {"origin", number + " 0 0"}),
                  "origin is \"" + number);
    }
}

TEST_CASE_FIXTURE(Capped, "past a thousand mistakes, the rest are only counted") {
    std::string map = world_of(cube);
    for (int i = 0; i < 3'000; ++i)
        map += entity_text("Gem", {"game_class", "Item", "origin", std::to_string(i)});
    write("data/a.map", map);
    const Run result = difbuild(*this);
    check_fails(result, "more like it]");
    CHECK(std::ranges::count(result.err, '\n') < 1'200);
}

TEST_CASE_FIXTURE(Capped, "YAML that is too long, too deep or multiplied by aliases is refused") {
    check_manifest(repeated("[", 2 << 20) + "\n", "over the limit of 2 MiB");
    check_manifest(repeated("[", 20'000), "nested deeper than the limit of 64");
    check_manifest(repeated("- ", 20'000), "nested deeper than the limit of 64");
    std::string doubling = "a0: &a0 " + repeated("x", 64'000) + "\n";
    for (int i = 1; i < 60; ++i) doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
    check_manifest(doubling, "over the limit of 1000000 values");
    check_refused({"tileset", "difbuild.yaml"}, "over the limit of 1000000 values");
}

TEST_CASE_FIXTURE(Capped, "JSON of very many objects is refused as quickly as any") {
    const std::string objects = repeated("{},", 1'000'000) + "{}";
    write("data/a.gltf", R"({"nodes": [)" + objects + "]}");
    check_refused({"data/a.gltf"}, "limit of 2000000 JSON values");
}

TEST_CASE_FIXTURE(Capped, "an image that claims to be huge is refused") {
    const image::Image small = flat_image(16, 16);
    Bytes jpeg = image::write_jpeg(small, 90);
    write("a.jpg", jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\x40\x01\x40\x01"));
    write("a.png", png(16).replace(16, 8, Bytes("\0\0\x40\0\0\0\x40\0", 8)));
    write("a.tga", image::write_tga(small).replace(12, 4, 4, '\xFF'));
    build({"detail-map", "data/wood.png", "--detail", "data/wood.png", "--recentre", "-o", "a.dds"});
    write("a.dds", read("a.dds").replace(12, 8, 8, '\x7F'));
    for (const char* name : {"a.jpg", "a.png", "a.tga", "a.dds"})
        check_refused({"detail-map", name, "--detail", "data/wood.png"},
                      "over the limit of 16384 a side or 64 megapixels");
    write("data/wood.png", read("a.png"));
    check_map(crate_map("wood"), "data/wood.png: error: the image is 16384x16384");
}

// A zlib stream of `start` and then as many mebibytes of one letter, without an end. A full flush makes each
// block stand alone, so one is packed and repeated.
Bytes swelling(Bytes start, char letter, std::size_t mebibytes) {
    z_stream stream{};
    REQUIRE(deflateInit(&stream, Z_BEST_SPEED) == Z_OK);
    const auto packed = [&](Bytes text) {
        Bytes block(1 << 16, '\0');
        stream.next_in = reinterpret_cast<Bytef*>(text.data());
        stream.avail_in = text.size();
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        deflate(&stream, Z_FULL_FLUSH);
        return block.substr(0, block.size() - stream.avail_out);
    };
    Bytes bytes = packed(std::move(start));
    bytes += repeated(packed(Bytes(1 << 20, letter)), mebibytes);
    deflateEnd(&stream);
    return bytes;
}

// A Battlefield archive of these entries, as they are stored. `real_size` marks them as compressed.
Bytes archive_of(const std::vector<std::array<Bytes, 2>>& entries, std::uint32_t real_size = 0) {
    Bytes data(148, '\0');
    Bytes directory;
    append(directory, static_cast<std::uint32_t>(entries.size()));
    for (const auto& [name, bytes] : entries) {
        const auto size = static_cast<std::uint32_t>(bytes.size());
        append(directory, static_cast<std::uint32_t>(name.size()));
        directory += name;
        append(directory, std::array{size, real_size != 0 ? real_size : size,
                                     static_cast<std::uint32_t>(8 + data.size()), 0U, 0U, 0U});
        data += bytes;
    }
    Bytes header;
    append(header, std::array{static_cast<std::uint32_t>(8 + data.size()), real_size != 0 ? 1U : 0U});
    return header + data + directory + Bytes(4, '\0');
}

TEST_CASE_FIXTURE(Capped, "what unpacks or expands past its limit is refused") {
    write("a.rfa", archive_of({{"a/Init/Terrain.con", Bytes(4, '\0')}}, 0xF0000000));
    check_refused({"minimap", "a.rfa"}, "unpacks to more than the limit of 256 MiB");
    check_positions("a.zxml", swelling("<bf:log><a b='", 'x', 900), "a tag here is over the limit of 1 MiB");
    check_positions("a.csv", repeated("\n", 2'000'001), "over the limit of 2000000 lines");
    check_positions("a.csv", repeated(",", 65'536), "over the limit of 65536 columns");
    if (!sanitized)
        check_positions("a.zxml", swelling("<bf:log>", ' ', 1'025), "over the limit of 1024 MiB unpacked");

    write("data/a.wad", wad_with("rock", 16).replace(4, 4, "\xFF\xFF\xFF\x7F"));
    check_map(world_of(box_brush({0, 0, 0}, {9, 9, 9}, "rock"), {"wad", "a.wad"}),
              "data/a.wad: error: the wad claims");
    write("doom.wad", Bytes("PWAD\xFF\xFF\xFF\x7F\x0C\0\0\0", 12));
    check_refused({"randomize", "doom.wad"}, "doom.wad: error:");
}

// A project in game/, with a secret beside it and one in a folder of its own that holds no textures.
struct Fenced : Folder {
    Fenced() {
        write("secret.png", png(16, 99));
        write("secret.wad", wad_with("secret", 16));
        write("game/private/secret.png", png(16, 99));
        write("game/data/wood.png", png(16));
        write("game/difbuild.yaml", "version: 1\nbundles: {all: {output: dist/all, include: [data]}}\n");
    }

    Run difbuild(Words arguments = {}) const {
        arguments.insert(arguments.end(), {"-C", "game"});
        Run result = test::difbuild(*this, arguments);
        for (const std::string& file : files()) {
            CAPTURE(file);
            CHECK((file.starts_with("game/") || file == "secret.png" || file == "secret.wad"));
            if (file.starts_with("game/dist/")) CHECK((read(file) != png(16, 99)));
        }
        return result;
    }
};

TEST_CASE_FIXTURE(Fenced, "a name in a map reaches no file outside the texture folders") {
    for (const std::string& name :
         Words{"../../secret", "..\\..\\secret", "../private/secret", *this / "secret", "C:\\secret"}) {
        CAPTURE(name);
        write("game/data/a.map", crate_map(name));
        check_fails(difbuild(), "was not found");
        write("game/data/a.map", world_of(box_brush({0, 0, 0}, {9, 9, 9}, "secret"), {"wad", name + ".wad"}));
        check_fails(difbuild(), "was not found");
    }
    CHECK_FALSE(has("game/dist"));
}

TEST_CASE_FIXTURE(Fenced, "a name in a wad, a .dif or an archive writes nothing outside the output") {
    Bytes wad = wad_with("up", 16);
    write("game/data/a.wad", wad.replace(12, 12, "../../../up\0", 12));
    write("game/data/a.map", world_of(box_brush({0, 0, 0}, {9, 9, 9}, "../../../up"), {"wad", "a.wad"}));
    CHECK(difbuild().status == 0);
    CHECK(files("game/dist") == Words{"all/all.contents.json", "all/data/a.dif", "all/data/up.png"});

    dif::File foreign = dif::read(read("game/data/a.dif"));
    foreign.levels[0].materials.back() = "../../secret";
    write("game/data/b.dif", dif::write(foreign));
    check_fails(difbuild(), "data/b.dif: error: texture 'secret' was not found");

    write("game/a.rfa",
          archive_of({{"../../Init/Terrain.con", "console.worldSize 64"}, {"../../escaped", "text"}}));
    CHECK(difbuild({"minimap", "a.rfa", "--picture", "data/wood.png", "-o", "dist/a.png"}).status == 0);
}

TEST_CASE("a tileset's model cannot name a prefab elsewhere") {
    const Example example("tileset");
    example.edit("meadow.set", "Model=bridge", "Model=../prefabs/bridge");
    check_fails(difbuild(example), "is a path; give a plain name");
}

TEST_CASE_FIXTURE(Capped, "names stay text in JSON, on a terminal and in a depfile" *
                              NotUnderWine{"Windows allows no such names"}) {
    const std::string odd = "data/a\"b\n$(c) \xFF";
    write(odd + ".map", crate_map("wood"));
    CHECK(build().outputs() == "data/a\"b\n$(c) \xEF\xBF\xBD.dif");
    remove(odd + ".map");
    remove(odd + ".dif");

    write("data/a.map", crate_map("a\x1B[2J"));
    check_fails(difbuild(*this), "texture 'a?[2J'");

    for (const std::string name : {"a;id", "a=b", "a|b", "100%"}) {
        write("data/" + name + ".png", png(16));
        write("data/a.map", crate_map(name));
        check_fails(difbuild(*this, {"deps", "--depfile", "a.d"}), "a depfile cannot hold a name with", 2);
        CHECK_FALSE(has("a.d"));
    }
}

}  // namespace
}  // namespace difbuild::test
