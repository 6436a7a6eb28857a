#include "cli/arguments/command.h"

int main(int argc, char** argv) {
    static auto* const never_freed = new difbuild::Leftovers;
    return difbuild::run_difbuild(difbuild::native_system(), {argv + 1, argv + argc}, never_freed);
}
