// Seeds: tests/fuzz/seeds/pattern.txt
#include "base/text/paths.h"
#include "fuzz.h"

// A pattern, a line feed and a path.
void difbuild::fuzz(ByteView input) {
    const std::size_t end = std::min(input.find('\n'), input.size());
    const std::string pattern = normal_path(input.substr(0, end));
    const std::string path = normal_path(input.substr(std::min(end + 1, input.size())));
    expect(normal_path(path) == path);
    expect(leaves_root(path) || ("/" + path + "/").find("/../") == std::string::npos);
    const bool matches = matches_pattern(pattern, path);
    expect(matches || pattern != path || has_wildcard(pattern));
}
