#include "jobs.h"

#include <filesystem>
#include <fstream>

#include "support/files.h"
#include "support/paths.h"

namespace difbuild::bench {

using namespace test;

std::string corpus(const std::string& path) {
    const auto found = shared_path("corpus/" + path);
    if (!found) throw Unavailable{"the corpus; set DIFBUILD_SHARED"};
    return *found;
}

void save_in_place(const std::string& path, const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
}

std::string with_brush(std::string map, const std::string& brush) {
    return map.insert(map.find("\n{") + 1, brush);
}

Job job_of(const std::string& program, const std::string& folder, Words arguments) {
    arguments.insert(arguments.begin(), program_path(program));
    return {{folder, std::move(arguments)}};
}

Words followed_by(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

Job cold_build(const std::string& folder, Words arguments) {
    Job job = job_of("difbuild", folder, std::move(arguments));
    job.prepare = [folder] {
        real_disk()->remove_tree(folder + "/.difbuild");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".dif") real_disk()->remove_file(entry.path());
        }
    };
    return job;
}

Job cold_compile(const std::string& folder, Words arguments) {
    Job job = job_of("map2dif", folder, std::move(arguments));
    job.prepare = cold_build(folder).prepare;
    return job;
}

std::array<RealSet, 3> copy_starter(const Setup& setup) {
    copy_tree(corpus("torque/starter/starter.fps"), setup.folder);
    return {{{"cottage", "data/interiors/cottage/cot"},
             {"bridge", "data/interiors/bridge/bridge"},
             {"dock", "data/interiors/dock/dock"}}};
}

}  // namespace difbuild::bench
