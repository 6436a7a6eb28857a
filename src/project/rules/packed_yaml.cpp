#include "project/rules/packed_yaml.h"

#include "base/data/serial.h"

namespace difbuild {
namespace {

auto plain_fields(auto& node) {
    return std::tie(node.kind, node.scalar, node.key, node.line, node.column, node.key_line, node.key_column);
}

void unpack(ByteReader& in, Yaml& node) {
    std::apply([&](auto&... field) { (serial::read(in, field), ...); }, plain_fields(node));
    node.children.resize(in.read<std::uint32_t>(), {.file = node.file});
    for (Yaml& child : node.children) unpack(in, child);
}

}  // namespace

Bytes pack_yaml(const Yaml& document) {
    Bytes packed;
    std::apply([&](const auto&... field) { (serial::write(packed, field), ...); }, plain_fields(document));
    append(packed, static_cast<std::uint32_t>(document.children.size()));
    for (const Yaml& child : document.children) packed += pack_yaml(child);
    return packed;
}

Yaml unpack_yaml(ByteView packed, const std::string& file) {
    ByteReader in(packed);
    Yaml document{.file = std::make_shared<const std::string>(file)};
    unpack(in, document);
    return document;
}

}  // namespace difbuild
