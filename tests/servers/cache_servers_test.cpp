// The shared cache on servers with ways of their own. Each is played by a small server in this process, which
// follows that product's documentation.
#include <httplib.h>

#include <mutex>
#include <regex>
#include <thread>
#include <utility>

#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

using httplib::Request;
using httplib::Response;

// On a free port of loopback. The handler gets every GET and PUT, one at a time.
class Server {
public:
    using Files = std::map<std::string, Bytes>;
    using Handler = std::function<void(const Request&, Response&, Files&)>;

    explicit Server(const Handler& handler) {
        const auto handle = [this, handler](const Request& request, Response& response) {
            const std::lock_guard lock(mutex_);
            handler(request, response, files_);
        };
        server_.Get(".*", handle).Put(".*", handle).set_tcp_nodelay(true);
        port_ = server_.bind_to_any_port("127.0.0.1");
        thread_ = std::thread([this] { server_.listen_after_bind(); });
        while (!server_.is_running()) std::this_thread::yield();
    }
    ~Server() {
        server_.stop();
        thread_.join();
    }
    std::string url(const std::string& user = {}) const {
        return "http://" + user + "127.0.0.1:" + std::to_string(port_);
    }

private:
    httplib::Server server_;
    int port_ = 0;
    std::thread thread_;
    std::mutex mutex_;
    Files files_;
};

void serve_files(const Request& request, Response& response, Server::Files& files, int missing = 404) {
    if (request.method == "PUT") {
        files[request.path] = request.body;
    } else if (files.contains(request.path)) {
        response.set_content(files.at(request.path), "application/octet-stream");
    } else {
        response.status = missing;
    }
}

// A checkout with one map, which has a row of boxes.
struct Checkout : Example {
    explicit Checkout(double width = 32, int count = 1) {
        std::string boxes;
        for (int i = 0; i < count; ++i) boxes += box_text({0, 64.0 * i, 0}, {width, 64.0 * i + 32, 32});
        write("box.map", entity_text("worldspawn", {}, boxes));
        write("wall.png", image::write_png(flat_image(16, 16)));
    }
    Run build_with(const std::string& url, const std::string& token = {}, Words more = {}) const {
        more.insert(more.end(), {"--json", "--cache", url});
        Launch launch = difbuild_in(*this, more);
        launch.environment = {"no_proxy=127.0.0.1", "DIFBUILD_CACHE_TOKEN=" + token};
        Run result = run(launch);
        CHECK(result.status == 0);
        CHECK(has("box.dif"));
        return result;
    }
};

std::string warnings_of(const Run& result) {
    std::string text;
    for (const Event& event : result.events("diagnostic")) text += event["message"] + "\n";
    return text;
}

void check_one_warning(const Run& result, const std::string& text) {
    CAPTURE(warnings_of(result));
    CHECK(result.events("diagnostic").size() == 1);
    CHECK(result.says(text));
}

void check_shares(const std::string& url, const std::string& token = {}) {
    const Checkout first, second;
    CHECK(warnings_of(first.build_with(url, token)) == "");
    const Run taken = second.build_with(url, token, {"--cache-read-only"});
    CHECK(warnings_of(taken) == "");
    CHECK(taken.stages() == "");
    CHECK(second.read("box.dif") == first.read("box.dif"));
}

TEST_CASE("a server may answer 403 or 410 for a missing entry") {
    for (const int missing : {403, 410}) {
        CAPTURE(missing);
        const Server server([&](const Request& request, Response& response, Server::Files& files) {
            serve_files(request, response, files, missing);
        });
        check_shares(server.url() + "/bucket");

        // This reader finds nothing that it asks for, which is no cause for a warning.
        const Checkout other(48);
        other.write("wall.png", image::write_png(flat_image(32, 32)));
        CHECK(warnings_of(other.build_with(server.url() + "/bucket", {}, {"--cache-read-only"})) == "");
    }
}

TEST_CASE("a wrong token is told even by a server that answers 403 for a missing entry too") {
    const Server server([](const Request& request, Response& response, Server::Files& files) {
        if (request.get_header_value("Authorization") == "Bearer right")
            return serve_files(request, response, files, 403);
        response.status = 403;
    });
    check_shares(server.url(), "right");
    for (const Words& mode : {Words{}, Words{"--cache-read-only"}})
        check_one_warning(Checkout().build_with(server.url(), "wrong", mode), "DIFBUILD_CACHE_TOKEN");
}

