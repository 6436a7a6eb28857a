#include "formats/map/map.h"

#include <doctest/doctest.h>

#include "base/data/random.h"
#include "formats/map/braces.h"
#include "formats/map/cursor.h"
#include "formats/map/foreign.h"

namespace difbuild::map {
namespace {

constexpr std::string_view floor_points = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";

std::string one_face(std::string_view rest) {
    return "{\n\"classname\" \"worldspawn\"\n{\n" + std::string(floor_points) + std::string(rest) +
           "\n}\n}\n";
}

Face face_of(const std::string& text) {
    Diagnostics diagnostics;
    const Map map = read(text, diagnostics);
    REQUIRE(diagnostics.list().empty());
    return map.entities.at(0).brushes.at(0).faces.at(0);
}

std::vector<Diagnostic> problems_of(const std::string& text) {
    Diagnostics diagnostics;
    read(text, diagnostics);
    return diagnostics.list();
}

TEST_CASE("map: every dialect gives the same axes for the same mapping") {
    for (const char* rest :
         {"wall 8 4 90 2 0.5", "wall 8 4 90 2 5e-1 0 134217728 0", "wall [ 0 1 0 8 ] [ 1 0 0 4 ] 90 2 .5",
          "wall [0 1 0 8] [1 0 0 4] 0 2 0.5 1 2 3 // note"}) {
        const Face face = face_of(one_face(rest));
        CHECK(face.texture == "wall");
        CHECK(face.u.direction == Vec3{0, 1, 0});
        CHECK(face.v.direction == Vec3{1, 0, 0});
        CHECK((face.u.shift == 8 && face.v.shift == 4 && face.u.scale == 2 && face.v.scale == 0.5));
    }
}

TEST_CASE("map: odd texture names, and none") {
    CHECK(face_of(one_face("\"old brick\" 0 0 0 1 1")).texture == "old brick");
    CHECK(face_of(one_face("0042 0 0 0 1 1")).texture == "0042");
    CHECK(face_of(one_face("7 [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")).texture == "7");
    CHECK(face_of(one_face("{fence 0 0 0 1 1")).texture == "{fence");
    CHECK(face_of(one_face(" [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")).texture.empty());
    CHECK(face_of(one_face("0 0 0 1 1")).texture.empty());
}

TEST_CASE("map: brush primitives are read, and patches counted in one warning") {
    const std::string patch = "{\npatchDef2\n{\nwall\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}\n}\n";
    Diagnostics diagnostics;
    const Map map = read("{\n" + patch + patch + "{\nbrushDef\n{\n" + std::string(floor_points) +
                             "( ( 0.5 0 3 ) ( 0 0.25 0 ) ) a/b 0 0 0\n}\n}\n}\n",
                         diagnostics);
    REQUIRE(diagnostics.list().size() == 1);
    CHECK(diagnostics.list()[0].message.starts_with("2 patches"));
    const Face& face = map.entities.at(0).brushes.at(0).faces.at(0);
    CHECK(face.in_repeats);
    CHECK(face.u.direction == Vec3{0, 0.5, 0});
    CHECK(face.v.direction == Vec3{0.25, 0, 0});
    CHECK(face.u.shift == 3);
}

TEST_CASE("map: a file as Windows saves it reads like a clean one") {
    const std::string clean = one_face("wall 1 2 0 1 1");
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : clean.substr(0, clean.size() - 1))
        saved += c == '\n' ? "\r\n" : c == ' ' ? "\t" : std::string(1, c);
    Diagnostics diagnostics;
    CHECK(write(read(saved, diagnostics)) == write(read(clean, diagnostics)));
    CHECK(face_of(saved).line == 4);
}

TEST_CASE("map: each bad face is reported with its line and brush") {
    const auto problems = problems_of(
        "{\n{\n( -19x2 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n}\n{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 "
        "1\n"
        "( nan 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n( 1e30 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n}\n}\n");
    REQUIRE(problems.size() == 4);
    CHECK(problems[1].severity == Severity::warning);
    CHECK(problems[0].line == 3);
    CHECK(problems[0].message.find("'-19x2'") != std::string::npos);
    CHECK(problems[1].line == 6);
    CHECK(problems[1].message.ends_with("(entity 0, brush 1)"));
    CHECK(problems[3].message.find("limit") != std::string::npos);
}

TEST_CASE("map: every cut-off file is an error") {
    const std::string text = one_face("wall 0 0 0 1 1");
    for (std::size_t size = 1; size < text.size() - 1; ++size)
        CHECK(!problems_of(text.substr(0, size)).empty());
}

TEST_CASE("map: backslashes are literal, and the last non-empty value wins") {
    Diagnostics diagnostics;
    const Map map = read(R"({
"wad" "c:\art\"
"text" "say \"hi\" twice"
"a" "1"
"A" "2"
"a" ""
})",
                         diagnostics);
    CHECK(map.entities.at(0).value("wad") == R"(c:\art\)");
    CHECK(map.entities.at(0).value("text") == R"(say "hi" twice)");
    CHECK(map.entities.at(0).value("a") == "2");
}

