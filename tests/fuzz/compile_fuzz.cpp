// Seeds: tests/**/*.map examples/tileset/prefabs/*.map
#include "../compile/in_memory.h"
#include "base/data/random.h"
#include "formats/dif/dif.h"
#include "fuzz.h"

namespace difbuild {
namespace {

// Whether it made a level that is small enough for the slow options.
bool is_small(const std::string& map, const test::OptionTexts& options) {
    for (const DirectRun::Output& output : test::compile_in_memory({map}, {options}).outputs) {
        if (output.path != "a.dif") continue;
        try {
            const dif::Interior level = dif::read(output.bytes).levels.at(0);
            return level.bounds.radius < 16 && level.lighting.sheets.size() == 1 &&
                   level.surfaces.size() < 100;
        } catch (const Error&) {
            expect(false);
        }
    }
    return false;
}

}  // namespace

// The reading of brushes and entities, and its promise that the result is fit for the later stages.
void fuzz(ByteView input) {
    const std::string map(input);
    if (!is_small(map, {})) return;
    if (map.find("\"_") != std::string::npos) is_small(map, {{"lighting", "smooth"}});
    if (hash_of(input).low % 64 == 0) is_small(map, {{"auto-lods", "true"}});
}

}  // namespace difbuild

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
