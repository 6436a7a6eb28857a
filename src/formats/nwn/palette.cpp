#include "formats/nwn/palette.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/diagnostics/diagnostic.h"
#include "base/text/lines.h"

namespace difbuild::nwn {
namespace {

constexpr std::size_t max_depth = 64;
constexpr std::size_t max_fields = 256;  // Of one struct.
constexpr std::size_t longest_name = 256;

Branch branch_of(std::int64_t id) {
    return id >= 0 && id <= 2 ? static_cast<Branch>(id) : Branch::other;
}

class GffReader {
public:
    explicit GffReader(ByteView bytes) : bytes_(bytes) {
        ByteReader in(bytes);
        in.seek(8);
        const auto tables = in.read<std::array<Table, 6>>();
        structs_ = at(tables[0].offset).read_array<Struct>(tables[0].count);
        fields_ = at(tables[1].offset).read_array<Field>(tables[1].count);
        labels_ = at(tables[2].offset).read_array<Label>(tables[2].count);
        field_data_ = tables[3].offset;
        field_indices_ = tables[4].offset;
        list_indices_ = tables[5].offset;
        for (std::size_t i = 3; i < 6; ++i) at(tables[i].offset).require(tables[i].count);
        visited_.resize(structs_.size());
    }

    std::vector<PaletteEntry> read() {
        walk(0, 0, Branch::other);
        return std::move(entries_);
    }

private:
    enum Type : std::uint32_t { byte = 0, dword = 4, string = 10, resref = 11, list = 15 };
    struct Table {
        std::uint32_t offset, count;
    };
    struct Struct {
        std::uint32_t id, data, field_count;
    };
    struct Field {
        std::uint32_t type, label, data;
    };
    using Label = std::array<char, 16>;

    static void require(bool condition) {
        if (!condition)
            throw Error("the palette is damaged: its records do not form a tree; restore it from a copy");
    }

    ByteReader at(std::size_t offset) const {
        ByteReader in(bytes_);
        in.seek(offset);
        return in;
    }

    template <class Length>
    std::string text(const Field& field) const {
        ByteReader in = at(field_data_ + field.data);
        return std::string(in.take(in.read<Length>()).substr(0, longest_name));
    }

    void walk(std::uint32_t index, std::size_t depth, Branch branch) {
        require(index < structs_.size() && !visited_[index] && depth < max_depth);
        visited_[index] = true;
        const Struct& record = structs_[index];
        require(record.field_count <= max_fields);
        std::vector<std::uint32_t> indices(record.field_count, record.data);
        if (indices.size() > 1)
            indices = at(field_indices_ + record.data).read_array<std::uint32_t>(indices.size());

        PaletteEntry entry{.branch = branch};
        const Field* children = nullptr;
        for (const std::uint32_t field_index : indices) {
            require(field_index < fields_.size() && fields_[field_index].label < labels_.size());
            const Field& field = fields_[field_index];
            const Label& padded = labels_[field.label];
            const std::string_view label(padded.begin(), std::find(padded.begin(), padded.end(), '\0'));
            if (label == "ID" && depth == 1 && (field.type == byte || field.type == dword)) {
                entry.branch = branch_of(field.type == byte ? field.data & 0xFF : field.data);
            }
            if (label == "NAME" && field.type == string) entry.name = text<std::uint32_t>(field);
            if (label == "RESREF" && field.type == resref) entry.resref = text<std::uint8_t>(field);
            if ((label == "MAIN" || label == "LIST") && field.type == list) children = &field;
        }
        if (!entry.resref.empty()) entries_.push_back(entry);
        if (children == nullptr) return;
        ByteReader in = at(list_indices_ + children->data);
        for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
            walk(in.read<std::uint32_t>(), depth + 1, entry.branch);
        }
    }

    ByteView bytes_;
    std::vector<Struct> structs_;
    std::vector<Field> fields_;
    std::vector<Label> labels_;
    std::size_t field_data_ = 0;
    std::size_t field_indices_ = 0;
    std::size_t list_indices_ = 0;
    std::vector<bool> visited_;
    std::vector<PaletteEntry> entries_;
};

// ELEMENT ... END ELEMENT, nested, with lines like `RESREF: RESREF = "name"`. Others are skipped.
std::vector<PaletteEntry> read_text(std::string_view text) {
    std::vector<PaletteEntry> entries;
    std::vector<PaletteEntry> open;
    bool any = false;
    for_each_line(text, [&](int number, std::string_view line) {
        const std::size_t equals = line.find('=');
        const std::string head = lower(line.substr(0, equals));
        const auto words = split(head, " \t:");
        if (words.empty()) return;
        if (words[0] == "element") {
            if (open.size() == max_depth)
                throw Error("elements are nested too deeply; end each with END ELEMENT", {}, number);
            open.push_back({.branch = open.empty() ? Branch::other : open.back().branch, .line = number});
            any = true;
        }
        if (open.empty()) return;
        if (words[0] == "end" && words.back() == "element") {
            if (!open.back().resref.empty()) entries.push_back(open.back());
            open.pop_back();
        } else if (equals != std::string_view::npos) {
            std::string_view value = trim(line.substr(equals + 1));
            if (value.size() > 1 && value.front() == '"' && value.back() == '"')
                value = value.substr(1, value.size() - 2);
            if (words.back() == "name") open.back().name = value;
            if (words.back() == "resref") open.back().resref = value;
            if (words.back() == "id" && open.size() == 1)
                open.back().branch = branch_of(parse_integer(value).value_or(-1));
        }
    });
    if (!any) throw Error("this is not an ITP palette, binary or text; name the tileset's palstd.itp");
    if (!open.empty())
        throw Error("this ELEMENT has no END ELEMENT; the file may be cut off", {}, open.back().line);
    return entries;
}

}  // namespace

std::vector<PaletteEntry> read_palette(ByteView bytes) {
    return bytes.starts_with("ITP V3.2") ? GffReader(bytes).read() : read_text(bytes);
}

}  // namespace difbuild::nwn
