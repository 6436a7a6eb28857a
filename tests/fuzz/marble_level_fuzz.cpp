// Seeds: manifests/first-level/*.map examples/marble/levels/*.map
#include "compile/marble/checks.h"
#include "compile/marble/mission.h"
#include "formats/mission/mission.h"
#include "fuzz.h"

// Whatever a map holds, its mission is objects alone, with no script.
void difbuild::fuzz(ByteView input) {
    using namespace compile::marble;
    Diagnostics diagnostics;
    const map::Map map = map::read(input, diagnostics);
    const std::vector<dif::File> parts(1);
    const Course course(parts);
    for (const Game game : {Game::gold, Game::platinum, Game::openmbu}) {
        const Level level = read_level(map, {game}, diagnostics);
        check_level(level, course);
        const std::string text = write_mission(level, {"a.mis", {"a.dif"}, {{0, 0, 0}, {1, 1, 1}}});
        try {
            const mission::Mission written = mission::read(text, "platinum");
            expect(written.script_line == 0 && written.objects.size() == 1);
        } catch (const Error&) {
            expect(false);
        }
    }
}
