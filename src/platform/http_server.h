// A small HTTP server that only this machine can reach.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/data/bytes.h"

namespace difbuild {

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string host;  // Empty unless there is exactly one such header.
    std::optional<std::string> origin;
    int port = 0;  // The server's own.
};

struct HttpResponse {
    int status = 200;
    std::string type;
    Bytes body;
    std::map<std::string, std::string> headers;
};

// It is called from many threads at once, and must not throw. A request's body is never read.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

// It serves for as long as it lives. Destroying it waits for the handlers that are running.
class HttpServer {
public:
    virtual ~HttpServer() = default;
    virtual int port() const = 0;
};

// Listens on 127.0.0.1. Port 0 stands for any that is free. Returns null if the port cannot be had, and
// throws Error if the program's installation is not whole.
std::unique_ptr<HttpServer> serve_on_loopback(int port, const HttpHandler& handler);

// What http_server_module.cpp exports, for `serve_on_loopback` alone. The caller owns the result.
extern "C" HttpServer* difbuild_http_server(int port, const HttpHandler& handler);

}  // namespace difbuild
