// GET and PUT through libcurl, for a caller that would rather have no answer than wait for one.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/data/bytes.h"

struct curl_slist;

namespace difbuild {

// Thread-safe. Connections are kept open between requests. Redirects are not followed, so the token goes to
// no other server than the one asked.
class HttpClient {
public:
    struct Reply {
        int status = 0;
        Bytes body;  // As far as it was read.

        bool succeeded() const { return status / 100 == 2; }
    };
    // Says, from the part of a body that has arrived, how long the whole of it can be.
    using SizeLimit = std::function<std::uint64_t(ByteView beginning)>;

    // The token, unless it is empty, is sent as a bearer's. Throws Error.
    explicit HttpClient(const std::string& token);

    // These throw Error if the server cannot be reached, stalls, or has been slow several times in a row.
    // They stop reading a body that runs past its limit, which is a small one for all but a successful GET.
    Reply get(const std::string& url, const SizeLimit& limit) { return request(url, std::nullopt, limit); }
    Reply put(const std::string& url, ByteView body) { return request(url, body, {}); }

private:
    using Connection = std::unique_ptr<void, void (*)(void*)>;

    Connection take_connection();
    Reply request(const std::string& url, std::optional<ByteView> upload, const SizeLimit& limit);
    void note_pace(double seconds, std::size_t bytes);

    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_;
    std::mutex mutex_;
    std::vector<Connection> idle_;
    std::atomic<int> slow_requests_ = 0;
};

}  // namespace difbuild
