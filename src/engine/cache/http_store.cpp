#include "engine/cache/store.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "base/diagnostics/diagnostic.h"
#include "platform/files.h"

namespace difbuild {
namespace {

// A stage takes milliseconds, so a server that keeps us waiting is worse than none. It is given up when one
// request stalls, or when several have been slower than any working link.
constexpr long stall_seconds = 3;
constexpr long stall_bytes_per_second = 10'000;
constexpr double slow_seconds = 0.5;
constexpr double slow_bytes_per_second = 100'000;
constexpr int slow_requests_in_a_row = 4;

struct Reply {
    long status = 0;
    Bytes body;
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* reply) {
    Bytes& body = static_cast<Reply*>(reply)->body;
    if (body.size() + size > max_file_size) return 0;
    body.append(data, size);
    return size;
}

class HttpStore : public Store {
public:
    HttpStore(std::string url, const std::string& token) : url_(std::move(url)) {
        if (std::ranges::any_of(token, [](unsigned char c) { return c < ' '; }))
            throw Error("its token holds a line break or another control character");
        if (!url_.ends_with('/')) url_ += '/';
        curl_global_init(CURL_GLOBAL_DEFAULT);
        headers_.reset(curl_slist_append(nullptr, "Content-Type: application/octet-stream"));
        curl_slist_append(headers_.get(), "Expect:");  // Spares a round trip before each large entry.
        if (!token.empty()) curl_slist_append(headers_.get(), ("Authorization: Bearer " + token).c_str());
    }

    std::optional<Bytes> get(const std::string& name) override {
        Reply reply = request(name, std::nullopt);
        if (reply.status == 404) return std::nullopt;
        check("GET", reply);
        return std::move(reply.body);
    }

    void put(const std::string& name, ByteView bytes) override { check("PUT", request(name, bytes)); }

private:
    using Connection = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

    static void check(std::string_view method, const Reply& reply) {
        if (reply.status / 100 == 2) return;
        const bool refused = reply.status == 401 || reply.status == 403;
        throw Error(fmt::format("it answered a {} with status {}{}", method, reply.status,
                                refused ? " (is DIFBUILD_CACHE_TOKEN right?)" : ""));
    }

    Connection take_connection() {
        const std::lock_guard lock(mutex_);
        if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
        Connection connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    // Redirects are not followed, so the token goes to this server alone.
    Reply request(const std::string& name, std::optional<ByteView> upload) {
        Connection connection = take_connection();
        CURL* curl = connection.get();
        if (curl == nullptr) throw std::bad_alloc();
        Reply reply;
        curl_easy_reset(curl);
        curl_easy_setopt(curl, CURLOPT_URL, (url_ + name).c_str());
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers_.get());
        curl_easy_setopt(curl, CURLOPT_USERAGENT, "difbuild");
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, stall_seconds);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, stall_seconds);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, stall_bytes_per_second);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
        if (upload) {
            curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
            curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(upload->size()));
            curl_easy_setopt(curl, CURLOPT_POSTFIELDS, upload->data());
        }
        const auto start = std::chrono::steady_clock::now();
        const CURLcode result = curl_easy_perform(curl);
        if (result != CURLE_OK) throw Error(curl_easy_strerror(result));
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
        note_pace(std::chrono::steady_clock::now() - start, reply.body.size() + upload.value_or("").size());

        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(connection));
        return reply;
    }

    void note_pace(std::chrono::duration<double> time, std::size_t bytes) {
        if (time.count() < slow_seconds + static_cast<double>(bytes) / slow_bytes_per_second) {
            slow_requests_ = 0;
        } else if (++slow_requests_ >= slow_requests_in_a_row) {
            throw Error("it answers too slowly");
        }
    }

    std::string url_;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
    std::mutex mutex_;
    std::vector<Connection> idle_;
    std::atomic<int> slow_requests_ = 0;
};

}  // namespace

std::unique_ptr<Store> http_store(std::string url, const std::string& token) {
    return std::make_unique<HttpStore>(std::move(url), token);
}

}  // namespace difbuild
