#include "debug/running/edit.h"

#include "core/bytes/bytes.h"
#include "core/memory/temporarily.h"
#include "debug/looking/summary.h"

namespace clew::debug {
namespace {

Edit readEdit(std::string_view bytes) {
    ByteReader in(bytes);
    Edit edit;
    edit.point = in.fixed<u64>();
    edit.context.pc = in.fixed<u32>();
    if (const FrameId frame{{{in.fixed<u32>(), in.fixed<u32>()}}, in.fixed<u32>()}; frame.depth > 0)
        edit.context.frame = frame;
    edit.context.subject = Ref{in.fixed<u64>()};
    edit.line = in.string();
    return edit;
}

/// Runs a tick's lines, each at its point. The debugger's own probe sees the rest of the tick, and none of theirs.
class Editing final : public Points {
public:
    explicit Editing(luawe::Probe* inner) : inner_(inner) {}

    void add(World& world, const InputEvent& event) {
        const bool isEdit = event.kind == InputEvent::Kind::Edit;
        const std::optional<std::string> why = errorOf([&] {
            const Edit edit = isEdit ? readEdit(event.text) : Edit{.line = event.text};
            const Line line = Line::parse(edit.line);
            if (!program_) program_ = std::make_shared<luawe::Program>(world.play.programIn(*world.game));
            lines_.push_back(
                {isEdit ? std::optional(edit.point) : std::nullopt, LinkedLine(line, edit.context, world, *program_)});
            world.play.program = program_;
        });
        if (why) mistakes += fmt::format("error: {}\n", *why);
    }

    std::string mistakes;

    void attach(luawe::Vm& vm) override {
        if (inner_) inner_->attach(vm);
        if (!vm.probe) inner_ = nullptr;
        vm.probe = this;
        Points::attach(vm);
    }
    void before(luawe::Vm& vm, u32 pc) override {
        if (isRunning_) return;
        Points::before(vm, pc);
        if (inner_) inner_->before(vm, pc);
    }
    void fails(luawe::Vm& vm, const Diagnostic& failure) override {
        if (isRunning_) return;
        Points::fails(vm, failure);
        if (inner_) inner_->fails(vm, failure);
    }
    void enters(luawe::Vm& vm, u8 begun) override {
        Points::enters(vm, begun);
        if (inner_) inner_->enters(vm, begun);
    }
    void sweeps(luawe::Vm& vm) override {
        if (inner_) inner_->sweeps(vm);
    }

private:
    struct Due {
        std::optional<u64> point; ///< With none it is the console's, and runs before the events.
        LinkedLine line;
    };

    void reach(Tick& tick, const Point& point) override {
        for (const Due& each : lines_) {
            const bool isDue = each.point ? *each.point == now.point
                                          : point.sort == Point::Sort::Phase && phase == Phase::Events;
            // A load in this tick may have put a Play in place that the line was not linked for.
            if (!isDue || &tick.vm.program != program_.get()) continue;
            const Temporarily running(isRunning_, true);
            const Outcome outcome = each.line.run(tick, runningFrames(tick));
            if (outcome.error) tick.print("error: " + *outcome.error);
            if (!each.point && !outcome.values.empty()) tick.print(summaryOf(tick, outcome.values));
        }
    }

    luawe::Probe* inner_;
    std::shared_ptr<luawe::Program> program_;
    std::vector<Due> lines_;
    bool isRunning_ = false;
};

} // namespace

InputEvent Edit::event() const {
    ByteWriter out;
    out.fixed(point);
    out.fixed(context.pc);
    const FrameId frame = context.frame.value_or(FrameId());
    for (const u32 each : {frame.task.index, frame.task.generation, frame.depth}) out.fixed(each);
    out.fixed(context.subject.bits);
    out.string(line);
    return {InputEvent::Kind::Edit, std::string(out.bytes())};
}

bool Edit::isAfter(const InputEvent& event, u64 point) {
    return event.kind == InputEvent::Kind::Edit && readEdit(event.text).point > point;
}

Requests stepWithLines(World& world, const Input& input, luawe::Probe* probe) {
    Editing editing(probe);
    Input rest;
    for (const InputEvent& event : input) {
        if (event.isLine())
            editing.add(world, event);
        else
            rest.push_back(event);
    }
    Requests requests = editing.run(world, rest);
    requests.printed += editing.mistakes;
    return requests;
}

} // namespace clew::debug
