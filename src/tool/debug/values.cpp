#include "tool/debug/adapter.h"

namespace clew {
namespace {

/// For a client that does not ask for a page of them.
constexpr size_t variableLimit = 10'000;

} // namespace

debug::Snapshot& Adapter::snapshot() {
    if (!debugger_.stop()) raise("the game is running; pause it first");
    return *debugger_.snapshot();
}

Id<Task> Adapter::taskOf(i64 thread) {
    const Pool<Task>& tasks = snapshot().world.play.tasks.pool;
    const i64 slot = thread - engineThread - 1;
    if (thread == engineThread) return {};
    if (slot < 0 || slot >= tasks.slots() || !tasks.occupied(slot)) raise("there is no thread {}", thread);
    return tasks.idAt(slot);
}

dap::Source Adapter::sourceOf(const luawe::Program::Script& script) {
    dap::Source source;
    source.name = Path(script.source.name).filename().string();
    if (debug::isAuthors(script) && debugger_.breakpoints().isCurrent(script)) {
        source.path = (debuggee_->folder / script.source.name).lexically_normal().string();
        return source;
    }
    if (std::ranges::count(sources_, script.source.text) == 0) sources_.push_back(script.source.text);
    source.sourceReference = std::ranges::find(sources_, script.source.text) - sources_.begin() + 1;
    source.origin = debug::isAuthors(script) ? "as it was before a reload" : "Clew";
    if (!debug::isAuthors(script)) source.presentationHint = "deemphasize";
    return source;
}

void Adapter::handleStacks() {
    channel_.handle<dap::ThreadsRequest>([this](const auto&, auto& response) {
        response.threads.push_back({engineThread, "engine"});
        if (!debugger_.stop()) return;
        for (const debug::TaskInfo& each : debug::tasksOf(snapshot()))
            response.threads.push_back({engineThread + 1 + each.id.index, DapChannel::textOf(each.name)});
    });
    channel_.handle<dap::StackTraceRequest>([this](const auto& request, auto& response) {
        const Id<Task> task = taskOf(request.threadId);
        std::vector<debug::CallInfo> calls = debug::callsOf(snapshot(), task);
        if (!task) calls.push_back({fmt::format("tick {}", snapshot().moment.tick)});
        response.totalFrames = std::ssize(calls);
        const i64 levels = request.levels.value(0);
        for (auto i = static_cast<size_t>(request.startFrame.value(0)); i < calls.size(); ++i) {
            if (levels > 0 && std::ssize(response.stackFrames) == levels) break;
            frames_.push_back(calls[i].context);
            dap::StackFrame& frame = response.stackFrames.emplace_back();
            frame.id = std::ssize(frames_);
            frame.name = DapChannel::textOf(calls[i].name);
            if (!calls[i].script) continue;
            frame.source = sourceOf(*calls[i].script);
            frame.line = calls[i].line + firstLine_ - 1;
            frame.column = calls[i].column + firstColumn_ - 1;
        }
    });
    channel_.handle<dap::SourceRequest>([this](const auto& request, auto& response) {
        if (request.sourceReference < 1 || request.sourceReference > std::ssize(sources_))
            raise("there is no such source");
        response.content = sources_[request.sourceReference - 1];
    });
    channel_.handle<dap::ExceptionInfoRequest>([this](const auto&, auto& response) {
        if (!debugger_.stop() || !debugger_.stop()->error) raise("it is not stopped at an error");
        const Diagnostic& error = *debugger_.stop()->error;
        std::string text = error.message;
        for (const std::string& note : error.notes) text += note.starts_with("at ") ? "" : '\n' + note;
        response.exceptionId = "error";
        response.breakMode = "unhandled";
        response.description = DapChannel::textOf(text);
    });
}

debug::Context Adapter::contextOf(const dap::optional<dap::integer>& frame) {
    const std::vector<debug::CallInfo> calls = debug::callsOf(snapshot(), debug::runningTaskOf(snapshot()));
    if (!frame) return calls.empty() ? debug::Context() : calls[0].context;
    if (*frame < 1 || *frame > std::ssize(frames_)) raise("there is no frame {}", i64{*frame});
    return frames_[*frame - 1];
}

i64 Adapter::refer(debug::Item item, std::optional<size_t> parent) {
    if (!item.opens) return 0;
    references_.push_back({std::move(item), parent, std::nullopt, changes_});
    return std::ssize(references_);
}

const debug::Item& Adapter::itemOf(i64 reference) {
    snapshot();
    if (reference < 1 || reference > std::ssize(references_)) raise("there is no value {}", reference);
    Reference& known = references_[reference - 1];
    if (known.changes == changes_ || (!known.parent && !known.scopeOf)) return known.item;
    const std::vector<debug::Item> items = known.parent ? debug::itemsIn(itemOf(static_cast<i64>(*known.parent)))
                                                        : debug::scopesOf(debugger_.snapshot(), *known.scopeOf);
    const auto found = std::ranges::find(items, known.item.name, &debug::Item::name);
    if (found == items.end()) raise("{} is no longer there", known.item.name);
    known.item = *found;
    known.changes = changes_;
    return known.item;
}

debug::Item Adapter::childOf(i64 reference, const std::string& name) {
    const std::vector<debug::Item> items = debug::itemsIn(itemOf(reference));
    const auto found = std::ranges::find(items, name, &debug::Item::name);
    if (found == items.end()) raise("there is no '{}' here", name);
    return *found;
}

void Adapter::handleValues() {
    channel_.handle<dap::ScopesRequest>([this](const auto& request, auto& response) {
        const debug::Context context = contextOf(request.frameId);
        for (debug::Item& each : debug::scopesOf(debugger_.snapshot(), context)) {
            dap::Scope& scope = response.scopes.emplace_back();
            scope.name = each.name;
            scope.expensive = each.sort >= debug::Item::Sort::Files;
            if (each.sort == debug::Item::Sort::Locals) scope.presentationHint = "locals";
            if (each.listed > 0) scope.indexedVariables = static_cast<i64>(each.listed);
            scope.variablesReference = refer(std::move(each));
            references_.back().scopeOf = context;
        }
    });
    channel_.handle<dap::VariablesRequest>([this](const auto& request, auto& response) {
        const debug::Item& parent = itemOf(request.variablesReference);
        const std::string filter = request.filter.value("");
        const size_t first = request.start.value(0) + (filter == "named" ? parent.listed : 0);
        size_t most = request.count.value(0) > 0 ? static_cast<size_t>(*request.count) : variableLimit;
        if (filter == "indexed") most = std::min(most, parent.listed - std::min(first, parent.listed));
        for (debug::Item& each : debug::itemsIn(parent, first, most)) {
            dap::Variable& variable = response.variables.emplace_back();
            variable.name = DapChannel::textOf(each.name);
            variable.value = DapChannel::textOf(each.summary);
            variable.type = each.type;
            if (!each.expression.empty() && each.context.subject.isNil()) variable.evaluateName = each.expression;
            if (each.listed > 0) variable.indexedVariables = static_cast<i64>(each.listed);
            variable.variablesReference = refer(std::move(each), request.variablesReference);
        }
    });
    channel_.handle<dap::EvaluateRequest>([this](const auto& request, auto& response) {
        const debug::Context context = contextOf(request.frameId);
        debug::Item item = request.context.value("") == "repl" ? runLine(request.expression, context)
                                                               : debugger_.evaluate(request.expression, context);
        response.result = DapChannel::textOf(item.summary);
        response.type = item.type;
        if (item.listed > 0) response.indexedVariables = static_cast<i64>(item.listed);
        response.variablesReference = refer(std::move(item));
    });
}

debug::Item Adapter::runLine(const std::string& line, const debug::Context& context) {
    const std::shared_ptr<debug::Snapshot> before = debugger_.snapshot();
    debug::Item item = debugger_.run(debuggee_->session(), line, context);
    if (debugger_.snapshot() == before) return item;
    ++changes_;
    if (takesInvalidated_) channel_.send(dap::InvalidatedEvent());
    return item;
}

debug::Item Adapter::assign(const std::string& place, const debug::Context& context, const std::string& value) {
    if (place.empty()) raise("there is no expression that names this, so it cannot be set from here");
    if (!debug::Line::parse(value).isExpression) raise("'{}' is a statement, and has no value", value);
    runLine(fmt::format("{} = {}", place, value), context);
    return debugger_.evaluate(place, context);
}

void Adapter::handleChanges() {
    const auto answer = [this](debug::Item item, auto& response) {
        response.value = DapChannel::textOf(item.summary);
        response.type = item.type;
        response.variablesReference = refer(std::move(item));
    };
    channel_.handle<dap::SetVariableRequest>([=, this](const auto& request, auto& response) {
        const debug::Item item = childOf(request.variablesReference, request.name);
        answer(assign(item.expression, item.context, request.value), response);
    });
    channel_.handle<dap::SetExpressionRequest>([=, this](const auto& request, auto& response) {
        answer(assign(request.expression, contextOf(request.frameId), request.value), response);
    });
}

} // namespace clew
