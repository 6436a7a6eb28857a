// Bash completion, as Bash calls it.
#include "support/example.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

// What Tab offers at the end of the line, sorted, with a blank after each.
std::string offers(const Folder& folder, const std::string& line) {
    constexpr const char* script = R"(
        source /usr/share/bash-completion/bash_completion
        source "$0"
        PATH=$1:$PATH COMP_LINE=$2 COMP_POINT=${#2}
        read -ra COMP_WORDS <<<"$2"
        [[ $2 == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _difbuild "${COMP_WORDS[0]}"
        printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | tr '\n' ' ')";
    return run({folder.path(),
                {"bash", "-c", script, source_path("packaging/completion.bash"), program_path("."), line}})
        .out;
}

TEST_CASE("Tab completes commands, their options, choices and files" *
          NotUnderWine{"Bash completion is for Linux"}) {
    const Folder folder;
    for (const char* file : {"wall.png", "ward.map", "west/a.map"}) folder.write(file, "");
    CHECK(offers(folder, "difbuild wa") == "wall.png ward.map watch ");
    CHECK(offers(folder, "difbuild preview wa") == "wall.png ward.map ");
    CHECK(offers(folder, "difbuild --no-ex") == "--no-exhaustive-bsp --no-extrude ");
    CHECK(offers(folder, "difbuild -j 2 preview --ou") == "--output ");
    CHECK(offers(folder, "difbuild preview --show li") == "lightmaps lit ");
    CHECK(offers(folder, "difbuild --missing-textures ") == "error placeholder ");
    CHECK(offers(folder, "difbuild cache p") == "prune ");
    CHECK(offers(folder, "difbuild -C w") == "west ");
    CHECK(offers(folder, "map2dif --target m") == "mbg mbu ");
    CHECK(offers(folder, "map2dif -h w") == "ward.map west ");
}

}  // namespace
}  // namespace difbuild::test
