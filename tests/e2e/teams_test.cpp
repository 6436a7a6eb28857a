// The shared cache, and builds in shards.
#include <algorithm>
#include <filesystem>
#include <set>

#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"
#include "support/servers.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

// Houses that have nothing in common but their texture, and a bundle of them.
struct Checkout : Example {
    explicit Checkout(int houses = 2) {
        write("difbuild.yaml", "{version: 1, bundles: {all: {output: all.zip, include: [data]}}}");
        write("data/wall.png", image::write_png(flat_image(16, 16)));
        for (int i = 0; i < houses; ++i) add_house(i);
    }
    void add_house(int i) const {
        write("data/house" + std::to_string(i) + ".map",
              entity_text("worldspawn", {}, box_text({0, 0, 0}, {32.0 + i, 32, 32})));
    }
    Run build_with(const std::string& url, const std::string& token = {}, Words more = {}) const {
        more.insert(more.end(), {"--json", "--cache", url});
        Launch launch = difbuild_in(*this, more);
        launch.environment = {"no_proxy=127.0.0.1", "DIFBUILD_CACHE_TOKEN=" + token};
        return run(launch);
    }
};

// The build must have come out as it does without a cache, at the price of one warning.
void check_one_warning(const Checkout& checkout, const Run& result, const std::string& text) {
    CAPTURE(result.out);
    CHECK(result.status == 0);
    const std::vector<Event> said = result.events("diagnostic");
    REQUIRE(said.size() == 1);
    CHECK(said[0]["severity"] == "warning");
    CHECK(said[0]["message"].find(text) != std::string::npos);
    const Checkout alone;
    alone.build();
    CHECK(checkout.read("all.zip") == alone.read("all.zip"));
}

TEST_CASE("with a cache folder, a second checkout of the village compiles nothing") {
    const Example first("village"), second("village");
    const Folder cache;
    first.build({"--cache", cache.path()});
    Launch launch = difbuild_in(second, {"--json"});
    launch.environment = {"DIFBUILD_CACHE=" + cache.path()};
    const Run result = run(launch);
    CHECK(result.status == 0);
    CHECK(result.stages().empty());
    CHECK(second.read("dist/village.zip") == first.read("dist/village.zip"));
}

TEST_CASE("what was built before there was a cache is given to it") {
    const Checkout first, second;
    const Folder cache;
    first.build();
    first.build({"--cache", cache.path()});
    first.add_house(2);
    first.build();
    CHECK(first.build({"--cache", cache.path()}).stages().empty());
    second.add_house(2);
    CHECK(second.build({"--cache", cache.path()}).stages().empty());
}

TEST_CASE("an entry's results go where this checkout's manifest says, not where they first went") {
    const Checkout first, second;
    const Folder cache;
    first.write("difbuild.yaml", "{version: 1, interiors: [{maps: data/*.map, output-dir: theirs}]}");
    first.build({"--cache", cache.path()});
    second.write("difbuild.yaml", "version: 1");
    const Run result = second.build({"--cache", cache.path()});
    CHECK(result.stages().empty());
    CHECK(result.outputs() == "data/house0.dif data/house1.dif");
    CHECK_FALSE(second.has("theirs"));
}

TEST_CASE("damaged entries cost one warning, and are replaced") {
    const Folder cache;
    Checkout().build({"--cache", cache.path()});
    const Words entries = cache.files();
    Bytes previous = cache.read(entries.back());
    for (const int damage : {0, 1, 2, 3}) {
        CAPTURE(damage);
        for (const std::string& entry : entries) {
            Bytes bytes = cache.read(entry);
            if (damage == 0) bytes.resize(bytes.size() / 2);
            if (damage == 1) bytes[bytes.size() * 3 / 4] ^= 0x10;
            if (damage == 2) bytes = "<html>Please log in.</html>";
            if (damage == 3) std::swap(bytes, previous);  // Sound, but another key's.
            cache.write(entry, bytes);
        }
        const Checkout checkout;
        check_one_warning(checkout, checkout.build_with(cache.path()), "damaged entry");
        CHECK(Checkout().build({"--cache", cache.path()}).stages().empty());
    }
}

TEST_CASE("nginx serves as a cache: written with a token, read without") {
    const WebServer server;
    const Checkout first, second;
    const Run stored = first.build_with(server.url(), WebServer::token, {"--trace", "trace.json"});
    CHECK(stored.events("diagnostic").empty());
    CHECK_FALSE(stored.says(WebServer::token));
    for (const std::string& file : first.files())
        CHECK(first.read(file).find(WebServer::token) == Bytes::npos);

    const Run taken = second.build_with(server.url() + "/", "", {"--cache-read-only"});
    CHECK(taken.stages().empty());
    CHECK(second.read("all.zip") == first.read("all.zip"));
    CHECK(Checkout().build({"--cache", server.folder / "cache"}).stages().empty());

    const Words entries = server.folder.files("cache");
    second.add_house(2);
    CHECK(second.build_with(server.url(), WebServer::token, {"--cache-read-only"}).outputs() ==
          "all.zip data/house2.dif");
    CHECK(server.folder.files("cache") == entries);
}

