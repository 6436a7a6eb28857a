// Small missions, and the files that they name.
#pragma once

#include "game.h"
#include "support/scenery.h"

namespace difbuild::test {

inline std::string object_text(const std::string& class_name, const std::string& key,
                               const std::string& value) {
    return fmt::format("   new {}() {{ {} = \"{}\"; }};\n", class_name, key, value);
}

inline std::string interior_object(const std::string& path) {
    return object_text("InteriorInstance", "interiorFile", path);
}

// The objects begin on line 6.
inline std::string mission_text(const std::string& objects,
                                const std::string& details = R"(name = "Hill"; artist = "Ann";)") {
    return "//--- OBJECT WRITE BEGIN ---\nnew SimGroup(MissionGroup) {\n   new ScriptObject(MissionInfo) "
           "{\n" +
           details + "\n   };\n" + objects + "};\n//--- OBJECT WRITE END ---\n";
}

// Someone else's interior, which is drawn with this texture.
inline Bytes foreign_interior(const std::string& texture, const std::string& target = "tge") {
    const Folder folder;
    folder.write("d/a.map", crate_map(texture));
    folder.write("d/" + texture + ".png", png(16));
    difbuild(folder, {"--target", target});
    return folder.read("d/a.dif");
}

}  // namespace difbuild::test
