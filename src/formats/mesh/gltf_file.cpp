#include "formats/mesh/gltf_file.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text/json.h"
#include "base/text/text.h"

namespace difbuild::mesh {
namespace {

using Json = nlohmann::json;
// By the names under which the library asks for them.
using Buffers = std::map<std::string, ByteView>;

constexpr std::string_view glb_mark = "glTF";

[[noreturn]] void fail_damaged(std::string_view detail, int line = 0) {
    std::string shown(trim(detail.substr(0, std::min<std::size_t>(detail.find('\n'), 160))));
    std::erase_if(shown, [](char c) { return c < ' ' || c > '~'; });
    throw Error(fmt::format("this is not a sound glTF 2 file ({}); export it again", shown), {}, line);
}

ByteView json_chunk_of(ByteView glb) {
    constexpr std::size_t chunk_header = 8;
    ByteReader in(glb);
    if (glb.size() < 20) fail_damaged("it is cut off");
    in.seek(glb_mark.size());
    if (in.read<std::uint32_t>() != 2) fail_damaged("it is of another version");
    if (in.read<std::uint32_t>() > glb.size()) fail_damaged("it is cut off");
    std::array<ByteView, 2> chunks;
    for (ByteView& chunk : chunks) {
        if (in.remaining() < chunk_header) break;
        const auto size = in.read<std::uint32_t>();
        in.take(4);
        if (size > in.remaining()) fail_damaged("it is cut off");
        chunk = in.take(size);
    }
    return chunks[0];
}

Json outline_of(std::string_view text, bool has_lines) {
    const JsonExcess excess = json_excess(text);
    if (excess == JsonExcess::depth) fail_damaged(fmt::format("it is nested over {} deep", max_json_depth));
    if (excess == JsonExcess::values)
        throw Error(
            fmt::format("this file is over the limit of {} JSON values; join its objects", max_json_values));
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        const auto line = 1 + std::ranges::count(text.substr(0, error.byte > 0 ? error.byte - 1 : 0), '\n');
        fail_damaged(error.byte > text.size() ? "it is cut off" : "its JSON has a mistake",
                     has_lines ? static_cast<int>(line) : 0);
    }
}

void check_extensions(const Json& outline) {
    for (const Json& entry : outline.value("extensionsRequired", Json::array())) {
        const auto name = entry.get<std::string>();
        const bool is_about_looks = name.find("_materials_") != std::string::npos ||
                                    name.find("_texture_") != std::string::npos ||
                                    name.find("_lights_") != std::string::npos;
        if (is_about_looks || name == "KHR_mesh_quantization") continue;
        throw Error(
            fmt::format("this file needs the extension {}; export it without compression or instancing",
                        map::describe(name)));
    }
}

Buffers external_buffers(const Json& outline, const Companions& companions) {
    Buffers buffers;
    std::uint64_t total = 0;
    for (const Json& buffer : outline.value("buffers", Json::array())) {
        const auto size = buffer.at("byteLength").get<std::uint64_t>();
        if (size > max_buffer_bytes - total) {
            throw Error(fmt::format("this file's buffers are over the limit of {} MB; export it in parts",
                                    max_buffer_bytes >> 20));
        }
        total += size;
        const auto uri = buffer.value("uri", std::string());
        if (uri.empty() || uri.starts_with("data:")) continue;
        const std::string name = path_of_uri(uri);
        const std::optional<ByteView> bytes = companions("buffer", name);
        if (!bytes)
            throw Error(
                fmt::format("the buffer {} was not found; put it beside the mesh", map::describe(name)));
        if (bytes->size() < size) {
            throw Error(fmt::format("the buffer {} has {} bytes and should have {}; export the mesh again",
                                    map::describe(name), bytes->size(), size));
        }
        // The library takes + for a blank.
        std::string asked = uri;
        std::ranges::replace(asked, '+', ' ');
        buffers.emplace(path_of_uri(asked), bytes->substr(0, size));
    }
    return buffers;
}

tinygltf::FsCallbacks callbacks_for(Buffers& buffers) {
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &buffers;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.FileExists = [](const std::string& path, void* known) {
        return static_cast<Buffers*>(known)->contains(path);
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& path,
                                 void* known) {
        const ByteView bytes = static_cast<Buffers*>(known)->at(path);
        out->assign(bytes.begin(), bytes.end());
        return true;
    };
    return callbacks;
}

// The bytes of an image in a buffer view have not been checked against the buffer.
bool keep_image(tinygltf::Image* image, int /*number*/, std::string* /*error*/, std::string* /*warning*/,
                int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

void load(ByteView bytes, const Companions& companions, tinygltf::Model& model) {
    const bool is_binary = bytes.starts_with(glb_mark);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) fail_damaged("it is in UTF-16", 1);
    if (bytes.size() > max_buffer_bytes)
        fail_damaged(fmt::format("it is over {} MB", max_buffer_bytes >> 20));
    const std::string_view text = is_binary ? json_chunk_of(bytes) : without_bom(bytes);
    Buffers buffers;
    {
        const Json outline = outline_of(text, !is_binary);
        if (!outline.is_object() || !outline.contains("asset") ||
            !outline["asset"].value("version", std::string()).starts_with("2"))
            fail_damaged("it does not give 2 as its version");
        check_extensions(outline);
        buffers = external_buffers(outline, companions);
    }
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_for(buffers));
    loader.SetImageLoader(keep_image, nullptr);
    std::string error, warning;
    const bool loaded =
        is_binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                                reinterpret_cast<const unsigned char*>(bytes.data()),
                                                static_cast<unsigned>(bytes.size()))
                  : loader.LoadASCIIFromString(&model, &error, &warning, text.data(),
                                               static_cast<unsigned>(text.size()), "");
    if (!loaded) fail_damaged(error);
}

}  // namespace

void open_gltf(ByteView bytes, const Companions& companions, tinygltf::Model& model) {
    try {
        load(bytes, companions, model);
    } catch (const Json::exception&) {
        fail_damaged("a value is missing or of the wrong kind");
    } catch (const std::out_of_range&) {
        fail_damaged("a buffer is empty");
    }
}

std::string path_of_uri(std::string_view uri) {
    std::string path;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : uri[i];
        if (is_escape) i += 2;
    }
    return path;
}

}  // namespace difbuild::mesh
