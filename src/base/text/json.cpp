#include "base/text/json.h"

#include <nlohmann/json.hpp>

#include "base/text/text.h"

namespace difbuild {
namespace {

// The items of an array or the members of an object, each as `write` lays its value out.
std::vector<std::string> items_of(const Json& value, const char* colon, const auto& write) {
    std::vector<std::string> items;
    for (const auto& item : value.items())
        items.push_back((value.is_object() ? json_string(item.key()) + colon : "") + write(item.value()));
    return items;
}

struct Counter : nlohmann::json_sax<Json> {
    bool count() { return ++values <= max_json_values && depth <= max_json_depth; }
    bool open() {
        ++depth;
        return count();
    }
    bool close() {
        --depth;
        return count();
    }

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool key(string_t& /*name*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

    std::size_t values = 0;
    std::size_t depth = 0;
};

}  // namespace

JsonExcess json_excess(std::string_view text) {
    Counter counter;
    Json::sax_parse(text, &counter, Json::input_format_t::json, true, true);
    return counter.values > max_json_values ? JsonExcess::values
           : counter.depth > max_json_depth ? JsonExcess::depth
                                            : JsonExcess::none;
}

std::string json_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string json_text_wrapped(const Json& value, std::size_t width) {
    if (!value.is_structured()) return json_text(value);
    const auto items =
        items_of(value, ": ", [&](const Json& item) { return json_text_wrapped(item, width); });
    const char open = value.is_array() ? '[' : '{', close = value.is_array() ? ']' : '}';
    std::string line = open + join(items, ", ") + close;
    if (line.size() <= width) return line;
    std::string lines(1, open);
    for (const char c : '\n' + join(items, ",\n")) lines += c == '\n' ? "\n  " : std::string(1, c);
    return lines + '\n' + close;
}

std::string json_text_by_rows(const Json& value) {
    if (value.is_object()) return '{' + join(items_of(value, ":", json_text_by_rows), ",") + '}';
    if (!value.is_array()) return json_text(value);
    return "[\n" + join(items_of(value, ":", [](const Json& item) { return json_text(item); }), ",\n") +
           "\n]";
}

std::string json_string(std::string_view text) {
    return json_text(Json(text));
}

}  // namespace difbuild
