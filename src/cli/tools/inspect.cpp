// difbuild inspect: what is in a .dif, and how near it is to the format's limits.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/diagnostics/in_file.h"
#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/arguments/command.h"
#include "cli/output/console.h"
#include "compile/reduce/silhouette.h"
#include "formats/dif/limits.h"
#include "formats/dif/part.h"
#include "formats/dif/queries.h"

namespace difbuild {
namespace {

struct Block {
    std::string_view kind;  // "level" or "moving-part".
    std::size_t index = 0;
    const dif::Interior& interior;
    std::vector<dif::Usage> usage;
    std::optional<double> silhouette;  // Its overlap with level 0's.
};

std::vector<Block> blocks_of(const dif::File& file, bool with_silhouettes) {
    std::vector<Block> blocks;
    for (const auto& [kind, list] : {std::pair{"level", &file.levels}, {"moving-part", &file.sub_objects}}) {
        for (std::size_t i = 0; i < list->size(); ++i)
            blocks.push_back({kind, i, (*list)[i], dif::usage((*list)[i], (*list)[i].version)});
    }
    for (std::size_t i = 1; with_silhouettes && i < file.levels.size(); ++i)
        blocks[i].silhouette = compile::reduce::silhouette_overlap(file.levels[0], file.levels[i]);
    return blocks;
}

std::string layout_of(const dif::Interior& interior) {
    if (interior.version != 0) return fmt::format("v{}", interior.version);
    return interior.tgea_layout ? "v0-tgea" : "v0-tge";
}

// The material list without the names that stand for no image.
std::vector<std::string> textures_of(const dif::Interior& interior) {
    std::vector<std::string> names = interior.materials;
    std::erase_if(names, [](const std::string& name) { return dif::image_name(name).empty(); });
    return names;
}

struct Record {
    std::string_view key;
    std::string_view noun;
    std::size_t count = 0;
};

std::vector<Record> records_of(const dif::File& file) {
    return {{"levels", "level", file.levels.size()},
            {"moving_parts", "moving part", file.sub_objects.size()},
            {"paths", "path", file.path_followers.size()},
            {"triggers", "trigger", file.triggers.size()},
            {"force_fields", "force field", file.force_fields.size()},
            {"ai_nodes", "AI node", file.ai_nodes.size()},
            {"vehicle_hulls", "vehicle hull", file.vehicle.collision.hulls.size()},
            {"entities", "game entity", file.entities.size()}};
}

std::map<std::string, std::size_t> datablocks_of(const dif::File& file) {
    std::map<std::string, std::size_t> counts;
    for (const dif::GameEntity& entity : file.entities) ++counts[entity.datablock];
    return counts;
}

std::string joined(const auto& items, std::string_view separator, const auto& show) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : separator).append(show(item));
    return text;
}

// A name from the file, which may hold anything, made fit for a terminal.
std::string printable(std::string name) {
    for (char& c : name) c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
    return name;
}

void print_text(Console& console, const Block& block) {
    const dif::Interior& interior = block.interior;
    const auto point = [](const dif::Vec& at) {
        return fmt::format("({:g} {:g} {:g})", at[0] + 0, at[1] + 0, at[2] + 0);
    };
    if (block.kind == "level") {
        console.say(fmt::format("\nlevel {}: layout {}, min_pixels {}", block.index, layout_of(interior),
                                interior.min_pixels));
    } else {
        console.say(fmt::format("\nmoving part {}: layout {}", block.index, layout_of(interior)));
    }
    console.say(fmt::format("  bounds: {} to {}", point(interior.bounds.min), point(interior.bounds.max)));
    console.say(fmt::format("  textures: {}", joined(textures_of(interior), ", ", printable)));
    if (block.silhouette)
        console.say(fmt::format("  silhouette: {:.1f}% overlap with level 0", 100 * *block.silhouette));
    for (const dif::Usage& row : block.usage) {
        console.say(fmt::format("  {:>7} of {:<7} {:>3}%  {}{}{}", row.count, row.limit,
                                100 * row.count / row.limit, row.quantity,
                                row.torque_3d_only ? " (a limit in OpenMBU and Torque 3D only)" : "",
                                row.exceeded() ? fmt::format("  OVER: {}", row.remedy) : ""));
    }
}

