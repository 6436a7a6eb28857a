// A tool of the build: `pack_yaml FILE.yaml OUTPUT`. See packed_yaml.h.
#include <fstream>
#include <iostream>
#include <sstream>

#include "project/rules/packed_yaml.h"

int main(int count, char** words) {
    if (count != 3) return 2;
    std::ostringstream text;
    text << std::ifstream(words[1], std::ios::binary).rdbuf();
    try {
        const difbuild::Bytes packed = difbuild::pack_yaml(difbuild::parse_yaml(text.str(), words[1]));
        return (std::ofstream(words[2], std::ios::binary) << packed << std::flush).good() ? 0 : 1;
    } catch (const difbuild::Error& error) {
        std::cerr << to_string(error.diagnostic()) << '\n';
        return 1;
    }
}