TEST_CASE("map: a value may have several lines, but a forgotten quote swallows none") {
    Diagnostics diagnostics;
    const Map map =
        read("{\n\"a\" \"roll\r\nleft\"\r\n\"b\" \"say \\\"hi\\\"\nand go\"\n\"c\" \"1\"\n}\n", diagnostics);
    CHECK(diagnostics.list().empty());
    const Entity& entity = map.entities.at(0);
    CHECK(entity.value("a") == "roll\nleft");
    CHECK(entity.value("b") == "say \"hi\"\nand go");
    CHECK(entity.find("b")->line == 4);
    CHECK(entity.find("c")->line == 6);

    const auto problems = problems_of("{\n\"a\" \"roll\n}\n{\n\"b\" \"1\"\n}\n");
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].line == 2);
}

TEST_CASE("map: other editors' comments are skipped") {
    const Face face = face_of("; QuArK\n/* two\nlines */\n" + one_face("wall 1 2 0 1 4; TX1\n;end") + "\x1A");
    CHECK(face.v.scale == 4);
    CHECK(face.line == 7);
    CHECK(face_of(one_face("0 0 0 1 1 ; nameless")).texture.empty());
    CHECK(!problems_of("/* never closed\n" + one_face("wall 0 0 0 1 1")).empty());
}

TEST_CASE("map: decimal commas and invisible characters are named") {
    const auto first_problem = [](const std::string& text) { return problems_of(text).at(0).message; };
    const auto names = [&](const std::string& text, const char* cause) {
        return first_problem(text).find(cause) != std::string::npos;
    };
    CHECK(names(one_face("wall 0 0 0 0,5 1"), "decimal point"));
    CHECK(names(one_face("wall\u00A0[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"), "wall<no-break space>["));
    CHECK(names(one_face("wall 0 0\xA0 0 1 1"), "<no-break space>"));
    CHECK(names("{\n\"a\"\u00A0\"b\"\n}\n", "<no-break space>"));
    CHECK(names("{\n\u200B\"a\" \"b\"\n}\n", "<zero-width space>"));
    CHECK(names(one_face("wall 0 0 0 1 1") + "\uFEFF{\n}\n", "<byte-order mark>"));
}

TEST_CASE("map: other programs' .map files are told from brush maps, even from damaged ones") {
    using namespace std::string_literals;
    for (const std::string& other :
         {R"({"version":3,"sourcesContent":["\"className\""]})"s, "{\n  \"version\": 3\n}"s, ")]}'\n{}"s,
          "\0\5\26\7\0\2\0\0Mac OS X"s, "Archive member included to satisfy reference by file (symbol)\n"s,
          " app\r\n\r\n Timestamp is 5f\r\n\r\n Preferred load address is 00400000\r\n"s,
          "{\n  global: f;\n  local: *;\n};\n"s, "<?xml version=\"1.0\"?><map/>"s, "daeh\7\0\0\0\1"s,
          "[Basic]\nName=Island\nPlayer=1\n"s}) {
        CAPTURE(other);
        CHECK(foreign_kind(other));
        REQUIRE(problems_of(other).size() == 1);
        CHECK(problems_of(other)[0].message.starts_with("this is not a brush map"));
    }
    const std::string sound = one_face("wall 0 0 0 1 1");
    std::string wide = "\xFF\xFE";
    for (const char c : sound) wide += {c, '\0'};
    for (const std::string& damaged :
         {""s, "oops"s, std::string(99, '\0'), wide, sound.substr(2), sound.substr(27),
          "<<<<<<< HEAD\n" + sound, "/*" + std::string(5000, '\n') + "*/" + sound,
          "version https://git-lfs.github.com/spec/v1\noid a\nsize 1\n"s}) {
        CAPTURE(damaged);
        CHECK(!foreign_kind(damaged));
    }
}

TEST_CASE("map: the writer keeps text as text, or refuses it") {
    Diagnostics diagnostics;
    Map map = read(one_face("\"// odd name\" 1 2 0 1 1"), diagnostics);
    CHECK(face_of(write(map)).texture == "// odd name");
    for (const std::string value : {"a\"\n}", "\"", "c:\\art\\", "a\\\"b", "\n\ntwo\n"}) {
        map.entities[0].properties = {{"text", value}, {"next", "1"}};
        CHECK(read(write(map), diagnostics).entities.at(0).value("text") == value);
    }
    CHECK(diagnostics.list().empty());
    map.entities[0].properties.push_back({"two\nlines", "a"});
    CHECK_THROWS_AS(write(map), Error);
}

TEST_CASE("map: every instruction set finds the same brushes, wherever their braces fall") {
    for (std::size_t shift = 0; shift < 70; ++shift) {
        const std::string first = "(" + std::string(shift, '1') + "}";
        const std::string text = std::string(shift, ' ') + "{ \"a\" {\r\n" + first + "{(2}} { (";
        for (const InstructionSet set :
             {InstructionSet::scalar, InstructionSet::ssse3, InstructionSet::avx2}) {
            if (set > best_instruction_set()) continue;
            CHECK((find_brush_texts(text, 9, set) == std::vector<std::string_view>{first, "(2}"}));
            CHECK(find_brush_texts(text, 1, set).size() == 1);
        }
    }
}

TEST_CASE("map: the short way to read a number agrees with the library's") {
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const std::string text =
            std::to_string(random.below(100000)) + "." + std::to_string(random.next() >> random.below(64));
        CHECK(Cursor(text).number() == parse_number(text));
    }
}

}  // namespace
}  // namespace difbuild::map
