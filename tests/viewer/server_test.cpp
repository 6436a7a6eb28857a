// `difbuild view` as its page meets it: the real program, asked over HTTP. tests/browser has the page itself.
#include <httplib.h>

#include <csignal>
#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "e2e/game.h"
#include "support/example.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

using nlohmann::json;

struct Viewed : Game {
    std::optional<Process> program;
    int port = 0;

    void start(Words more = {}) {
        more.insert(more.begin(), {"view", "--json", "--no-open"});
        program.emplace(difbuild_in(*this, more));
        const std::string address = next_build().events("serving").at(0)["url"];
        REQUIRE(address.starts_with("http://127.0.0.1:"));
        port = std::stoi(address.substr(address.rfind(':') + 1));
    }
    Run next_build() { return program->wait_for(R"("event":"done")"); }

    httplib::Client client() const {
        httplib::Client made("127.0.0.1", port);
        made.set_read_timeout(60);
        return made;
    }
    httplib::Response get(const std::string& path, const httplib::Params& query = {},
                          const httplib::Headers& headers = {}) const {
        const httplib::Result result = client().Get(path, query, headers);
        if (!result) throw std::runtime_error("no answer for " + path);
        return *result;
    }
    // Once no build is running.
    json state(const std::string& subject, std::string after = "") const {
        while (true) {
            json now = json::parse(get("/state", {{"subject", subject}, {"after", after}}).body);
            if (now["revision"] != after && now["building"] == false) return now;
            after = now["revision"];
        }
    }
    json scene(const std::string& subject) const {
        const Bytes body = get("/blobs", {{"names", state(subject)["scene"]}}).body;
        ByteReader reader(body);
        return json::parse(reader.take(reader.read<std::uint32_t>()));
    }
    // The line of the file that the face at this point comes from, with the file's name before it.
    std::string face(const std::string& subject, int level, const std::string& point,
                     const std::string& normal, const std::string& material) const {
        state(subject);
        const json found = json::parse(get("/face", {{"subject", subject},
                                                     {"interior", "0"},
                                                     {"level", std::to_string(level)},
                                                     {"point", point},
                                                     {"normal", normal},
                                                     {"material", material}})
                                           .body);
        if (found.is_null()) return "none";
        std::istringstream lines(read(found["file"]));
        std::string line;
        for (int i = 0; i < found["line"]; ++i) std::getline(lines, line);
        return found["file"].get<std::string>() + " " + line;
    }
};

TEST_CASE_FIXTURE(Viewed, "the viewer answers only its own page, and only with what that needs") {
    write("data/secret.txt", "not for the browser");
    start();
    const std::string own = "127.0.0.1:" + std::to_string(port);
    const Bytes map_before = read("data/hut/hut_0.map");
    const std::vector<std::string> files_before = files("data");

    CHECK(get("/").body.find("<canvas") != Bytes::npos);
    CHECK(get("/").get_header_value("Content-Security-Policy").starts_with("default-src 'self'"));
    CHECK(get("/state", {}, {{"Host", "localhost:" + std::to_string(port)}}).status == 200);
    CHECK(get("/state", {}, {{"Origin", "http://" + own}}).status == 200);
    for (const char* path : {"/", "/state", "/blobs"}) {
        for (const std::string& host :
             Words{"example.org", "example.org:" + std::to_string(port), "127.0.0.1:1", own + "0"})
            CHECK(get(path, {}, {{"Host", host}}).status == 403);
        for (const std::string& origin :
             Words{"http://example.org", "null", "http://127.0.0.1:1", "https://" + own})
            CHECK(get(path, {}, {{"Origin", origin}}).status == 403);
    }
    for (const char* path :
         {"/data/secret.txt", "/data/hut/hut_0.map", "/../data/secret.txt", "/data/wall.png"})
        CHECK(get(path).status == 404);
    CHECK(get("/blobs", {{"names", "data/secret.txt"}}).status == 404);
    CHECK(state("data/secret.txt")["subject"] == crate_dif);
    CHECK(get("/face", {{"subject", crate_dif}, {"interior", "7"}, {"point", "0 0 0"}, {"normal", "0 0 1"}})
              .status == 404);
    CHECK(client().Delete("/data/hut/hut_0.map")->status == 405);
    // A range past the end is cut off, and costs nothing more.
    client().Get("/icon.svg", {{"Range", "bytes=100-90000000"}});
    CHECK(get("/icon.svg").status == 200);
    CHECK(files("data") == files_before);
    CHECK(read("data/hut/hut_0.map") == map_before);
}

