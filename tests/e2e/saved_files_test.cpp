// Files as people save them, and folders as they keep them.
#include <filesystem>

#include "game.h"
#include "support/example.h"
#include "support/files.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

// `blank` is where a tab may stand instead.
std::map<std::string, Bytes> ways_to_save(const Bytes& text, const std::string& blank) {
    const Bytes unended = text.substr(0, text.find_last_not_of('\n') + 1);
    const Bytes tabbed = replaced(unended, blank, replaced(blank, " ", "\t"));
    return {{"as Notepad does", "\xEF\xBB\xBF" + replaced(unended, "\n", "\r\n")},
            {"as an old Mac does", replaced(text, "\n", "\r")},
            {"with tabs", tabbed}};
}

// The command reads the input and writes the output, to the same bytes however the input is saved.
void check_ways(const Example& example, const std::string& input, const std::string& blank,
                const Words& command, const std::string& output) {
    example.build(command);
    const Bytes clean = example.read(output);
    for (const auto& way : ways_to_save(example.read(input), blank)) {
        INFO(input, " ", way.first);
        example.write(input, way.second);
        example.remove(output);
        example.build(command);
        CHECK((example.read(output) == clean));
    }
}

struct Crate : Example {
    Crate() {
        write("data/crate.map", crate_map("wood"));
        write("data/wood.png", png(16));
    }
};

TEST_CASE("line ends, a byte-order mark and tabs change no result") {
    const Crate crate;
    check_ways(crate, "data/crate.map", " ", {}, "data/crate.dif");
    crate.remove("data/crate.dif");
    crate.write("difbuild.yaml",
                "# Ours.\nversion: 1\ninteriors:\n  - maps: data/*.map\n    output-dir: out\n");
    check_ways(crate, "difbuild.yaml", ": ", {}, "out/crate.dif");

    const Example tileset("tileset");
    tileset.write("lawn.yaml",
                  "# Ours.\nset: meadow.set\nsize: [1, 1]\ncorners:\n  - Trees Trees\n  - Trees Trees\n");
    for (const char* input : {"lawn.yaml", "meadow.set", "prefabs/wood.map"})
        check_ways(tileset, input, ": ", {"tileset", "lawn.yaml"}, "lawn.map");

    check_ways(Example("randomize"), "horde.weights", " ", {"dist/horde.wad"}, "dist/horde.wad");
}

TEST_CASE("a spreadsheet's table gives the same plot, or an error that names the cause") {
    const Example folder;
    folder.write("map.png", png(64));
    const Words command{"minimap",     "map.png",   "--frame", "0,0,2000,2000",
                        "--positions", "Spots.CSV", "-o",      "out.png"};
    folder.write("Spots.CSV", "x, z, kind\n1372, 830.5, gem\n42, 1000, gem\n");
    check_ways(folder, "Spots.CSV", ", ", command, "out.png");
    const Bytes clean = folder.read("out.png");
    folder.write("Spots.CSV",
                 "Playtest, day 2;;\r\n;;\r\nKind;X (m);Z (m)\r\ngem;1372;830,5\r\n\"gem\";42;1000\r\n");
    folder.build(command);
    CHECK((folder.read("out.png") == clean));

    folder.write("Spots.CSV", "x;z\n1.372;830\n");
    check_fails(difbuild(folder, command), "Spots.CSV:2: error: '1.372' may have a thousands separator");
    folder.write("Spots.CSV", "x,z,label\n1,2,Café\n");
    check_fails(difbuild(folder, command), "Spots.CSV:2: note: the picture's font has only ASCII", 0);
    folder.write("Spots.CSV", "");
    check_fails(difbuild(folder, command), "Spots.CSV: warning: this table is empty", 0);
}

TEST_CASE("names may have accents, capitals and backslashes") {
    const Example folder;
    folder.write("Données/Hütte_0.MAP", crate_map("bois\\chêne"));
    folder.write("Données/BOIS/CHêNE.PNG", png(16));
    folder.write("difbuild.yaml",
                 "version: 1\ninteriors:\n  - maps: Données\\*.map\n    output-dir: 'Données\\Bois 2'\n");
    CHECK(folder.build({"Données\\Hütte_0.MAP"}).outputs() == "Données/Bois 2/Hütte.dif");
    CHECK(folder.build({"-C", ".\\Données"}).stages().empty());
    CHECK(difbuild(folder, {"inspect", "Données\\Bois 2\\Hütte.dif"}).status == 0);
    CHECK(run({folder.path(), {program_path("map2dif"), "-o", "out\\put", "Données\\Hütte_0.MAP"}}).status ==
          0);
    CHECK((folder.read("out/put/Hütte.dif") == folder.read("Données/Bois 2/Hütte.dif")));
}

