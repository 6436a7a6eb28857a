// The HttpServer, by cpp-httplib. On Linux this file is a module of its own, so it calls nothing else of
// ours; see posix/on_demand/http_server.cpp.
#include <httplib.h>

#include "platform/http_server.h"

namespace difbuild {
namespace {

// A request that waits for the next build holds its thread, even after its tab has been closed.
constexpr std::size_t threads = 24;

// The library's own choice would let a second server share the port.
void keep_port_to_itself(socket_t socket) {
#ifdef _WIN32
    constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int option = SO_REUSEADDR;  // Or a restart would have to wait for old connections to expire.
#endif
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
}

HttpRequest request_of(const httplib::Request& given, int port) {
    HttpRequest request{given.method, given.path, {given.params.begin(), given.params.end()}};
    if (given.get_header_value_count("Host") == 1) request.host = given.get_header_value("Host");
    if (given.has_header("Origin")) request.origin = given.get_header_value("Origin");
    request.port = port;
    return request;
}

// The body goes through a provider, because the library would otherwise spend a second compressing it.
void send(HttpResponse answer, httplib::Response& response) {
    response.status = answer.status;
    for (const auto& [name, value] : answer.headers) response.set_header(name, value);
    if (answer.body.empty()) return;
    const auto body = std::make_shared<const Bytes>(std::move(answer.body));
    response.set_content_provider(body->size(), answer.type,
                                  [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                      // The library passes on any range that it is asked for.
                                      return offset <= body->size() && size <= body->size() - offset &&
                                             sink.write(body->data() + offset, size);
                                  });
}

class LoopbackServer : public HttpServer {
public:
    explicit LoopbackServer(const HttpHandler& handler) {
        server_.new_task_queue = [] { return new httplib::ThreadPool(threads); };
        server_.set_socket_options(keep_port_to_itself).set_tcp_nodelay(true);
        // An open connection would hold up the program's end.
        server_.set_keep_alive_max_count(1).set_keep_alive_timeout(1);
        server_.set_pre_routing_handler(
            [this, handler](const httplib::Request& request, httplib::Response& response) {
                send(handler(request_of(request, port_)), response);
                return httplib::Server::HandlerResponse::Handled;
            });
    }
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer() override {
        server_.stop();
        if (listener_.joinable()) listener_.join();
    }

    bool listen(int port) {
        const std::string host = "127.0.0.1";
        port_ = port == 0 ? server_.bind_to_any_port(host) : server_.bind_to_port(host, port) ? port : -1;
        if (port_ <= 0) return false;
        listener_ = std::thread([this] {
            server_.listen_after_bind();
            ended_ = true;
        });
        // Until it is running, the library ignores a call to stop.
        while (!server_.is_running() && !ended_) std::this_thread::yield();
        return true;
    }

    int port() const override { return port_; }

private:
    httplib::Server server_;
    std::thread listener_;
    std::atomic<bool> ended_ = false;
    int port_ = 0;
};

}  // namespace

HttpServer* difbuild_http_server(int port, const HttpHandler& handler) {
    auto server = std::make_unique<LoopbackServer>(handler);
    return server->listen(port) ? server.release() : nullptr;
}

}  // namespace difbuild
