// Seeds: tests/**/*.map examples/tileset/prefabs/*.map
#include "../compile/in_memory.h"
#include "base/data/random.h"
#include "formats/dif/dif.h"
#include "fuzz.h"

// The reading of brushes and entities, and its promise that the result is fit for the later stages.
void difbuild::fuzz(ByteView input) {
    // These two are slow, so only a map that hints at them gets them.
    test::Overrides choices;
    if (input.find("\"_") != ByteView::npos) choices.options["lighting"] = "smooth";
    if (input.find("\"_sun") != ByteView::npos && input.size() % 8 == 0)
        choices.options["auto-lods"] = "true";
    for (const DirectRun::Output& output : test::compile_in_memory({std::string(input)}, choices).outputs) {
        try {
            if (output.path == "a.dif") dif::read(output.bytes);
        } catch (const Error&) {
            expect(false);
        }
    }
}

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

// Changed bytes seldom get past the reader, so most mutations put an awkward number in place of another.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    constexpr std::array numbers{"0",      "1",     "-1",    "2",    "16",    "-64",   "0.001",
                                 "63.999", "1e-30", "255",   "256",  "-4096", "32768", "65536",
                                 "1e6",    "3e9",   "-1e19", "1e38", "1e300"};
    difbuild::Random random(seed);
    std::string text(data, size);
    const std::size_t digit = text.find_first_of("0123456789", random.below(size + 1));
    if (digit == std::string::npos || random.below(4) == 0) return LLVMFuzzerMutate(data, size, room);
    const std::size_t start = text.find_last_not_of("0123456789.-e", digit) + 1;
    text.replace(start, text.find_first_not_of("0123456789.-e", digit) - start,
                 numbers[random.below(numbers.size())]);
    return text.copy(data, room);
}