TEST_CASE_FIXTURE(Crate, "what cannot be read as it was meant is an error that says why") {
    for (const char* entry : {R"({maps: "data\crate.map"})", R"({maps: "data\tower.map"})",
                              R"({maps: data/crate.map, output: "data\new.dif"})",
                              R"({maps: data/crate.map, output-dir: "data\Levels"})"}) {
        write("difbuild.yaml", fmt::format("version: 1\ninteriors: [{}]\n", entry));
        check_fails(difbuild(*this), "a backslash starts an escape", 2);
    }
    write("difbuild.yaml", "version: 1\ninteriors:\n\t- maps: data/*.map\n");
    check_fails(difbuild(*this), "replace the tabs", 2);
    remove("difbuild.yaml");
    for (const std::string name : {"difbuild.YAML", "difbuild.yml", "difbuild.yaml.txt"}) {
        if (on_windows && name == "difbuild.YAML") continue;  // There, that is its name.
        write(name, "version: 1\n");
        check_fails(difbuild(*this), name + ": error: a manifest is read only under the name", 2);
        remove(name);
    }
    write("data/crate.map", Bytes("\xFF\xFE{\0\n\0}\0", 8));
    check_fails(difbuild(*this), "save it as UTF-8");
}

TEST_CASE_FIXTURE(Crate, "a brush without faces is left out") {
    build();
    edit("data/crate.map", "}\n}", "}\n{\n}\n}");
    const Run result = difbuild_json(*this);
    CHECK(result.says("this brush has no faces"));
    CHECK(result.status == 0);
    CHECK(result.outputs().empty());
}

TEST_CASE_FIXTURE(Crate, "every kind of PNG and JPEG serves as a texture") {
    write("data/wood.png", image::write_png(flat_image(32, 16)));
    build();
    const Bytes clean = read("data/crate.dif");
    remove("data/wood.png");
    for (const std::string name : {"grey.png", "palette.png", "16-bit.png", "interlaced.png", "grey.jpg",
                                   "progressive.jpg", "cmyk.jpg"}) {
        CAPTURE(name);
        const std::string texture = name.ends_with(".png") ? "data/WOOD.PNG" : "data/WOOD.JPG";
        write(texture, read_file(source_path("tests/formats/images/" + name)));
        remove("data/crate.dif");
        build();
        CHECK((read("data/crate.dif") == clean));

        write("grey.png", image::write_png(flat_image(1, 1, {128, 128, 128})));
        build({"detail-map", texture, "--detail", "grey.png", "-o", "copy.png"});
        CHECK(std::abs(image::read(read("copy.png")).pixels[1] - (name.starts_with("grey") ? 90 : 100)) <= 3);
        remove(texture);
    }
}

TEST_CASE_FIXTURE(Game, "the locale changes nothing") {
    // Turkish has a decimal comma, and its small I has no dot.
    const Folder locales;
    const Run made = run({locales.path(), {"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", locales / "tr"}});
    REQUIRE_MESSAGE(made.status == 0, "this needs Debian's package locales: ", made.err);
    write("data/tin.png", png(16));
    write("data/tin.map", replaced(crate_map("TIN"), " 0 1 1\n", " 0 0.5 1.25\n"));
    for (const char* locale : {"LC_ALL=tr", "LC_ALL=no_SUCH.locale"}) {
        Launch launch = difbuild_in(*this, {"--json", "-B"});
        launch.environment = {"LOCPATH=" + locales.path(), locale};
        CHECK(run(launch).events("done").at(0)["ok"] == "true");
        check_equals_clean_build(*this);
    }
}

TEST_CASE_FIXTURE(Crate, "a link that leads to itself is an error that names it" *
                             NotUnderWine{"Wine lists no link that leads nowhere"}) {
    for (const std::string path : {"data/other.map", "data/wood.png", "difbuild.yaml"}) {
        remove(path);
        fs::create_symlink(fs::path(path).filename(), *this / path);
        check_fails(difbuild(*this),
                    path + ": error: cannot read this file: Too many levels of symbolic links",
                    path == "difbuild.yaml" ? 2 : 1);
    }
    CHECK(has("data/crate.dif"));
}

TEST_CASE_FIXTURE(Crate, "a read-only folder fails only what is written in it" *
                             NotUnderWine{"the permissions are Linux's"}) {
    const auto build_without = [&](const std::string& folder) {
        Launch launch = difbuild_in(*this);
        // Permissions bind root only once it has given up the right to pass them.
        if (run({path(), {"id", "-u"}}).out == "0\n")
            launch.words.insert(launch.words.begin(), {"setpriv", "--bounding-set=-dac_override"});
        fs::permissions(*this / folder, fs::perms::owner_write, fs::perm_options::remove);
        Run result = run(launch);
        fs::permissions(*this / folder, fs::perms::owner_write, fs::perm_options::add);
        return result;
    };
    check_fails(build_without("."), ".difbuild: warning: cannot keep what was built", 0);
    const Bytes before = read("data/crate.dif");

    write("data/crate.map", crate_map("wood", 48));
    write("data/more/box.map", crate_map("wood"));
    check_fails(build_without("data"), "data/crate.dif: error: cannot write this file: Permission denied");
    CHECK((read("data/crate.dif") == before));
    CHECK(has("data/more/box.dif"));
    CHECK(difbuild_json(*this).outputs() == "data/crate.dif");
}

}  // namespace
}  // namespace difbuild::test
