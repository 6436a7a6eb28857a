// Nearly all of a map is the faces of brushes with nothing wrong in them. Those are read ahead, on all
// threads, and the reader takes each one as it comes to it. Whatever else there is, the reader reads by
// itself.
#pragma once

#include "base/data/recall.h"
#include "formats/map/map.h"

namespace difbuild::map {

// From a brush's first face up to and including its closing brace.
struct PlainFaces {
    std::vector<Face> faces;  // Their lines count from 0. Empty if the text is anything but sound faces.
    int line_breaks = 0;
};

struct PlainBrush {
    std::string_view text;
    PlainFaces content;
};

// In the order of the text. Some may turn out to lie in a comment or between quotes.
std::vector<PlainBrush> read_plain_brushes(std::string_view text, Recall<PlainFaces>* known);

// As `read` in map.h, but it does not read again the text of a brush that is `known`.
Map read(std::string_view text, Diagnostics& diagnostics, Recall<PlainFaces>* known);

}  // namespace difbuild::map
