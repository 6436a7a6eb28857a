#include "support/servers.h"

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

#include "support/paths.h"

namespace difbuild::test {

WebServer::WebServer() {
    folder.write("nginx.conf", fmt::format(R"(
daemon off; master_process off; pid pid; error_log stderr notice;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    map_hash_bucket_size 256;
    map "$request_method $http_authorization" $refused {{
        "~^GET " 0;
        "PUT Bearer {}" 0;
        default 1;
    }}
    server {{
        listen {};
        location /cache/ {{
            if ($refused) {{ return 401; }}
            root .;
            dav_methods PUT;
            create_full_put_path on;
            client_max_body_size 0;
            log_not_found off;
        }}
    }}
}})",
                                           token, port_.address()));
    nginx_.emplace(
        Launch{folder.path(), {"/usr/sbin/nginx", "-p", folder.path(), "-e", "stderr", "-c", "nginx.conf"}});
    nginx_->wait_for("nginx/");  // Its version, which it gives once it listens.
}

SshServer::SshServer(const std::map<std::string, std::string>& hosts) {
    for (const char* key : {"host", "user"}) {
        const Run made = run({folder_.path(), {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}});
        if (made.status != 0) throw std::runtime_error("ssh-keygen failed: " + made.err);
    }
    folder_.write("server", fmt::format(R"(
ListenAddress {0}
HostKey {1}/host
AuthorizedKeysFile {1}/user.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
LogLevel INFO
AcceptEnv MACHINE
SetEnv HOME={1} "PATH={2}:/usr/bin:/bin"
ForceCommand cd "$MACHINE" && exec sh -c "$SSH_ORIGINAL_COMMAND"
)",
                                        port_.address(), folder_.path(), program_path(".")));
    folder_.write("known", "test " + folder_.read("host.pub"));
    std::string client = fmt::format(R"(
HostName 127.0.0.1
Port {0}
HostKeyAlias test
UserKnownHostsFile {1}/known
IdentityFile {1}/user
IdentityAgent none
KexAlgorithms curve25519-sha256
BatchMode yes
)",
                                     port_.number(), folder_.path());
    for (const auto& [name, home] : hosts) client += fmt::format("Host {}\nSetEnv MACHINE={}\n", name, home);
    folder_.write("client", client);

    // Run by root, sshd needs this empty folder, which otherwise only its service makes.
    std::error_code not_root;
    std::filesystem::create_directory("/run/sshd", not_root);
    sshd_.emplace(Launch{folder_.path(), {"/usr/sbin/sshd", "-D", "-e", "-f", folder_ / "server"}});
    sshd_->wait_for("Server listening");
}

}  // namespace difbuild::test
