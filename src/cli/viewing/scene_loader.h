// Gathers a subject's scene from the disk, as a build has left it.
#pragma once

#include "cli/viewing/source_indexes.h"
#include "project/missions/survey.h"
#include "viewer/scene.h"

namespace difbuild {

struct LoadedScene {
    viewer::Scene scene;
    viewer::Blobs blobs;
    viewer::BlobName json;
    std::vector<Diagnostic> problems;  // Those that the build does not know of, such as a missing interior.
    // The files that were read and that the build does not follow: missions, and other people's interiors
    // with their textures.
    std::map<std::string, Stamp> unfollowed;

    // What the next load can take over, by a hash of all that it was made from.
    std::map<Hash, std::shared_ptr<const viewer::Model>> models;
    std::map<Hash, std::pair<viewer::BlobName, viewer::Blobs>> images;
    std::map<Hash, SourceIndexes> sources;
};

struct SceneRequest {
    const Disk& disk;
    const std::string& root;
    const BuildReport& report;
    const std::string& subject;
    const MissionGame* game;  // Null for an interior.
};

// What cannot be read is left out, and listed among the problems.
LoadedScene load_scene(const SceneRequest& request, const LoadedScene& before);

}  // namespace difbuild
