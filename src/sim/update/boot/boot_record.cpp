#include "sim/update/boot/boot_record.h"

#include "luawe/vm/frames.h"

namespace clew {

BootRecord::Node nodeOf(const luawe::FunctionCode& function) {
    return {function.script, function.extent.begin, function.extent.end};
}

BootRecord::Frame frameAt(const luawe::Program& program, u32 pc, const Value* registers) {
    const luawe::FunctionCode& function = *program.functionAt(pc);
    const luawe::Extent stop = program.sites[pc].node;
    BootRecord::Frame frame{nodeOf(function), {function.script, stop.begin, stop.end}};
    for (const luawe::Variable* local : luawe::localsAt(program, pc))
        frame.locals.push_back({local->declaredAt, registers[local->slot]});
    return frame;
}

void BootRecord::append(const BootRecord& more) {
    const auto first = static_cast<u32>(paths.size());
    paths.insert(paths.end(), more.paths.begin(), more.paths.end());
    for (const Made& each : more.made) made.push_back({each.handle, first + each.path, each.isPlaced});
    for (const Draw& each : more.draws) draws.push_back({first + each.path, each.streams, each.generatorsMade});
    finished.insert(finished.end(), more.finished.begin(), more.finished.end());
    halted.insert(halted.end(), more.halted.begin(), more.halted.end());
}

std::vector<BootRecord::Frame> BootRecord::framesOf(
    const luawe::Program& program, const Play& play, Value thread) const {
    if (!thread.is(luawe::Tag::Thread)) return {};
    const auto found = std::ranges::find(halted, Ref(thread), &Halted::thread);
    if (found != halted.end()) return found->frames;
    std::vector<Frame> frames;
    for (const luawe::StoppedFrame& frame : luawe::framesOf(play.memory, program, thread)) {
        if (program.functionAt(frame.pc)) frames.push_back(frameAt(program, frame.pc, frame.registers.data()));
    }
    return frames;
}

void BootRecord::renumberScripts(const std::function<u32(u32)>& renumber) {
    const auto change = [&](Node& node) { node.script = renumber(node.script); };
    for (Path& path : paths) std::ranges::for_each(path, change);
    std::ranges::for_each(finished, change);
    for (Halted& task : halted) {
        for (Frame& frame : task.frames) {
            change(frame.function);
            change(frame.stop);
        }
    }
}

const Type& BootRecord::Node::describe() {
    static const Type type = record<Node>(
        "Node", "", {internal("script", &Node::script), internal("begin", &Node::begin), internal("end", &Node::end)});
    return type;
}

const Type& BootRecord::Made::describe() {
    static const Type type = record<Made>("Made", "",
        {internal("handle", &Made::handle), internal("path", &Made::path), internal("isPlaced", &Made::isPlaced)});
    return type;
}

const Type& BootRecord::Draw::describe() {
    static const Type type = record<Draw>("Draw", "",
        {internal("path", &Draw::path), internal("streams", &Draw::streams),
            internal("generatorsMade", &Draw::generatorsMade)});
    return type;
}

const Type& BootRecord::Local::describe() {
    static const Type type = record<Local>(
        "Local", "", {internal("declaredAt", &Local::declaredAt), internal("value", &Local::value)});
    return type;
}

const Type& BootRecord::Frame::describe() {
    static const Type type = record<Frame>("Frame", "",
        {internal("function", &Frame::function), internal("stop", &Frame::stop), internal("isInCall", &Frame::isInCall),
            internal("locals", &Frame::locals)});
    return type;
}

const Type& BootRecord::Halted::describe() {
    static const Type type = record<Halted>(
        "Halted", "", {internal("thread", &Halted::thread), internal("frames", &Halted::frames)});
    return type;
}

const Type& BootRecord::describe() {
    using B = BootRecord;
    static const Type type = record<B>("BootRecord", "",
        {internal("run", &B::run), internal("place", &B::place), internal("arrival", &B::arrival),
            internal("flags", &B::flags), internal("paths", &B::paths), internal("made", &B::made),
            internal("draws", &B::draws), internal("finished", &B::finished), internal("halted", &B::halted),
            internal("failed", &B::failed)},
        {}, {.check = [](const void* self) {
            const auto& boot = *static_cast<const B*>(self);
            const auto isAstray = [&](const auto& each) { return each.path >= boot.paths.size(); };
            const auto isNoHandle = [](const Made& each) { return !Value(each.handle).isHandle(); };
            if (std::ranges::any_of(boot.made, isAstray) || std::ranges::any_of(boot.draws, isAstray) ||
                std::ranges::any_of(boot.made, isNoHandle))
                raise("the record of its start does not add up");
        }});
    return type;
}

} // namespace clew
