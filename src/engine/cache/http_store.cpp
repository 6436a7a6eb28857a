#include "engine/cache/store.h"

#include <fmt/core.h>

#include "base/data/hash.h"
#include "base/diagnostics/diagnostic.h"
#include "engine/cache/http_client.h"
#include "engine/cache/shared_entry.h"

namespace difbuild {
namespace {

using Reply = HttpClient::Reply;

constexpr int bad_request = 400;
constexpr int unauthorized = 401;
constexpr int forbidden = 403;
constexpr int not_found = 404;
constexpr int gone = 410;

// S3 answers 403 for a missing file unless the client may list the bucket, and many servers answer the same
// to a wrong token. So every build that stores something also stores this file: whoever can read it has the
// right token. It is named like an entry so that it is pruned with them.
constexpr const char* marker_name = "00000000000000000000000000000000.v1";
constexpr ByteView marker_text = "This is a cache of difbuild's.\n";

// bazel-remote takes only names of 64 hexadecimal digits. Those below ac/ may be chosen freely, whereas those
// below cas/ must be the content's SHA-256, which a reader does not know. So we use ac/ alone.
std::string bazel_name(const std::string& name) {
    return "ac/" + name.substr(0, 32) + to_hex(hash_of(name));
}

class HttpStore : public Store {
public:
    HttpStore(std::string url, const std::string& token) : url_(std::move(url)), client_(token) {
        if (!url_.ends_with('/')) url_ += '/';
        const bool has_password = token.empty() && url_.find('@') != std::string::npos;
        hint_ =
            has_password ? "are the user and password in its URL right?" : "is DIFBUILD_CACHE_TOKEN right?";
    }

    std::optional<Bytes> get(const std::string& name) override {
        Reply reply = request(name, std::nullopt);
        if (reply.status == forbidden) {
            was_forbidden_ = true;
            return std::nullopt;
        }
        const bool missing = reply.status == not_found || reply.status == gone;
        if (!missing) check("GET", reply);
        may_read_ = true;
        return missing ? std::nullopt : std::optional(std::move(reply.body));
    }

    void put(const std::string& name, ByteView bytes) override {
        check("PUT", request(name, bytes));
        if (!marked_.exchange(true) && !is_bazel_) request(marker_name, marker_text);
    }

    void check_access() override {
        if (may_read_ || !was_forbidden_) return;
        get(marker_name);
        was_forbidden_ = false;
        if (!may_read_)
            throw Error(fmt::format("it answered every GET with status 403 ({} If so, it is empty)", hint_));
    }

private:
    void check(std::string_view method, const Reply& reply) const {
        if (reply.succeeded()) return;
        const bool refused = reply.status == unauthorized || reply.status == forbidden;
        throw Error(fmt::format("it answered a {} with status {}{}", method, reply.status,
                                refused ? " (" + hint_ + ")" : ""));
    }

    // bazel-remote makes itself known by answering 400 to the first plain name.
    Reply request(const std::string& name, std::optional<ByteView> upload) {
        if (!is_bazel_) {
            Reply reply =
                upload ? client_.put(url_ + name, *upload) : client_.get(url_ + name, entry_size_limit);
            if (reply.status != bad_request || is_plain_) {
                if (reply.succeeded() || reply.status == not_found) is_plain_ = true;
                return reply;
            }
        }
        const std::string url = url_ + bazel_name(name);
        Reply reply = upload ? client_.put(url, wrap_in_action_result(*upload))
                             : client_.get(url, action_result_size_limit);
        if (reply.succeeded() || reply.status == not_found) is_bazel_ = true;
        reply.body = Bytes(unwrap_action_result(reply.body).value_or(""));
        return reply;
    }

    std::string url_;
    std::string hint_;
    HttpClient client_;
    std::atomic<bool> is_plain_ =
        false;  // Neither of these two is set until the server has shown which it is.
    std::atomic<bool> is_bazel_ = false;
    std::atomic<bool> marked_ = false;
    std::atomic<bool> was_forbidden_ = false;
    std::atomic<bool> may_read_ = false;
};

}  // namespace

std::unique_ptr<Store> http_store(std::string url, const std::string& token) {
    return std::make_unique<HttpStore>(std::move(url), token);
}

}  // namespace difbuild
