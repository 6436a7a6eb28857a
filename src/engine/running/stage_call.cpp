#include "engine/running/stage_call.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "engine/running/command.h"

namespace difbuild {
namespace {

// Scopes are left alone until the stage is done; what it gives is gathered here, as a stored result has it.
struct Gathered {
    const ScopeState* scope = nullptr;  // Null for an item that this stage added.
    Address address;
    Options options;
    Diagnostics diagnostics;
    std::map<std::string, std::pair<Bytes, bool>, std::less<>> given;  // With whether it is a folder.
    std::map<std::string, std::vector<std::unique_ptr<Scope>>, std::less<>> old_items;
    std::map<std::string, std::vector<std::unique_ptr<Scope>>, std::less<>> new_items;
};

template <class Interface>
class ScopeOf : public Interface {
public:
    ScopeOf(const Job& job, const ScopeState* scope, Address address, const ScopeState& owner)
        : job_(job), owner_(owner), own_{scope, std::move(address)} {
        for (const std::string& name : job.stage.options)
            own_.options.set(*owner.settings->options.find(name));
        if (scope == nullptr) return;
        for (const auto& [list, items] : scope->lists) {
            if (!contains(job.stage.needs, list)) continue;
            for (std::uint32_t i = 0; i < items.size(); ++i) {
                own_.old_items[list].push_back(std::make_unique<ScopeOf<Scope>>(
                    job, items[i].get(), Address{own_.address.source, list, i}, *items[i]));
            }
        }
    }

    bool has(std::string_view name) const override {
        require(job_.stage.needs, name, "needs");
        return name == source_part ? owner_.source != nullptr : owner_.find(name) != nullptr;
    }

    ByteView part(std::string_view name) const override {
        if (!has(name)) throw std::logic_error(fmt::format("no stage gave the part '{}'", name));
        if (name == source_part) return job_.inputs.read(owner_.source->path);
        const Part& found = *owner_.find(name);
        return job_.builder.store.body(*found.result, found.index);
    }

    const Options& options() const override { return own_.options; }

    const std::string& source_path() const override {
        require(job_.stage.needs, source_path_part, "needs");
        if (owner_.source == nullptr) throw std::logic_error("this rule has no source");
        return owner_.source->path;
    }

    std::vector<Scope*> items(std::string_view list) override {
        require(job_.stage.needs, list, "needs");
        const auto found = own_.old_items.find(list);
        return found == own_.old_items.end() ? std::vector<Scope*>{} : pointers(found->second);
    }

    void give(std::string_view name, Bytes bytes) override {
        require(job_.stage.gives, name, "gives");
        own_.given[std::string(name)] = {std::move(bytes), false};
    }

    void give_folder(std::string_view name, std::vector<NamedFile> files) override {
        require(job_.stage.gives, name, "gives");
        own_.given[std::string(name)] = {encode(files), true};
    }

    Scope& add_item(std::string_view list) override {
        require(job_.stage.gives, list, "gives");
        if (owner_.parent == nullptr || owner_.is_item() || own_.scope == nullptr) {
            throw std::logic_error("only a source can have a list");
        }
        auto& items = own_.new_items[std::string(list)];
        const Address address{own_.address.source, std::string(list),
                              static_cast<std::uint32_t>(items.size())};
        return *items.emplace_back(std::make_unique<ScopeOf<Scope>>(job_, nullptr, address, owner_));
    }

    Diagnostics& diagnostics() override { return own_.diagnostics; }

