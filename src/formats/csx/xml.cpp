#include "formats/csx/xml.h"

#include <expat.h>
#include <fmt/core.h>

#include <exception>
#include <memory>

#include "formats/csx/csx.h"

namespace difbuild::csx {
namespace {

constexpr std::size_t chunk_size = 1 << 16;

// Expat is told that the file is Latin-1, in which any byte is valid, and hands that on as UTF-8.
std::string original_bytes(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char lead = text[i];
        const bool is_pair = lead == '\xC2' || lead == '\xC3';
        bytes += is_pair ? static_cast<char>(text[++i] | (lead == '\xC3' ? 0x40 : 0)) : lead;
    }
    return bytes;
}

class Walk {
public:
    Walk(const std::function<void(const Element&)>& open, const std::function<void(std::string_view)>& close)
        : open_(open), close_(close) {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** attributes) {
                guarded(self, [&](Walk& walk) { walk.enter(name, attributes); });
            },
            [](void* self, const char* /*name*/) { guarded(self, [](Walk& walk) { walk.leave(); }); });
        XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, auto... /*declaration*/) {
            guarded(self, [](Walk& walk) { walk.fail("a scene has no DOCTYPE; remove it"); });
        });
    }

    void run(std::string_view text) {
        // XML allows nothing before its declaration, but blank lines there do no harm.
        const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
        lines_skipped_ = static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
        text.remove_prefix(start);
        for (std::size_t at = 0; at < text.size(); at += chunk_size) {
            // Expat keeps a tag in memory until it ends.
            if (at > last_tag_ + max_tag_size)
                fail(fmt::format("a tag here is over the limit of {} MiB; shorten it", max_tag_size >> 20));
            if (!feed(text.substr(at, chunk_size))) fail_as_damaged();
        }
        if (feed({})) return;
        const XML_Error code = XML_GetErrorCode(parser_.get());
        if (code != XML_ERROR_NO_ELEMENTS && code != XML_ERROR_UNCLOSED_TOKEN) fail_as_damaged();
        fail("the file ends before the scene does; save it again from Constructor");
    }

private:
    // An exception must not pass through Expat, which is C.
    static void guarded(void* self, const auto& work) {
        Walk& walk = *static_cast<Walk*>(self);
        if (walk.thrown_) return;
        try {
            work(walk);
        } catch (...) {
            walk.thrown_ = std::current_exception();
            XML_StopParser(walk.parser_.get(), XML_FALSE);
        }
    }

    // An empty chunk ends the file.
    bool feed(std::string_view chunk) {
        const XML_Status status =
            XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), chunk.empty() ? 1 : 0);
        if (thrown_) std::rethrow_exception(thrown_);
        return status == XML_STATUS_OK;
    }

    int line() const { return lines_skipped_ + static_cast<int>(XML_GetCurrentLineNumber(parser_.get())); }
    [[noreturn]] void fail(const std::string& message) const { throw Error(message, {}, line()); }
    [[noreturn]] void fail_as_damaged() const {
        fail(fmt::format("the XML is damaged here ({}); correct it, or save the scene again from Constructor",
                         XML_ErrorString(XML_GetErrorCode(parser_.get()))));
    }

    void enter(const char* name, const char** attributes) {
        if (path_.size() == max_depth)
            fail(fmt::format("elements are nested past the limit of {}; close some", max_depth));
        last_tag_ = static_cast<std::size_t>(XML_GetCurrentByteIndex(parser_.get()));
        Element element{name, path_.empty() ? std::string_view() : path_.back(), {}, line()};
        for (; *attributes != nullptr; attributes += 2)
            element.attributes.emplace_back(original_bytes(attributes[0]), original_bytes(attributes[1]));
        open_(element);
        path_.emplace_back(name);
    }

    void leave() {
        close_(path_.back());
        path_.pop_back();
    }

    const std::function<void(const Element&)>& open_;
    const std::function<void(std::string_view)>& close_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("ISO-8859-1"),
                                                                         XML_ParserFree};
    std::vector<std::string> path_;
    std::size_t last_tag_ = 0;
    int lines_skipped_ = 0;
    std::exception_ptr thrown_;
};

}  // namespace

std::string_view Element::operator[](std::string_view key) const {
    for (const auto& [own, value] : attributes) {
        if (own == key) return value;
    }
    return {};
}

void each_element(std::string_view text, const std::function<void(const Element&)>& open,
                  const std::function<void(std::string_view name)>& close) {
    Walk(open, close).run(text);
}

}  // namespace difbuild::csx
