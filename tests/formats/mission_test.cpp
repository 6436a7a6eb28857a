#include "formats/mission/mission.h"

#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"
#include "formats/mission/references.h"

namespace difbuild::mission {
namespace {

Field field_of(const std::string& value, const std::string& script = "") {
    return read(script + "new A() { key = " + value + "; };", "marble").objects.at(0).fields.at(0);
}

std::string refusal_of(const std::string& text) {
    try {
        read(text);
    } catch (const Error& error) {
        return std::to_string(error.diagnostic().line) + ": " + error.diagnostic().message;
    }
    return "accepted";
}

std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

std::string named_files(const std::string& text) {
    const Mission mission = read(text);
    std::string names;
    for (const Reference& reference : references(mission)) names += reference.field->value + " ";
    return names;
}

TEST_CASE("a mission is a tree of objects with their fields and lines, whatever its line ends") {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char* line :
             {"// MissionTypes = CTF DM", "//--- OBJECT WRITE BEGIN ---", "new SimGroup(MissionGroup) {",
              "  musicTrack = \"ice\"; /* new Sky() {", "  }; */", "  NEW sun(-8) { Texture[0] = \"a\";",
              "    texture0 = \"b\"; // old = c", "  }", "  new Marker();", "};"}) {
            text += line + end;
        }
        const Mission mission = read(text);
        REQUIRE(mission.objects.size() == 1);
        const Object& group = mission.objects[0];
        CHECK(group.value("MUSICTRACK") == "ice");
        REQUIRE(group.children.size() == 2);
        const Object& sun = group.children[0];
        CHECK((sun.is("Sun") && sun.name == "-8" && sun.line == 6 && sun.last_line == 8));
        CHECK((sun.value("texture0") == "b" && sun.find("texture0")->line == 7));
        CHECK(find_object(mission, "missiongroup") == &group);
        REQUIRE(mission.header.size() == 1);
        CHECK((mission.header[0].key == "MissionTypes" && mission.header[0].value == "CTF DM"));
        CHECK(mission.script_line == 0);
    }
}

