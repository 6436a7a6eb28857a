#include "viewer/site.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "viewer/page_files.h"
#include "viewer/protocol.h"

namespace difbuild::viewer {
namespace {

constexpr const char* json_type = "application/json";

HttpResponse refusal(int status, std::string_view reason) {
    return {status, "text/plain; charset=utf-8", fmt::format("{}\n", reason)};
}

// Any web page can make the browser send us requests, and by a trick with its own host's name could read the
// answers. It cannot forge these two headers.
bool is_from_our_page(const HttpRequest& request) {
    const std::string port = request.port == 80 ? "" : fmt::format(":{}", request.port);
    const bool is_our_host = request.host == "127.0.0.1" + port || lower(request.host) == "localhost" + port;
    return is_our_host && (!request.origin || equal_ignoring_case(*request.origin, "http://" + request.host));
}

std::string value_of(const HttpRequest& request, const std::string& key) {
    const auto found = request.query.find(key);
    return found == request.query.end() ? "" : found->second;
}

HttpResponse blobs(Site& site, const std::string& names) {
    Bytes body;
    for (const std::string_view name : split(names, ",")) {
        const std::optional<Bytes> blob = site.blob(BlobName(name));
        if (!blob) return refusal(404, "A newer build has replaced this.");
        append(body, static_cast<std::uint32_t>(blob->size()));
        body += *blob;
        body.resize((body.size() + 3) / 4 * 4);
    }
    return {200, "application/octet-stream", std::move(body)};
}

HttpResponse face(Site& site, const HttpRequest& request) {
    const auto number = [&](const std::string& key) {
        return static_cast<std::size_t>(parse_integer(value_of(request, key)).value_or(-1));
    };
    const std::shared_ptr<const Scene> scene = site.scene(value_of(request, "subject"));
    const std::optional<Vec3> point = parse_vector(value_of(request, "point"));
    const std::optional<Vec3> normal = parse_vector(value_of(request, "normal"));
    if (!scene || !point || !normal || number("interior") >= scene->interiors.size())
        return refusal(404, "There is no such interior.");
    const auto& sources = scene->interiors[number("interior")].sources;
    if (number("level") >= sources.size()) return {200, json_type, to_json(std::nullopt)};
    return {200, json_type,
            to_json(face_at(*sources[number("level")], *point, *normal, value_of(request, "material")))};
}

HttpResponse route(Site& site, const HttpRequest& request) {
    if (!is_from_our_page(request)) return refusal(403, "This viewer answers only its own page.");
    if (request.method != "GET" && request.method != "HEAD")
        return refusal(405, "This viewer changes nothing.");
    if (request.path == "/state")
        return {200, json_type,
                to_json(site.state(value_of(request, "subject"), value_of(request, "after")))};
    if (request.path == "/blobs") return blobs(site, value_of(request, "names"));
    if (request.path == "/face") return face(site, request);
    for (const PageFile& file : page_files()) {
        if (file.path == request.path) return {200, std::string(file.type), Bytes(file.bytes)};
    }
    return refusal(404, "There is no such page.");
}

}  // namespace

HttpResponse respond(Site& site, const HttpRequest& request) {
    HttpResponse response;
    try {
        response = route(site, request);
    } catch (const std::exception& error) {
        response = refusal(500, error.what());
    }
    response.headers = {
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"}};
    return response;
}

}  // namespace difbuild::viewer
