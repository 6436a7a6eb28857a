#include <winsock2.h>

#include <stdexcept>

#include "support/servers.h"

namespace difbuild::test {

Port::Port(bool listening) {
    WSADATA sockets{};
    WSAStartup(MAKEWORD(2, 2), &sockets);
    socket_ = static_cast<int>(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    const BOOL on = TRUE;
    if (setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, reinterpret_cast<const char*>(&on), sizeof on) != 0 ||
        bind(socket_, general, size) != 0 || getsockname(socket_, general, &size) != 0 ||
        (listening && listen(socket_, 64) != 0)) {
        throw std::runtime_error("cannot take a port on loopback");
    }
    number_ = std::to_string(ntohs(address.sin_port));
}

Port::~Port() {
    closesocket(socket_);
    WSACleanup();
}

}  // namespace difbuild::test
