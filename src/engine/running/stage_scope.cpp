#include "engine/running/stage_scope.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/running/diagnose.h"

namespace difbuild {
namespace {

struct Context {
    const Target& target;
    const StageRule& stage;
    const ScopeState& scope;
    StageHost& host;
    Memo& memo;
};

// Scopes are left alone until the stage is done; what it gives is gathered here, as a stored result has it.
struct Gathered {
    const ScopeState* scope = nullptr;  // Null for an item that this stage added.
    Address address;
    Options options;
    Diagnostics diagnostics;
    std::map<std::string, std::pair<std::shared_ptr<Body>, bool>, std::less<>>
        given;  // With whether it is a folder.
    std::map<std::string, std::vector<std::unique_ptr<Scope>>, std::less<>> old_items;
    std::map<std::string, std::vector<std::unique_ptr<Scope>>, std::less<>> new_items;
};

template <class Interface>
class ScopeOf : public Interface {
public:
    ScopeOf(const Context& context, const ScopeState* scope, Address address, const ScopeState& owner)
        : context_(context), owner_(owner), own_{scope, std::move(address)} {
        own_.options = context.stage.fixed;
        for (const std::string& name : context.stage.options)
            own_.options.set(*owner.settings->options.find(name));
        if (scope == nullptr) return;
        for (const auto& [list, items] : scope->lists) {
            if (!contains(context.stage.needs, list)) continue;
            for (std::uint32_t i = 0; i < items.size(); ++i) {
                own_.old_items[list].push_back(std::make_unique<ScopeOf<Scope>>(
                    context, items[i].get(), Address{own_.address.source, list, i}, *items[i]));
            }
        }
    }

    bool has(std::string_view name) const override {
        require(context_.stage.needs, name, "needs");
        return name == source_part ? owner_.source != nullptr : owner_.find(name) != nullptr;
    }

    ByteView part(std::string_view name) const override {
        if (name == source_part && has(name)) return context_.host.read_source(owner_.source->path);
        return body_of(name).bytes();
    }

    const Options& options() const override { return own_.options; }

    const std::string& source_path() const override {
        require(context_.stage.needs, source_path_part, "needs");
        if (owner_.source == nullptr) throw std::logic_error("this rule has no source");
        return owner_.source->path;
    }

    std::vector<Scope*> items(std::string_view list) override {
        require(context_.stage.needs, list, "needs");
        const auto found = own_.old_items.find(list);
        return found == own_.old_items.end() ? std::vector<Scope*>{} : pointers(found->second);
    }

    void give(std::string_view name, Bytes bytes) override {
        require(context_.stage.gives, name, "gives");
        own_.given[std::string(name)] = {std::make_shared<Body>(std::move(bytes)), false};
    }

    void give_files(std::string_view name, std::vector<NamedFile> files) override {
        require(context_.stage.gives, name, "gives");
        own_.given[std::string(name)] = {std::make_shared<Body>(encode(files)), true};
    }

    Scope& add_item(std::string_view list) override {
        require(context_.stage.gives, list, "gives");
        if (owner_.parent == nullptr || owner_.is_item() || own_.scope == nullptr) {
            throw std::logic_error("only a source can have a list");
        }
        auto& items = own_.new_items[std::string(list)];
        const Address address{own_.address.source, std::string(list),
                              static_cast<std::uint32_t>(items.size())};
        return *items.emplace_back(std::make_unique<ScopeOf<Scope>>(context_, nullptr, address, owner_));
    }

    Diagnostics& diagnostics() override { return own_.diagnostics; }