    void collect(StageOutput& output) {
        ResultHeader& head = output.result->head;
        for (auto& [name, given] : own_.given) {
            head.parts.push_back(
                {own_.address, name, hash_of(given.first), given.first.size(), given.second});
            output.result->bodies.push_back(std::move(given.first));
        }
        for (Diagnostic& diagnostic : own_.diagnostics.list())
            head.reports.push_back({own_.address, std::move(diagnostic)});
        output.failed = output.failed || own_.diagnostics.failed();
        for (const auto& [list, items] : own_.new_items) {
            head.new_lists.push_back({own_.address.source, list, static_cast<std::uint32_t>(items.size())});
            own_.old_items.erase(list);
        }
        for (const auto* lists : {&own_.old_items, &own_.new_items}) {
            for (const auto& [list, items] : *lists) collect_all(items, output);
        }
    }

protected:
    static void require(const std::vector<std::string>& declared, std::string_view name,
                        std::string_view key) {
        if (!contains(declared, name)) {
            throw std::logic_error(
                fmt::format("the rule does not list '{}' in this stage's '{}'", name, key));
        }
    }
    static std::vector<Scope*> pointers(const std::vector<std::unique_ptr<Scope>>& scopes) {
        std::vector<Scope*> result;
        result.reserve(scopes.size());
        for (const auto& scope : scopes) result.push_back(scope.get());
        return result;
    }
    static void collect_all(const std::vector<std::unique_ptr<Scope>>& scopes, StageOutput& output) {
        for (const auto& scope : scopes) static_cast<ScopeOf<Scope>&>(*scope).collect(output);
    }

    const Job& job_;

private:
    const ScopeState& owner_;
    Gathered own_;
};

class Call : public ScopeOf<Stage> {
public:
    explicit Call(const Job& job) : ScopeOf(job, &job.scope, {}, job.scope) {
        for (const auto& source : job.scope.sources) {
            const Address address{static_cast<std::int32_t>(sources_.size())};
            sources_.push_back(std::make_unique<ScopeOf<Scope>>(job, source.get(), address, *source));
        }
    }

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        std::optional<std::string> path = job_.inputs.find(folder, name);
        note({Query::Kind::find, folder, std::string(name), path.value_or("")});
        return path;
    }

    std::vector<std::string> match(const std::string& pattern) override {
        std::vector<std::string> paths = job_.inputs.match(pattern);
        note({Query::Kind::match, pattern, {}, bytes_of(hash_of(encode(paths)))});
        return paths;
    }

    ByteView read(const std::string& path) override {
        if (job_.builder.settings.cancelled()) throw Cancelled{};
        const auto note_content = [&] {
            note({Query::Kind::read, path, {}, bytes_of(job_.inputs.hash(path))});
        };
        try {
            const ByteView bytes = job_.inputs.read(path);
            note_content();
            return bytes;
        } catch (const Error&) {
            note_content();  // The stage may carry on without the file.
            throw;
        }
    }

    std::vector<Dependency> dependencies_of(const std::string& output) override {
        std::vector<Dependency> found = job_.inputs.dependencies_of(output);
        note({Query::Kind::dependencies, output, {}, bytes_of(hash_of(encode(found)))});
        return found;
    }

    std::vector<Scope*> sources() override { return pointers(sources_); }

    const std::string& output_path(std::string_view name) const override {
        require(job_.stage.needs, output_path_part, "needs");
        if (name.empty()) return job_.target.name();
        const std::vector<OutputRule>& outputs = job_.target.rule->outputs;
        const auto found = std::ranges::find(outputs, name, &OutputRule::part);
        if (found == outputs.end()) throw std::logic_error(fmt::format("the rule has no output '{}'", name));
        return job_.target.outputs[found - outputs.begin()];
    }

    void depend(Dependency dependency) override { dependencies_.push_back(std::move(dependency)); }
    void fact(std::string subject, std::string value) override {
        facts_.push_back({std::move(subject), std::move(value)});
    }

    StageOutput finish() {
        StageOutput output{std::make_shared<Result>(), std::move(trace_)};
        collect(output);
        collect_all(sources_, output);
        ResultHeader& head = output.result->head;
        head.dependencies = std::move(dependencies_);
        head.facts = std::move(facts_);
        return output;
    }

private:
    void note(Query query) {
        const std::lock_guard lock(mutex_);
        if (asked_.insert(query).second) trace_.push_back(std::move(query));
    }

    std::vector<std::unique_ptr<Scope>> sources_;
    std::vector<Dependency> dependencies_;
    std::vector<Fact> facts_;

    std::mutex mutex_;
    std::set<Query> asked_;
    Trace trace_;
};

}  // namespace

StageOutput call_stage(const Job& job) {
    Call call(job);
    try {
        if (job.stage.function != nullptr) {
            job.stage.function(call);
        } else {
            run_command(job, call);
        }
    } catch (const std::exception& exception) {
        call.diagnostics().add(diagnose(exception, {}));
    }
    return call.finish();
}

}  // namespace difbuild