TEST_CASE("a mission's strings hold anything, and their escapes are resolved") {
    CHECK(field_of(R"("a; }; // b /* c")").value == "a; }; // b /* c");
    CHECK(field_of(R"("it\'s \"x\"\n\t\r\\")").value == "it's \"x\"\n\t\r\\");
    CHECK(field_of(R"("\x41\x01\c2b\crc\cp\co")").value == "A\1bc");
    CHECK(field_of("\"caf\xE9 caf\xC3\xA9\"").value == "caf\xE9 caf\xC3\xA9");
    CHECK(field_of("'tagged'").value == "tagged");
}

TEST_CASE("a mission's values may be numbers, words and joined pieces") {
    for (const char* plain : {"30000", "-1.5", "1e-05", "StartPad"}) CHECK(field_of(plain).value == plain);
    CHECK(field_of("true").value == "1");
    CHECK(field_of("1 SPC -2 TAB \"a\" NL b").value == "1 -2\ta\nb");
    const Field joined = field_of("$userMods  @\n \"/data/a.dif\"");
    CHECK(joined.value == "marble/data/a.dif");
    CHECK(joined.expression == "$userMods @ \"/data/a.dif\"");
    CHECK(field_of("$dir @ \"a\"", "$Dir = $usermods @ \"/x/\";").value == "marble/x/a");
}

TEST_CASE("a value that takes the running game to work out is kept as it was written") {
    for (const char* value : {"$Text::LevelName1", "pick(\"a;\", 2) @ \".dif\"", "$a $= \"x\" ? 1 : 2",
                              "$list[1]", "1 + 2", "$twice", "$called"}) {
        const Field field = field_of(value, "$twice = 1; if ($x == 1) $twice = 2; $called = f(1);");
        CHECK((field.computed && field.value.empty() && field.expression == value));
    }
}

TEST_CASE("a field knows where its value stands in the text") {
    CHECK(read("new A() { a = $b  @ \"c\" ; };").objects.at(0).fields.at(0).written == "$b  @ \"c\"");
}

TEST_CASE("the script around a mission's objects is skipped, and its place noted") {
    const Mission mission = read(R"(// A remark.
        exec("./x.cs");
        datablock StaticShapeData(Tree : Bush) { shapeFile = "./tree.dts"; };
        function f(%a) { if (%a $= "}") { new Item() { dataBlock = %a; }; } }
        $group = new SimGroup(MissionGroup) { };
        spawn(1);)");
    REQUIRE(mission.objects.size() == 1);
    CHECK(mission.objects[0].name == "MissionGroup");
    CHECK(mission.script_line == 2);
    CHECK(references(mission).empty());
    CHECK(datablock_references(mission).at(0).field->value == "./tree.dts");
    CHECK(read("exec(\"./common.cs\");").objects.empty());
}

TEST_CASE("a .mcs has its objects in two functions") {
    CHECK(named_files(R"(
        function PQ_Hill_GetMissionInfo() { return new ScriptObject() { music = "a.ogg"; }; }
        function helper() { new TSStatic() { shapeName = "never.dts"; }; }
        function PQ_Hill_LoadMission() {
            return new SimGroup(MissionGroup) { new TSStatic() { shapeName = "b.dts"; }; };
        })") == "a.ogg b.dts ");
}

TEST_CASE("only the keys that the game takes for files are references") {
    CHECK(named_files(R"(new SimGroup() {
        new ScriptObject(MissionInfo) { music = "tune.ogg"; };
        new interiorinstance() { interiorFile = "old.dif"; INTERIORFILE = "new.dif"; };
        new WaterBlock() { submergeTexture[0] = "deep"; ShoreTexture = "";
                           submergeTexture1 = "deeper"; };
        new StaticShape() { dataBlock = "StartPad"; shapeName = "no.dts"; };
        new Trigger() { dataBlock = "HelpTrigger"; text = "Jump"; };
        new Trigger() { dataBlock = "MusicTrigger"; text = "boss"; };
        new AudioProfile(MusicProfile) { fileName = "leftover.ogg"; };
        // @include "~/data/rules.cs"
        };)") == "tune.ogg new.dif deep deeper boss ~/data/rules.cs ");
}

TEST_CASE("a mistake in a mission is refused at its line") {
    CHECK(refusal_of("new A() {\n a = \"x\"\n b = 1;\n};").starts_with("2: a ; is missing"));
    CHECK(refusal_of("new A() {\n a = \"x;\n};").starts_with("2: this text has no closing quote"));
    CHECK(refusal_of("new A() {\n new B() {\n a = 1;").starts_with("2: the file ends inside this B"));
    CHECK(refusal_of("new A() {\n a;\n};").starts_with("2: 'a' has no value"));
    CHECK(refusal_of("new A(x {\n};").starts_with("1: a ) is missing"));
    CHECK(refusal_of("new A() {\n};\n};").starts_with("3: this } closes nothing"));
    CHECK(refusal_of("\n/* new A();").starts_with("2: this comment never ends"));
    CHECK(refusal_of(std::string("\xFF\xFEn\0", 4)).starts_with("0: the mission is in UTF-16"));
}

TEST_CASE("a mission over a limit is refused with the limit") {
    const auto over = [](const std::string& text, const std::string& limit) {
        return refusal_of(text).find("over the limit of " + limit) != std::string::npos;
    };
    CHECK(over(std::string(max_size + 1, ' '), "32 MiB"));
    CHECK(over(repeated("new A(){", 65), "64 objects within each other"));
    CHECK(over(repeated("new A();", max_objects + 1), "100000 objects"));
    CHECK(over("new A(){a=" + repeated("1@", 5001), "10000 words"));
    CHECK(over("$a=\"" + std::string(1 << 16, 'x') + "\";$b=" + repeated("$a@", 600) + "1;",
               "33554432 characters"));
}

}  // namespace
}  // namespace difbuild::mission
