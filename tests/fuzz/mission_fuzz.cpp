// Seeds: examples/**/*.mis tests/fuzz/seeds/*.mis
#include "formats/mission/references.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const mission::Mission read = mission::read(input, "marble");
    for (const auto& list : {mission::references(read), mission::datablock_references(read)}) {
        for (const mission::Reference& reference : list) {
            expect(reference.field->line > 0);
            expect(reference.field->computed == reference.field->value.empty());
        }
    }
}
