#include "cli/arguments/command.h"

int main(int argc, char** argv) {
    return difbuild::run_difbuild({argv + 1, argv + argc});
}
