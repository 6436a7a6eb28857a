#include <arpa/inet.h>
#include <unistd.h>

#include <stdexcept>

#include "support/servers.h"

namespace difbuild::test {

Port::Port(bool listening) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    const int on = 1;
    if (setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(socket_, general, size) != 0 || getsockname(socket_, general, &size) != 0 ||
        (listening && listen(socket_, 64) != 0)) {
        throw std::runtime_error("cannot take a port on loopback");
    }
    number_ = std::to_string(ntohs(address.sin_port));
}

Port::~Port() {
    close(socket_);
}

}  // namespace difbuild::test
