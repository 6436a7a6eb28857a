#include "formats/map/plain_brushes.h"

#include "base/threads/batches.h"
#include "formats/map/braces.h"
#include "formats/map/face_reader.h"

namespace difbuild::map {
namespace {

constexpr std::size_t brushes_per_task = 64;

PlainFaces read_faces(std::string_view text) {
    PlainFaces content;
    content.faces.reserve(6);
    Cursor cursor(text);
    while (cursor.peek_ahead() == '(' && content.faces.size() < max_faces_per_brush) {
        const auto [mistake, has_plane] = read_face(cursor, content.faces.emplace_back());
        if (mistake || !has_plane) return {};
        --content.faces.back().line;
    }
    if (!cursor.accept('}')) return {};
    content.line_breaks = cursor.line() - 1;
    return content;
}

}  // namespace

std::vector<PlainBrush> read_plain_brushes(std::string_view text, Recall<PlainFaces>* known) {
    std::vector<PlainBrush> brushes;
    for (const std::string_view brush : find_brush_texts(text, max_brushes, best_instruction_set()))
        brushes.push_back({brush});
    std::atomic<std::size_t> total = 0;
    for_batches(brushes.size(), brushes_per_task, [&](std::size_t first, std::size_t end) {
        if (total > max_faces) return;
        std::size_t faces = 0;
        for (PlainBrush& brush : std::span(brushes).subspan(first, end - first)) {
            const auto make = [&] { return read_faces(brush.text); };
            brush.content = known != nullptr ? PlainFaces(*known->get(hash_of(brush.text), make)) : make();
            faces += brush.content.faces.size();
        }
        total += faces;
    });
    return brushes;
}

}  // namespace difbuild::map
