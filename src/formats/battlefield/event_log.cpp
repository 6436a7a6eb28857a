#include "formats/battlefield/event_log.h"

#include <expat.h>
#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text/text.h"

namespace difbuild::battlefield {
namespace {

constexpr std::size_t chunk_size = 1 << 18;
constexpr std::size_t longest_value = 256;
constexpr std::int64_t longest_tag = 1 << 20;  // Expat keeps one in memory until it ends.
constexpr std::size_t max_maps = 64;
constexpr int max_depth = 64;

class Parser {
public:
    Parser() {
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* tag, const char** attributes) {
                static_cast<Parser*>(self)->open(tag, attributes);
            },
            [](void* self, const char* tag) { static_cast<Parser*>(self)->close(tag); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            auto& parser = *static_cast<Parser*>(self);
            if (parser.field_ != Field::none && parser.value_.size() < longest_value) {
                parser.value_.append(text, std::min<std::size_t>(size, longest_value));
            }
        });
    }

    // False once there is no point in going on.
    bool feed(ByteView chunk) {
        if (log_.events.size() > max_events) {
            throw Error(fmt::format("the log is over the limit of {} events; split it", max_events));
        }
        if (fed_ - last_handled_ > longest_tag) {
            throw Error(fmt::format("a tag here is over the limit of {} MiB; cut the log off before it",
                                    longest_tag >> 20),
                        {}, static_cast<int>(XML_GetCurrentLineNumber(parser_.get())));
        }
        fed_ += std::ssize(chunk);
        const bool sound =
            XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), 0) == XML_STATUS_OK;
        last_handled_ = std::max<std::int64_t>(last_handled_, XML_GetCurrentByteIndex(parser_.get()));
        return sound;
    }

    EventLog finish(Diagnostics& diagnostics) {
        const bool broken = XML_GetErrorCode(parser_.get()) != XML_ERROR_NONE;
        const bool whole = !broken && XML_Parse(parser_.get(), nullptr, 0, 1) == XML_STATUS_OK;
        if (!is_log_) throw Error("this is not a Battlefield event log: it does not begin with <bf:log>");
        if (!whole) {
            const std::string cause =
                broken ? fmt::format("is damaged here ({})", XML_ErrorString(XML_GetErrorCode(parser_.get())))
                       : "stops here, as that of a running or crashed server does";
            diagnostics.warning(static_cast<int>(XML_GetCurrentLineNumber(parser_.get())),
                                fmt::format("the log {}; using the {} before", cause,
                                            counted(log_.events.size(), "complete event")));
        }
        return std::move(log_);
    }

private:
    enum class Field : std::uint8_t { none, map, score_type, player_location, vehicle_position };

    void open(std::string_view tag, const char** attributes) {
        if (depth_ == 0) is_log_ = tag == "bf:log";
        if (++depth_ > max_depth || !is_log_) XML_StopParser(parser_.get(), XML_FALSE);
        std::string_view name;
        for (; *attributes != nullptr; attributes += 2) {
            if (std::string_view(*attributes) == "name") name = attributes[1];
        }
        if (tag == "bf:param") {
            if (name == "score_type") field_ = Field::score_type;
            if (name == "player_location" && event_.name != "destroyVehicle") field_ = Field::player_location;
            if (name == "vehicle_pos" && event_.name == "destroyVehicle") field_ = Field::vehicle_position;
        } else if (tag == "bf:event") {
            event_ = {.name = std::string(name.substr(0, longest_value))};
        } else if (tag == "bf:setting" && name == "map") {
            field_ = Field::map;
        } else if (tag == "bf:round") {
            ++log_.rounds;
        }
    }

    void close(std::string_view tag) {
        --depth_;
        if (tag == "bf:event") log_.events.push_back(std::exchange(event_, {}));
        if (field_ == Field::none || (tag != "bf:param" && tag != "bf:setting")) return;
        const std::string_view value = trim(value_);
        if (field_ == Field::score_type) {
            event_.score_type = value;
        } else if (field_ != Field::map) {
            event_.position = parse_position(value);
            if (event_.position == Position{}) event_.position.reset();
        } else if (log_.maps.size() < max_maps &&
                   std::count(log_.maps.begin(), log_.maps.end(), value) == 0) {
            log_.maps.emplace_back(value);
        }
        field_ = Field::none;
        value_.clear();
    }

    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                         XML_ParserFree};
    EventLog log_;
    Event event_;
    Field field_ = Field::none;
    std::string value_;
    std::int64_t fed_ = 0;
    std::int64_t last_handled_ = 0;
    int depth_ = 0;
    bool is_log_ = false;
};

// As far as the stream goes; if that is short of the log's end, the parser says so.
void inflate_into(ByteView bytes, Parser& parser) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    Bytes chunk(chunk_size, '\0');
    for (int status = Z_OK; status == Z_OK;) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (stream.total_out > max_log_size) {
            throw Error(
                fmt::format("the log is over the limit of {} MiB unpacked; split it", max_log_size >> 20));
        }
        if (!parser.feed(ByteView(chunk).substr(0, chunk.size() - stream.avail_out))) return;
    }
}

}  // namespace

EventLog read_event_log(ByteView bytes, Diagnostics& diagnostics) {
    Parser parser;
    if (bytes.starts_with('\x78')) {
        inflate_into(bytes, parser);
    } else {
        for (std::size_t at = 0; at < bytes.size() && parser.feed(bytes.substr(at, chunk_size));)
            at += chunk_size;
    }
    return parser.finish(diagnostics);
}

}  // namespace difbuild::battlefield
