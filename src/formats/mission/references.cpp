#include "formats/mission/references.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::mission {
namespace {

struct FileKey {
    std::string_view class_name;
    std::string_view key;  // Without an index.
    FileKind kind = FileKind::other;
    bool often_stale = false;
};

constexpr std::array file_keys{
    FileKey{"InteriorInstance", "interiorFile", FileKind::interior},
    FileKey{"PathedInterior", "interiorResource", FileKind::interior},
    FileKey{"TSStatic", "shapeName", FileKind::shape},
    FileKey{"fxShapeReplicator", "shapeFile", FileKind::shape},
    FileKey{"Sky", "materialList", FileKind::sky},
    FileKey{"Sky", "cloudText", FileKind::texture},
    FileKey{"TerrainBlock", "terrainFile", FileKind::terrain},
    FileKey{"TerrainBlock", "detailTexture", FileKind::texture},
    FileKey{"TerrainBlock", "bumpTexture", FileKind::texture},
    FileKey{"WaterBlock", "surfaceTexture", FileKind::texture},
    FileKey{"WaterBlock", "shoreTexture", FileKind::texture},
    FileKey{"WaterBlock", "envMapOverTexture", FileKind::texture},
    FileKey{"WaterBlock", "envMapUnderTexture", FileKind::texture},
    FileKey{"WaterBlock", "specularMaskTex", FileKind::texture},
    FileKey{"WaterBlock", "submergeTexture", FileKind::texture},
    FileKey{"WaterBlock", "envMapTexture", FileKind::texture},
    FileKey{"fxFoliageReplicator", "foliageFile", FileKind::texture},
    FileKey{"fxSunLight", "localFlareBitmap", FileKind::texture},
    FileKey{"fxSunLight", "remoteFlareBitmap", FileKind::texture},
    FileKey{"volumeLight", "texture", FileKind::texture},
    FileKey{"AudioEmitter", "fileName", FileKind::sound},
    FileKey{"AudioProfile", "fileName", FileKind::sound},
    FileKey{"ScriptObject", "music", FileKind::music},
    FileKey{"Trigger", "text", FileKind::music},
    FileKey{"Sun", "texture", FileKind::texture, true},
    FileKey{"NavigationGraph", "graphFile", FileKind::graph, true},
};

// These classes have many uses, and name a file in only some.
bool names_files(const Object& object) {
    if (object.is("Trigger")) return equal_ignoring_case(object.value("dataBlock"), "MusicTrigger");
    // A .mcs leaves its MissionInfo unnamed.
    if (object.is("ScriptObject"))
        return object.name.empty() || equal_ignoring_case(object.name, "MissionInfo");
    // Marble Blast saves the music that happened to be playing, and replaces it on loading.
    return !object.is("AudioProfile") || !equal_ignoring_case(object.name, "MusicProfile");
}

bool has_value(const Field& field) {
    return field.computed || !trim(field.value).empty();
}

void add_references(const Object& object, std::vector<Reference>& found) {
    for (const FileKey& file_key : file_keys) {
        if (!object.is(file_key.class_name) || !names_files(object)) continue;
        std::map<std::string_view, const Field*> last_by_index;
        for (const Field& field : object.fields) {
            const std::string_view key = field.key;
            const std::size_t index_at = key.find_last_not_of("0123456789") + 1;
            if (equal_ignoring_case(key.substr(0, index_at), file_key.key))
                last_by_index[key.substr(index_at)] = &field;
        }
        for (const auto& [index, field] : last_by_index) {
            if (has_value(*field)) found.push_back({file_key.kind, &object, field, file_key.often_stale});
        }
    }
}

FileKind kind_by_extension(std::string_view path) {
    const std::string extension = lower(extension_of(path));
    return extension == ".dif"   ? FileKind::interior
           : extension == ".dts" ? FileKind::shape
           : extension == ".dml" ? FileKind::sky
                                 : FileKind::other;
}

}  // namespace

std::vector<Reference> references(const Mission& mission) {
    std::vector<Reference> found;
    for_each_object(mission, [&](const Object& object) { add_references(object, found); });
    for (const Field& include : mission.includes)
        found.push_back({kind_by_extension(include.value), nullptr, &include});
    std::ranges::stable_sort(found, {}, [](const Reference& reference) { return reference.field->line; });
    return found;
}

std::vector<Reference> datablock_references(const Mission& mission) {
    std::vector<Reference> found;
    for (const Object& datablock : mission.datablocks) {
        for (const char* key : {"shapeFile", "fileName"}) {
            const Field* field = datablock.find(key);
            if (field != nullptr && has_value(*field))
                found.push_back({kind_by_extension(field->value), &datablock, field});
        }
    }
    return found;
}

}  // namespace difbuild::mission
