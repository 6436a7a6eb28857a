#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "assets/minimap/canvas.h"
#include "assets/minimap/plot.h"
#include "base/diagnostics/in_file.h"
#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/stage.h"
#include "stages/minimap.h"
#include "stages/pictures.h"

namespace difbuild::stages {
namespace {

using minimap::Mark;

std::vector<Mark> read_log(Stage& stage, const std::string& path, const std::string& level_name,
                           Diagnostics& diagnostics) {
    const battlefield::EventLog log = battlefield::read_event_log(stage.read(path), diagnostics);
    for (const std::string& map : log.maps) {
        if (level_name.empty() || equal_ignoring_case(map, level_name)) continue;
        diagnostics.warning(
            0,
            fmt::format("this log was played on {}, not on {}; check that they belong together", map,
                        level_name),
            "map");
    }
    return minimap::select_events(log, stage.options().list("events"), diagnostics);
}

std::vector<Mark> read_marks(Stage& stage, const MinimapFiles& files, const std::string& level_name) {
    const auto north = files.kind == MinimapFiles::Kind::interior ? minimap::North::y : minimap::North::z;
    std::vector<Mark> marks;
    for (const std::string& path : files.positions) {
        const std::string extension = lower(extension_of(path));
        const std::vector<Mark> more = in_file(path, stage.diagnostics(), [&](Diagnostics& own) {
            if (extension == ".xml" || extension == ".zxml") return read_log(stage, path, level_name, own);
            return minimap::read_table(stage.read(path), north, std::string(stem_of(path)), own);
        });
        marks.insert(marks.end(), more.begin(), more.end());
    }
    if (stage.options().flag("swap-axes")) {
        for (Mark& mark : marks) std::swap(mark.point.east, mark.point.north);
    }
    return marks;
}

minimap::Colour parse_colour(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t value = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, value, 16).ptr != end) {
        throw Error(fmt::format("`background` is '{}'; give a colour like \"#303038\"", text));
    }
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value)};
}

std::string report_of(const Backdrop& backdrop, std::size_t inside, std::size_t outside) {
    Json frame;
    if (const auto& box = backdrop.frame) {
        // By way of text, so that a whole number has no ".0".
        for (const double value : {box->west, box->south, box->width, box->height})
            frame.push_back(Json::parse(fmt::format("{}", value)));
    }
    return json_text({{"version", 1},
                      {"width", backdrop.picture.width},
                      {"height", backdrop.picture.height},
                      {"frame", frame},
                      {"inside", inside},
                      {"outside", outside}}) +
           '\n';
}

}  // namespace

void minimap_plot(Stage& stage) {
    const Options& options = stage.options();
    auto backdrop = stage.get<Backdrop>("backdrop");
    std::vector<Mark> marks = read_marks(stage, stage.get<MinimapFiles>("files"), backdrop.level_name);
    if (stage.diagnostics().failed()) return;
    marks.insert(marks.end(), backdrop.objects.begin(), backdrop.objects.end());
    if (!marks.empty() && !backdrop.frame) {
        throw Error(
            "a picture does not say what part of the world it shows; give `frame`, or name the level");
    }
    const minimap::Frame frame = backdrop.frame.value_or(minimap::Frame{});
    const std::size_t outside = std::count_if(marks.begin(), marks.end(),
                                              [&](const Mark& mark) { return !frame.contains(mark.point); });
    if (outside > 0) {
        stage.diagnostics().add(
            {Severity::note, fmt::format("not drawn: {} of {}, outside the frame ({})", outside,
                                         counted(marks.size(), "position"), to_string(frame))});
    }
    if (options.has("report")) stage.give("figures", report_of(backdrop, marks.size() - outside, outside));

    const minimap::Colour background = parse_colour(options.text("background"));
    image::Image picture =
        minimap::plot(std::move(backdrop.picture), frame, marks,
                      {options.text("style") == "heat", options.number("radius"), options.flag("legend")});
    if (is_jpeg_path(stage.output_path())) picture = minimap::flattened(picture, background);
    stage.give("plot",
               write_picture(stage.output_path(), picture, {static_cast<int>(options.integer("quality"))}));
}

}  // namespace difbuild::stages
