// Seeds: examples/**/*.csx
#include "../compile/sources.h"
#include "formats/dif/dif.h"
#include "fuzz.h"

// The reader, and its promise that the maps are fit for the compiler.
void difbuild::fuzz(ByteView input) {
    const DirectRun run = test::run_on_files({{"a.csx", std::string(input)}});
    for (const Diagnostic& diagnostic : run.diagnostics)
        expect(!diagnostic.message.starts_with("internal error"));
    for (const DirectRun::Output& output : run.outputs) {
        try {
            if (output.path == "a.dif") dif::read(output.bytes);
        } catch (const Error&) {
            expect(false);
        }
    }
}