TEST_CASE_FIXTURE(Viewed, "the viewer listens on 127.0.0.1 alone" *
                              NotUnderWine{"it reads Linux's table of sockets"}) {
    start();
    const std::string table = run({path(), {"cat", "/proc/net/tcp"}}).out;
    CHECK(table.find(fmt::format(" 0100007F:{:04X} 00000000:0000 0A", port)) != std::string::npos);
    CHECK(table.find(fmt::format(" 00000000:{:04X} ", port)) == std::string::npos);
}

TEST_CASE_FIXTURE(Viewed, "a request that waits is answered by the next build, with what ran and why") {
    start();
    const json before = state(hut_dif), old = scene(hut_dif)["interiors"][0]["levels"];
    auto waiting = std::async(std::launch::async, [&] {
        json now = before;
        while (now["scene"] == before["scene"]) now = state(hut_dif, now["revision"]);
        return now;
    });
    write("data/hut/hut_0.map", Hut{.lamp = 9}.text());
    const json build = waiting.get()["build"];
    std::string ran;
    for (const json& stage : build["stages"]) {
        ran += stage["name"].get<std::string>() + " ";
        CHECK(stage["causes"] == json{"data/hut/hut_0.map changed"});
    }
    CHECK(ran == "parse light link ");
    CHECK(build["saved"] == json{hut_dif});

    const json levels = scene(hut_dif)["interiors"][0]["levels"];
    CHECK(levels[0]["atlas"] != old[0]["atlas"]);
    CHECK(levels[0]["shape"] == old[0]["shape"]);
    CHECK(levels[1]["atlas"] == old[1]["atlas"]);
}

TEST_CASE_FIXTURE(Viewed, "a face leads to its own line, in its own level's map or in a prefab") {
    write("data/crate/crate.map",
          crate_map("wood") +
              entity_text("misc_external_map", {"_external_map", "lid.map", "origin", "64 0 0"}));
    write("data/crate/lid.map", "// A lid.\n" + crate_map("wall", 16));
    start();
    CHECK(face(hut_dif, 0, "1.25 2 1", "0 -1 0", "wall")
              .starts_with("data/hut/hut_0.map ( 48 64 0 ) ( 32 64 0 )"));
    CHECK(face(hut_dif, 1, "0.25 2 1", "0 -1 0", "wall")
              .starts_with("data/hut/hut_1.map ( 16 64 0 ) ( 0 64 0 )"));
    CHECK(face(hut_dif, 1, "1.25 2 1", "0 -1 0", "wall") == "none");
    // The top of the lift, and not the trigger's or the portal's face that lies on the floor.
    CHECK(face(hut_dif, 0, "-2.75 2.5 0.25", "0 0 1", "floor").find("( -96 96 8 )") != std::string::npos);
    CHECK(face(crate_dif, 0, "2.25 0.25 0.5", "0 0 1", "wall").starts_with("data/crate/lid.map ( 0 16 16 )"));
}

TEST_CASE_FIXTURE(Viewed, "a mesh's face leads to its line") {
    write("data/ramp.obj",
          "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\nv 4 2 -8\nusemtl wall\nf 1 2 3 4\nf 4 3 5\n");
    start({"data/ramp.obj"});
    CHECK(face("data/ramp.dif", 0, "1 1 0", "0 0 1", "wall") == "data/ramp.obj f 1 2 3 4");
    CHECK(face("data/ramp.dif", 0, "3 5 0.5", "0 -0.447 0.894", "wall") == "data/ramp.obj f 4 3 5");
}