TEST_CASE("a cache that is of no use costs one warning, which gives no secret away") {
    const Checkout checkout;
    Run result;
    SUBCASE("a wrong token") {
        const WebServer server;
        result = checkout.build_with(server.url(), "hunter2");
        check_one_warning(checkout, result, "DIFBUILD_CACHE_TOKEN");
    }
    SUBCASE("a dead server") {
        const Port port;
        result = checkout.build_with("http://me:hunter2@" + port.address(), "hunter2");
        check_one_warning(checkout, result, "http://" + port.address() + " cannot be read");
    }
    SUBCASE("a server that never answers") {
        const Port port(true);
        result = checkout.build_with("http://" + port.address(), "hunter2");
        check_one_warning(checkout, result, "cannot be read");
    }
    SUBCASE("a file in place of the folder") {
        result = checkout.build_with("difbuild.yaml", "hunter2");
        check_one_warning(checkout, result, "took no results");
    }
    CHECK_FALSE(result.says("hunter2"));
}

TEST_CASE("prune keeps what was used last, and files that are no entries") {
    const Example cache;
    Checkout(3).build({"--cache", cache.path()});
    cache.write("README", "Ours.");
    const Words all = cache.files();
    for (const std::string& file : all)
        std::filesystem::last_write_time(
            cache / file, std::filesystem::file_time_type::clock::now() - std::chrono::days(40));
    const Words one_house{"--cache", cache.path(), "data/house0.map"};
    Checkout().build(one_house);

    const Event planned = cache.build({"cache", "prune", "--cache", ".", "-n"}).events("pruned").at(0);
    CHECK(cache.files() == all);
    CHECK(cache.build({"cache", "prune", "--cache", "."}).events("pruned").at(0).fields == planned.fields);
    CHECK(cache.files().size() == all.size() - std::stoul(planned["removed"]));
    CHECK(cache.files().size() < all.size() / 2);
    CHECK(Checkout().build(one_house).stages().empty());

    cache.build({"cache", "prune", "--cache", ".", "--max-size", "0"});
    CHECK(cache.files() == Words{"README"});
    check_fails(difbuild(cache, {"cache", "prune", "--cache", "missing"}), "cannot list", 2);
}

std::set<std::string> share_of(const Checkout& checkout, const std::string& shard) {
    std::set<std::string> targets;
    for (const Event& event : checkout.build({"--shard", shard, "-B"}).events("stage"))
        targets.insert(event["target"]);
    return targets;
}

TEST_CASE("shards share the interiors out evenly, and a new map moves few of them") {
    const Checkout before(30), after(31);
    std::set<std::string> all;
    std::size_t moved = 0;
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
        const std::set<std::string> share = share_of(before, shard), later = share_of(after, shard);
        CHECK(share.size() == 10);
        all.insert(share.begin(), share.end());
        for (const std::string& target : share) moved += later.contains(target) ? 0 : 1;
    }
    CHECK(all.size() == 30);
    CHECK(moved <= 3);
    CHECK_FALSE(before.has("all.zip"));
    for (const char* shard : {"0/3", "4/3", "1", "a/b"})
        check_fails(difbuild(before, {"--shard", shard}), "I/N", 2);
}

TEST_CASE("GNU parallel launches shards over ssh, and a last run only assembles" *
          NotUnderWine{"the shards would run in a Linux shell"}) {
    const Checkout anvil(6), bellows(6), here(6), alone(6);
    const SshServer ssh({{"anvil", anvil.path()}, {"bellows", bellows.path()}});
    const Folder cache, home;
    const Run launched =
        run({here.path(),
             {"parallel", "--ssh", ssh.client(), "--sshlogin", "1/anvil,1/bellows", "--halt", "soon,fail=1",
              "difbuild", "--cache", cache.path(), "--shard", "{}/3", ":::", "1", "2", "3"},
             {"HOME=" + home.path()}});
    CAPTURE(launched.err);
    REQUIRE(launched.status == 0);
    for (const Checkout* machine : {&anvil, &bellows}) {
        const auto built = std::ranges::count_if(
            machine->files(), [](const std::string& file) { return file.ends_with(".dif"); });
        CHECK((built == 2 || built == 4));
    }
    CHECK(here.build({"--cache", cache.path()}).stages() == "bundle");
    alone.build();
    CHECK(here.read("all.zip") == alone.read("all.zip"));
}

}  // namespace
}  // namespace difbuild::test