    void collect(StageOutput& output) {
        ResultHeader& head = output.result->head;
        for (auto& [name, given] : own_.given) {
            head.parts.push_back({own_.address, name, {}, 0, given.second});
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

    const Context& context_;

private:
    Body& body_of(std::string_view name) const {
        const Part* part = has(name) ? owner_.find(name) : nullptr;
        if (part == nullptr) throw std::logic_error(fmt::format("no stage gave the part '{}'", name));
        return context_.host.body_of(*part);
    }

    std::shared_ptr<const void> value_of(std::string_view name, const std::type_info& type,
                                         PartDecoder decoder) const override {
        return body_of(name).value(type, decoder);
    }

    void give_untyped(std::string_view name, PartValue value) override {
        require(context_.stage.gives, name, "gives");
        own_.given[std::string(name)] = {std::make_shared<Body>(std::move(value)), false};
    }

    const ScopeState& owner_;
    Gathered own_;
};

class Call : public ScopeOf<Stage> {
public:
    explicit Call(const Context& context) : ScopeOf(context, &context.scope, {}, context.scope) {
        for (const auto& source : context.scope.sources) {
            const Address address{static_cast<std::int32_t>(sources_.size())};
            sources_.push_back(std::make_unique<ScopeOf<Scope>>(context, source.get(), address, *source));
        }
    }

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        return context_.host.find(folder, name);
    }
    std::vector<std::string> match(const std::string& pattern) override {
        return context_.host.match(pattern);
    }
    ByteView read(const std::string& path) override { return context_.host.read(path); }
    std::vector<Dependency> dependencies_of(const std::string& output) override {
        return context_.host.dependencies_of(output);
    }

    std::vector<Scope*> sources() override { return pointers(sources_); }

    const std::string& output_path(std::string_view name) const override {
        require(context_.stage.needs, output_path_part, "needs");
        if (name.empty()) return context_.target.name();
        const std::vector<OutputRule>& outputs = context_.target.rule->outputs;
        const auto found = std::ranges::find(outputs, name, &OutputRule::part);
        if (found == outputs.end()) throw std::logic_error(fmt::format("the rule has no output '{}'", name));
        return context_.target.outputs[found - outputs.begin()];
    }

    void depend(Dependency dependency) override { dependencies_.push_back(std::move(dependency)); }
    void fact(std::string subject, std::string value) override {
        facts_.push_back({std::move(subject), std::move(value)});
    }

    Memo& memo() override { return context_.memo; }

    StageOutput finish() {
        StageOutput output{std::make_shared<Result>()};
        collect(output);
        collect_all(sources_, output);
        ResultHeader& head = output.result->head;
        head.dependencies = std::move(dependencies_);
        head.facts = std::move(facts_);
        return output;
    }

private:
    std::vector<std::unique_ptr<Scope>> sources_;
    std::vector<Dependency> dependencies_;
    std::vector<Fact> facts_;
};

}  // namespace

StageOutput call_with_scope(const Target& target, const StageRule& stage, const ScopeState& scope,
                            StageHost& host, Memo& memo, const std::function<void(Stage&)>& work) {
    const Context context{target, stage, scope, host, memo};
    Call call(context);
    try {
        work(call);
    } catch (const std::exception& exception) {
        call.diagnostics().add(diagnose(exception, {}));
    }
    return call.finish();
}

void take_output(const StageRule& stage, const StageOutput& output, ScopeState& scope,
                 const std::vector<std::string>& causes) {
    if (output.failed) {
        const ResultHeader& head = output.result->head;
        for (const std::string& name : stage.gives) {
            const bool given = std::ranges::count(head.parts, name, &ResultHeader::Part::name) > 0 ||
                               std::ranges::count(head.new_lists, name, &Address::list) > 0;
            if (!given) scope.make_unknown(name, causes);
        }
    }
    scope.apply(output.result, causes);
}

Diagnostic place_report(const Target& target, const ResultHeader::Report& report, ScopeState& scope,
                        const std::function<Body&(const Part&)>& body_of) {
    Diagnostic diagnostic = report.diagnostic;
    const ScopeState* about = &scope.at(report.at);
    if (about->find(places_part) == nullptr && !about->sources.empty()) about = about->sources.front().get();
    if (diagnostic.file.empty())
        diagnostic.file = about->source != nullptr ? about->source->path : target.name();
    const Part* places = diagnostic.anchor.empty() ? nullptr : about->find(places_part);
    if (places != nullptr && places->result) locate(diagnostic, body_of(*places).view<Places>());
    return diagnostic;
}

}  // namespace difbuild
