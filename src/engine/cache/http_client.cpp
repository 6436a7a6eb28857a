#include "engine/cache/http_client.h"

#include <curl/curl.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {
namespace {

// A stage takes milliseconds, so a server that keeps us waiting is worse than none. It is given up when one
// request stalls, or when several have been slower than any working link.
constexpr long stall_seconds = 3;
constexpr long stall_bytes_per_second = 10'000;
constexpr double slow_seconds = 0.5;
constexpr double slow_bytes_per_second = 100'000;
constexpr int slow_requests_in_a_row = 4;

// We have no use for an error page, but reading one to its end lets the connection be used again.
constexpr std::size_t largest_unwanted_body = 16 << 10;
constexpr std::size_t largest_headers = 64 << 10;

struct Transfer {
    CURL* curl = nullptr;
    const HttpClient::SizeLimit& limit;
    HttpClient::Reply reply;
    std::size_t header_bytes = 0;
    bool cut_off = false;
};

// libcurl ends the transfer if one of these two takes less than it was offered.
std::size_t receive_header(char* /*data*/, std::size_t /*one*/, std::size_t size, void* context) {
    Transfer& transfer = *static_cast<Transfer*>(context);
    long status = 0;
    curl_easy_getinfo(transfer.curl, CURLINFO_RESPONSE_CODE, &status);
    transfer.reply.status = static_cast<int>(status);
    transfer.header_bytes += size;
    return transfer.header_bytes > largest_headers ? 0 : size;
}

std::size_t receive_body(char* data, std::size_t /*one*/, std::size_t size, void* context) {
    Transfer& transfer = *static_cast<Transfer*>(context);
    const Bytes& body = transfer.reply.body.append(data, size);
    const bool wanted = transfer.limit && transfer.reply.succeeded();
    transfer.cut_off = body.size() > (wanted ? transfer.limit(body) : largest_unwanted_body);
    return transfer.cut_off ? 0 : size;
}

}  // namespace

HttpClient::HttpClient(const std::string& token) : headers_(nullptr, curl_slist_free_all) {
    if (std::ranges::any_of(token, [](unsigned char c) { return c < ' '; }))
        throw Error("its token holds a line break or another control character");
    curl_global_init(CURL_GLOBAL_DEFAULT);
    headers_.reset(curl_slist_append(nullptr, "Content-Type: application/octet-stream"));
    curl_slist_append(headers_.get(), "Expect:");  // Spares a round trip before each large entry.
    if (!token.empty()) curl_slist_append(headers_.get(), ("Authorization: Bearer " + token).c_str());
}

HttpClient::Connection HttpClient::take_connection() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {curl_easy_init(), curl_easy_cleanup};
    Connection connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
}

HttpClient::Reply HttpClient::request(const std::string& url, std::optional<ByteView> upload,
                                      const SizeLimit& limit) {
    Connection connection = take_connection();
    CURL* curl = connection.get();
    if (curl == nullptr) throw std::bad_alloc();
    Transfer transfer{curl, limit};
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers_.get());
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "difbuild");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, stall_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, stall_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, stall_bytes_per_second);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    if (upload) {
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(upload->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, upload->data());
    }
    const CURLcode result = curl_easy_perform(curl);
    if (transfer.header_bytes > largest_headers) throw Error("the headers of its reply do not end");
    if (result != CURLE_OK && !transfer.cut_off) throw Error(curl_easy_strerror(result));
    double seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_TOTAL_TIME, &seconds);
    note_pace(seconds, transfer.reply.body.size() + upload.value_or("").size());

    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(connection));
    return std::move(transfer.reply);
}

void HttpClient::note_pace(double seconds, std::size_t bytes) {
    if (seconds < slow_seconds + static_cast<double>(bytes) / slow_bytes_per_second) {
        slow_requests_ = 0;
    } else if (++slow_requests_ >= slow_requests_in_a_row) {
        throw Error("it answers too slowly");
    }
}

}  // namespace difbuild