void print_text(Console& console, const std::string& path, std::size_t size, const dif::File& file,
                const std::vector<Block>& blocks) {
    std::string heading = fmt::format("{}: {}", path, counted(size, "byte"));
    for (const auto& [key, noun, count] : records_of(file)) {
        if (count > 0) heading += ", " + counted(count, noun, key == "entities" ? "game entities" : "");
    }
    if (const auto part = dif::part_number(file))
        heading += fmt::format(", part {} of {}", part->number, part->count);
    console.say(heading + (file.preview_png.empty() ? "" : ", a preview"));
    for (const Block& block : blocks) print_text(console, block);
    if (!file.entities.empty()) console.say("\ngame entities:");
    for (const auto& [datablock, count] : datablocks_of(file))
        console.say(fmt::format("  {:>7} {}", count, printable(datablock)));
}

// The shortest decimal that reads back as this float, rather than all the digits of its double.
Json json_point(const dif::Vec& point) {
    Json numbers = Json::array();
    for (const float x : point) {
        const std::string digits = fmt::format("{}", x);
        numbers.push_back(std::isfinite(x) ? Json::parse(digits) : Json());
    }
    return numbers;
}

void print_json(Console& console, const std::string& path, std::size_t size, const dif::File& file,
                const std::vector<Block>& blocks) {
    for (const Block& block : blocks) {
        const dif::Interior& interior = block.interior;
        Json counts = Json::object();
        for (const dif::Usage& row : block.usage)
            counts[std::string(row.key)] = {{"count", row.count}, {"limit", row.limit}};
        Event event("interior");
        event.text("file", path)
            .text("kind", block.kind)
            .number("index", block.index)
            .text("layout", layout_of(interior));
        event.number("min_pixels", interior.min_pixels)
            .json("min", json_point(interior.bounds.min))
            .json("max", json_point(interior.bounds.max));
        event.texts("textures", textures_of(interior)).json("counts", counts);
        if (block.silhouette) event.json("silhouette", std::round(*block.silhouette * 1e4) / 1e4);
        console.emit(event);
    }
    Event event("file");
    event.text("file", path).number("size", size).flag("preview", !file.preview_png.empty());
    for (const Record& record : records_of(file)) event.number(record.key, record.count);
    if (const auto part = dif::part_number(file))
        event.number("part", part->number).number("parts", part->count);
    console.emit(event.json("datablocks", datablocks_of(file)));
}

int inspect(const Invocation& invocation) {
    Console console(invocation);
    const std::unique_ptr<Disk> disk = invocation.open_disk();
    for (const std::string& word : invocation.values("FILE")) {
        const std::string path = normal_path(word);
        const Bytes bytes = disk->read(path);
        const dif::File file = in_file(path, [&] { return dif::read(bytes); });
        const std::vector<Block> blocks =
            in_file(path, [&] { return blocks_of(file, invocation.has("--silhouettes")); });
        if (invocation.has("--json")) {
            print_json(console, path, bytes.size(), file, blocks);
        } else {
            print_text(console, path, bytes.size(), file, blocks);
        }
    }
    return exit_done;
}

}  // namespace

Command inspect_command() {
    return {.name = "inspect",
            .summary = "Says what is in a .dif, with each count against its limit",
            .examples = {"difbuild inspect data/interiors/inn.dif", "difbuild inspect --json *.dif"},
            .arguments = {{"FILE", "A .dif, made by any compiler", Argument::values, true},
                          {"--silhouettes", "Also measure how well each level keeps the outline of the first",
                           Argument::flag}},
            .run = inspect,
            .error_status = exit_failed};
}

}  // namespace difbuild
