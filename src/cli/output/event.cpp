#include "cli/output/event.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace difbuild {

Event::Event(std::string_view kind) : object_(std::make_unique<Json>()) {
    text("event", kind);
}

Event::Event(Event&& other) noexcept = default;
Event::~Event() = default;

Event& Event::json(std::string_view key, const Json& value) {
    (*object_)[std::string(key)] = value;
    return *this;
}

Event& Event::text(std::string_view key, std::string_view value) {
    return json(key, value);
}

Event& Event::text_or_null(std::string_view key, std::string_view value) {
    return value.empty() ? json(key, nullptr) : text(key, value);
}

Event& Event::texts(std::string_view key, const std::vector<std::string>& values) {
    return json(key, values);
}

Event& Event::number(std::string_view key, std::int64_t value) {
    return json(key, value);
}

Event& Event::flag(std::string_view key, bool value) {
    return json(key, value);
}

Event& Event::milliseconds(std::int64_t nanoseconds) {
    return json("ms", std::round(static_cast<double>(nanoseconds) / 1e5) / 10);
}

}  // namespace difbuild
