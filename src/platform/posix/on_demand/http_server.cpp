// Debian's cpp-httplib brings OpenSSL with it. Its classes cannot be forwarded as C functions can, so our
// code that uses them is a module, which the program's run path leads to.
#include "platform/http_server.h"

#include "platform/posix/on_demand/shared_library.h"

namespace difbuild {

std::unique_ptr<HttpServer> serve_on_loopback(int port, const HttpHandler& handler) {
    const SharedLibrary module(DIFBUILD_SONAME);
    const auto make =
        reinterpret_cast<decltype(&difbuild_http_server)>(module.symbol("difbuild_http_server"));
    return std::unique_ptr<HttpServer>(make(port, handler));
}

}  // namespace difbuild
