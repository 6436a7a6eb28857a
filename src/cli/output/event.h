#pragma once

#include <memory>
#include <vector>

#include "base/text/json.h"

namespace difbuild {

// One line of --json: an object whose first key, "event", gives its kind.
class Event {
public:
    explicit Event(std::string_view kind);
    Event(Event&& other) noexcept;
    ~Event();

    Event& text(std::string_view key, std::string_view value);
    // Null if it is empty.
    Event& text_or_null(std::string_view key, std::string_view value);
    Event& texts(std::string_view key, const std::vector<std::string>& values);
    Event& number(std::string_view key, std::int64_t value);
    Event& flag(std::string_view key, bool value);
    Event& json(std::string_view key, const Json& value);
    // As "ms", to a tenth.
    Event& milliseconds(std::int64_t nanoseconds);
    std::string line() const { return json_text(*object_); }

private:
    std::unique_ptr<Json> object_;
};

}  // namespace difbuild
