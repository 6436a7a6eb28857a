// Seeds: examples/minimap/*.csv examples/minimap/logs/* tests/fuzz/seeds/*.xml
#include "assets/minimap/plot.h"
#include "fuzz.h"

// Tables and event logs, and the drawing of what they hold.
void difbuild::fuzz(ByteView input) {
    Diagnostics diagnostics;
    const bool is_log = input.starts_with('<') || input.starts_with("\x78\xDA");
    const std::vector<std::string> kinds{"deaths", "destroyVehicle"};
    const std::vector<minimap::Mark> marks =
        is_log ? minimap::select_events(battlefield::read_event_log(input, diagnostics), kinds, diagnostics)
               : minimap::read_table(input, minimap::North::y, "table", diagnostics);
    const image::Image map{32, 32, 3, std::vector<std::uint8_t>(32 * 32 * 3)};
    expect(minimap::plot(map, {-16, -16, 2048, 2048}, marks, {.heat = input.size() % 2 == 0}).width == 32);
}