TEST_CASE_FIXTURE(Viewed, "a mission's interiors stand in their places, and a saved mission is seen") {
    const auto mission = [](const std::string& position) {
        return "new SimGroup(MissionGroup) {\n"
               "  new InteriorInstance() { interiorFile = \"./crate/crate.dif\"; position = \"" +
               position +
               "\"; rotation = \"0 0 1 90\"; scale = \"2 2 2\"; };\n"
               "  new InteriorInstance() { interiorFile = \"./lost.dif\"; };\n};\n";
    };
    write("data/yard.mis", mission("5 6 7"));
    start({"data/yard.mis"});
    const json before = state("");
    CHECK(before["subject"] == "data/yard.mis");
    CHECK(before["problems"].back()["line"] == 3);
    const json instances = scene("data/yard.mis")["instances"];
    REQUIRE(instances.size() == 1);
    CHECK(instances[0]["origin"] == json{5, 6, 7});
    // Turned so, what faced +y faces +x.
    CHECK(instances[0]["axes"][1][0].get<double>() == doctest::Approx(2));

    write("data/yard.mis", mission("10 6 7"));
    for (json now = before; now["scene"] == before["scene"] || now["problems"].empty();)
        now = state("", now["revision"]);
    CHECK(scene("data/yard.mis")["instances"][0]["origin"] == json{10, 6, 7});
}

TEST_CASE_FIXTURE(Viewed, "somebody else's interior is shown as it is, and a damaged one is reported") {
    difbuild(*this);
    write("data/theirs.dif", read(crate_dif));
    write("data/broken.dif", read(crate_dif).substr(0, 200));
    start({"data/theirs.dif", "data/broken.dif"});
    const json interior = scene("data/theirs.dif")["interiors"][0];
    CHECK(interior["levels"].size() == 1);
    CHECK(interior["textures"][0]["path"] == "data/wood.png");
    CHECK(state("data/broken.dif")["problems"].at(0)["file"] == "data/broken.dif");
}

TEST_CASE_FIXTURE(Viewed, "a mistake in the manifest is listed over the last good model") {
    start();
    const json before = state(hut_dif);
    write("difbuild.yaml", "version: 1\noptoins: {}\n");
    json now = before;
    while (now["problems"].empty() || now["problems"][0]["file"] != "difbuild.yaml" ||
           now["problems"][0]["line"] != 2)
        now = state(hut_dif, now["revision"]);
    CHECK(now["scene"] == before["scene"]);
}

TEST_CASE_FIXTURE(Viewed, "Ctrl-C ends the viewer while a page waits, and it comes back on the same port") {
    start();
    const int first = port;
    const std::string revision = state(hut_dif)["revision"];
    auto waiting = std::async(std::launch::async, [&] {
        client().Get("/state", {{"subject", hut_dif}, {"after", revision}}, httplib::Headers{});
    });
    check_fails(difbuild(*this, {"view", "--no-open", "--port", std::to_string(port)}), "is taken", 2);
    program->signal(SIGINT);
    CHECK(program->finish().status == 0);
    waiting.get();
    start();
    CHECK(port == first);
    CHECK(state(hut_dif)["revision"] != revision);
}

TEST_CASE_FIXTURE(Game, "view refuses a target or a port that is none, before it serves") {
    const Run mistaken = difbuild(*this, {"view", "--no-open", "data/hut/hat.dif"});
    check_fails(mistaken, "did you mean", 2);
    CHECK(!mistaken.says("http://"));
    check_fails(difbuild(*this, {"view", "--no-open", "--port", "eighty"}), "--port takes", 2);
}

TEST_CASE_FIXTURE(Game, "view gives its address to the browser" *
                            NotUnderWine{"Wine hands it on to Linux's desktop"}) {
    const Folder tools;
    tools.write("xdg-open", "#!/bin/sh\necho \"$1\" >\"$0.new\" && /bin/mv \"$0.new\" \"$0.got\"\n");
    std::filesystem::permissions(tools / "xdg-open", std::filesystem::perms::owner_all);
    Launch launch = difbuild_in(*this, {"view"});
    launch.environment.push_back("PATH=" + tools.path());
    Process program(launch);
    const Run said = program.wait_for("watching for changes");
    for (int tries = 0; tries < 3000 && !tools.has("xdg-open.got"); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(said.says("the viewer is at " + tools.read("xdg-open.got")));
    CHECK(std::regex_search(said.out, std::regex(R"(2 built.*, at \d\d:\d\d:\d\d)")));
}

TEST_CASE_FIXTURE(Game, "a project's own folder named view is still built by that word") {
    write("view/crate.map", crate_map("wood"));
    write("view/wood.png", png(16));
    CHECK(difbuild_json(*this, {"view"}).outputs() == "view/crate.dif");
}

}  // namespace
}  // namespace difbuild::test
