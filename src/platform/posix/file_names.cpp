#include "platform/file_names.h"

namespace difbuild {

std::string folded_path(std::string_view path) {
    return std::string(path);
}

std::vector<std::string> program_files(const std::string& word) {
    return {word};
}

}  // namespace difbuild
