// Real servers on loopback, each with a folder of its own, for as long as the object lives.
#pragma once

#include "support/program.h"

namespace difbuild::test {

// A port that nothing else can take. It refuses connections or, with `listening`, lets them wait for ever.
class Port {
public:
    explicit Port(bool listening = false);
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port();

    // "127.0.0.1:PORT". A server that sets SO_REUSEADDR can listen there.
    std::string address() const { return "127.0.0.1:" + number_; }
    const std::string& number() const { return number_; }

private:
    int socket_;
    std::string number_;
};

// nginx, which keeps what is PUT below /cache/ in its folder's `cache`. Anyone may read, and only the bearer
// of `token` write.
class WebServer {
public:
    static constexpr const char* token = "a-token-as-long-as-those-that-servers-hand-out-0123456789";

    WebServer();
    std::string url() const { return "http://" + port_.address() + "/cache"; }

    const Folder folder;

private:
    Port port_;
    std::optional<Process> nginx_;
};

// sshd, which lets this user in with a key made for the purpose.
class SshServer {
public:
    // Each name is a host, on which a command starts in that folder and finds our programs.
    explicit SshServer(const std::map<std::string, std::string>& hosts);
    // The `ssh` command that knows those hosts.
    std::string client() const { return "ssh -F " + folder_ / "client"; }

private:
    Folder folder_;
    Port port_;
    std::optional<Process> sshd_;
};

}  // namespace difbuild::test
