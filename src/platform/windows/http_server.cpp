#include "platform/http_server.h"

namespace difbuild {

std::unique_ptr<HttpServer> serve_on_loopback(int port, const HttpHandler& handler) {
    return std::unique_ptr<HttpServer>(difbuild_http_server(port, handler));
}

}  // namespace difbuild
