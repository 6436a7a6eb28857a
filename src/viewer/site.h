// What the server offers, and the answers that it gives. page/protocol.ts describes the JSON.
//
//   GET /, /viewer.js, /viewer.css, /icon.svg         the page
//   GET /state?subject=NAME&after=REVISION            waits until there is something new to say
//   GET /blobs?names=NAME,NAME                        each as a u32 size and its bytes, padded to a multiple
//   of 4 GET /face?subject=&interior=&level=&point=&normal=&material=
#pragma once

#include "platform/http_server.h"
#include "viewer/scene.h"

namespace difbuild::viewer {

// What can be shown: an interior or a mission.
struct Subject {
    std::string name;
    bool is_mission = false;
};

struct BuildLog {
    struct Stage {
        std::string target;
        std::string name;
        std::string source;
        std::string status;
        double ms = 0;
        std::vector<std::string> causes;
    };
    std::uint64_t number = 0;
    double ended_ms = 0;  // Since 1970.
    double ms = 0;
    std::vector<Stage> stages;
    std::vector<std::string> saved;  // The interiors whose sources had changed.
};

struct State {
    std::string revision;  // It differs whenever anything else here does, also from one run to the next.
    std::string project;
    bool building = false;
    std::vector<Subject> subjects;
    std::string subject;  // The one that was asked for or, if there is no such one, the first.
    BlobName scene;       // Empty without a subject.
    std::vector<Problem> problems;
    BuildLog build;  // The last that did anything.
};

// Thread-safe.
class Site {
public:
    virtual ~Site() = default;
    // Returns once the revision is another than `after`, or some seconds have passed.
    virtual State state(const std::string& subject, const std::string& after) = 0;
    // These two know the last scene of each of the subjects that `state` was lately asked for.
    virtual std::optional<Bytes> blob(const BlobName& name) = 0;
    virtual std::shared_ptr<const Scene> scene(const std::string& subject) = 0;
};

HttpResponse respond(Site& site, const HttpRequest& request);

}  // namespace difbuild::viewer
