#include "support/program.h"

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "base/text/text.h"
#include "support/child.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

constexpr int patience_ms = 60'000;

std::string plain(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string gather(const std::vector<Event>& events, const std::string& status, const std::string& key) {
    std::set<std::string> values;
    for (const Event& event : events) {
        if (event["status"] == status) values.insert(event[key]);
    }
    return join(Words(values.begin(), values.end()), " ");
}

}  // namespace

std::string Event::operator[](const std::string& key) const {
    const auto found = fields.find(key);
    return found == fields.end() ? "" : found->second;
}

std::vector<Event> Run::events(const std::string& kind) const {
    std::vector<Event> found;
    for (const std::string_view line : split(out, "\n")) {
        const auto object = nlohmann::json::parse(line);
        if (object.at("event") != kind) continue;
        Event& event = found.emplace_back();
        for (const auto& [key, value] : object.items()) {
            std::string& text = event.fields[key] = value.is_array() ? "" : plain(value);
            for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) text += plain(value[i]) + '\n';
        }
    }
    return found;
}

std::string Run::stages(const std::string& wanted) const {
    return gather(events("stage"), wanted, "stage");
}

std::string Run::outputs(const std::string& wanted) const {
    return gather(events("output"), wanted, "path");
}

bool Run::says(const std::string& text) const {
    return out.find(text) != std::string::npos || err.find(text) != std::string::npos;
}

Process::Process(const Launch& launch) : child_(std::make_unique<Child>(launch)) {}

Process::~Process() = default;

void Process::signal(int number) const {
    child_->signal(number);
}

void Process::while_paused(const std::function<void()>& work) const {
    child_->pause(true);
    work();
    child_->pause(false);
}

int Process::id() const {
    return child_->id();
}

bool Process::read_more(bool block) {
    const Child::Heard heard = child_->read(pending_, block ? patience_ms : 0);
    if (block && heard == Child::Heard::nothing)
        throw std::runtime_error("the program fell silent after: " + pending_.out + pending_.err);
    return heard == Child::Heard::something;
}

Run Process::wait_for(const std::string& text) {
    for (;;) {
        for (std::string Run::*stream : {&Run::out, &Run::err}) {
            const std::size_t end = (pending_.*stream).find('\n', (pending_.*stream).find(text));
            if (end == std::string::npos) continue;
            while (read_more(false)) {
            }
            Run seen{.out = stream == &Run::out ? pending_.out.substr(0, end + 1) : "",
                     .err = stream == &Run::err ? pending_.err.substr(0, end + 1) : pending_.err};
            pending_.out.erase(0, seen.out.size());
            pending_.err.erase(0, seen.err.size());
            return seen;
        }
        if (!read_more(true))
            throw std::runtime_error("the program ended without saying '" + text + "': " + pending_.out +
                                     pending_.err);
    }
}

Run Process::finish() {
    while (read_more(true)) {
    }
    pending_.status = child_->wait();
    return std::exchange(pending_, {});
}

Run run(const Launch& launch) {
    return Process(launch).finish();
}

Launch difbuild_in(const Folder& folder, Words arguments) {
    arguments.insert(arguments.begin(), program_path("difbuild"));
    return {folder.path(), std::move(arguments)};
}

Run difbuild(const Folder& folder, Words arguments) {
    return run(difbuild_in(folder, std::move(arguments)));
}

Run difbuild_json(const Folder& folder, Words arguments) {
    arguments.emplace_back("--json");
    return difbuild(folder, std::move(arguments));
}

}  // namespace difbuild::test
