#include "cli/arguments/desktop.h"
#include "platform/desktop.h"

int main(int argc, char** argv) {
    using namespace difbuild;
    static auto* const never_freed = new Leftovers;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (!started_from_desktop(words)) return run_difbuild(native_system(), words, never_freed);
    const int status = run_from_desktop(native_system(), words);
    keep_window_open();
    return status;
}
