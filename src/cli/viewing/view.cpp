// difbuild view: watch, with the result live in a browser.
#include <fmt/core.h>

#include "base/text/text.h"
#include "cli/viewing/publisher.h"
#include "platform/desktop.h"

namespace difbuild {
namespace {

constexpr int highest_port = 65535;
// Below the ports that systems hand out by themselves.
constexpr int first_usual_port = 20000;
constexpr int usual_ports = 10000;

// A project gets the same port each time if it is free, so that a page that was left open finds it again.
std::unique_ptr<HttpServer> serve(const Invocation& invocation, const std::string& root,
                                  const HttpHandler& handler) {
    if (invocation.has("--port")) {
        const std::optional<std::int64_t> port = parse_integer(invocation.value("--port"));
        if (!port || *port < 0 || *port > highest_port)
            throw Error(fmt::format("--port takes a whole number up to {}", highest_port));
        if (auto server = serve_on_loopback(static_cast<int>(*port), handler)) return server;
        throw Error(fmt::format("port {} is taken or not allowed; give another, or leave out --port", *port));
    }
    for (const int port : {first_usual_port + static_cast<int>(hash_of(root).low % usual_ports), 0}) {
        if (auto server = serve_on_loopback(port, handler)) return server;
    }
    throw Error("the viewer cannot listen on 127.0.0.1; check that no firewall forbids it");
}

void announce(const Invocation& invocation, int port) {
    Console console(invocation);
    const std::string address = fmt::format("http://127.0.0.1:{}/", port);
    console.emit(Event("serving").text("url", address));
    console.say("the viewer is at " + address);
    if (!invocation.has("--no-open") && !open_in_browser(address))
        console.remark("difbuild: no browser could be started; open that address yourself");
}

// The server waits for its requests before it ends, so they must be told to stop waiting for a build.
class Closer {
public:
    explicit Closer(LiveSite& site) : site_(site) {}
    Closer(const Closer&) = delete;
    Closer& operator=(const Closer&) = delete;
    ~Closer() { site_.close(); }

private:
    LiveSite& site_;
};

int run_view(const Invocation& invocation) {
    const Workspace workspace(invocation);
    LiveSite site(invocation.system, workspace.root());
    Publisher publisher(invocation.system.clock(), workspace, invocation.values("TARGET"), site);
    // A mistaken target ends the command, so no browser is opened for it.
    if (invocation.has("TARGET")) publisher.check_words();
    const std::unique_ptr<HttpServer> server =
        serve(invocation, workspace.root(),
              [&](const HttpRequest& request) { return viewer::respond(site, request); });
    const Closer closer(site);
    announce(invocation, server->port());
    return watch(invocation, workspace, &publisher);
}

}  // namespace

Command view_command() {
    return {.name = "view",
            .summary = "Watches, and shows the result live in a browser",
            .examples = {"difbuild view", "difbuild view data/interiors/inn_0.map",
                         "difbuild view hill.mis --no-open --port 8080"},
            .arguments = {{"TARGET",
                           "An interior, one of its sources, a mission or a folder; by default everything",
                           Argument::values},
                          {"--port", "The port to listen on, in place of a free one"},
                          {"--no-open", "Only print the address, and start no browser", Argument::flag},
                          poll_argument()},
            .run = run_view,
            .uses_project = true};
}

}  // namespace difbuild