// Whether it is a sequence of Protocol Buffers fields that have a length, among those that an ActionResult
// may have without naming other files: stdout_raw and stderr_raw.
bool is_action_result(ByteView message) {
    while (!message.empty()) {
        if (message[0] != (5 << 3 | 2) && message[0] != (7 << 3 | 2)) return false;
        std::size_t size = 0, at = 1;
        for (bool more = true; more; ++at) {
            if (at == message.size() || at > 5) return false;
            size += static_cast<std::size_t>(message[at] & 127) << (7 * at - 7);
            more = (message[at] & 128) != 0;
        }
        if (size > message.size() - at) return false;
        message.remove_prefix(at + size);
    }
    return true;
}

// With `validating`, which is its default, it checks what is stored and adds execution_metadata.worker to it.
void serve_as_bazel_remote(const Request& request, Response& response, Server::Files& files,
                           bool validating) {
    Request stored = request;
    const bool checked = validating && request.method == "PUT";
    if (checked)
        stored.body +=
            "\x4A\x11\x0A\x0F"
            "127.0.0.1:54321";
    if (!std::regex_match(request.path, std::regex("/(.*/)?ac/[a-f0-9]{64}")) ||
        (checked && !is_action_result(request.body))) {
        response.status = 400;
        return;
    }
    serve_files(stored, response, files);
}

TEST_CASE("bazel-remote serves as a cache, with its default settings or without validation") {
    for (const bool validating : {true, false}) {
        CAPTURE(validating);
        const Server server([&](const Request& request, Response& response, Server::Files& files) {
            serve_as_bazel_remote(request, response, files, validating);
        });
        check_shares(server.url());

        // Here the first request is a PUT, and the entries are larger than libcurl hands over at once.
        const Checkout first(64, 100), second(64, 100);
        first.build();
        CHECK(warnings_of(first.build_with(server.url() + "/instance")) == "");
        CHECK(second.build_with(server.url() + "/instance").stages() == "");
    }
}

TEST_CASE("a wrong password in the URL is told as that") {
    const Server server([](const Request& request, Response& response, Server::Files& files) {
        if (request.get_header_value("Authorization") == "Basic bWU6cmlnaHQ=")  // me:right
            return serve_as_bazel_remote(request, response, files, true);
        response.status = 401;
    });
    check_shares(server.url("me:right@"));
    check_one_warning(Checkout().build_with(server.url("me:wrong@")), "password");
}

TEST_CASE("an endless reply is cut off early") {
    // The sockets between the two ends hold a few megabytes.
    constexpr std::size_t far_too_much = 32 << 20;
    std::atomic<std::size_t> longest = 0;
    const auto send_for_ever = [&](Response& response, const Bytes& beginning, char filler) {
        response.set_chunked_content_provider(
            "application/octet-stream", [&, beginning, filler](std::size_t sent, httplib::DataSink& sink) {
                const Bytes chunk = (sent == 0 ? beginning : "") + Bytes(32 << 10, filler);
                longest = std::max(longest.load(), sent);
                return sent < far_too_much && sink.write(chunk.data(), chunk.size());
            });
    };
    bool bazel = false;
    const auto serve = [&](const Request& request, Response& response, Server::Files& files) {
        return bazel ? serve_as_bazel_remote(request, response, files, true)
                     : serve_files(request, response, files);
    };
    SUBCASE("in place of an entry") {
        for (const char filler : {'\0', 'x', '*', '\xFF'}) {
            bazel = filler == '*';  // Which is how a wrapped entry begins.
            const Server server([&](const Request& request, Response& response, Server::Files& files) {
                serve(request, response, files);
                if (response.status != 404) return;
                response.status = 200;
                send_for_ever(response, "", filler);
            });
            check_one_warning(Checkout().build_with(server.url()), "damaged entry");
        }
    }
    SUBCASE("after an entry, as an error page, and in answer to a PUT") {
        for (const bool as_bazel : {false, true}) {
            bazel = as_bazel;
            const Server server([&](const Request& request, Response& response, Server::Files& files) {
                serve(request, response, files);
                send_for_ever(response, std::exchange(response.body, {}), 'x');
            });
            check_shares(server.url());
        }
    }
    CHECK(longest > 0);
    CHECK(longest < far_too_much);
}

TEST_CASE("a reply with endless headers ends the use of the cache") {
    const Server server([](const Request&, Response& response, Server::Files&) {
        for (int i = 0; i < 2000; ++i) response.set_header("X-More", std::string(100, 'x'));
    });
    check_one_warning(Checkout().build_with(server.url()), "headers");
}

}  // namespace
}  // namespace difbuild::test
