// The compiler, and the interpreter on whatever compiles. The scripts under tests/ are its seeds.

#include "luawe/compiler/compile.h"
#include "luawe/vm/vm.h"

using namespace clew;

namespace {

struct Quiet final : luawe::Host {
    void print(std::string_view /*line*/) override {}
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    Result<Source> source = Source::fromBytes("main.luau", {data, size});
    Result<luawe::Chunk> chunk = source ? luawe::compile(*source) : source.problem();
    if (!chunk) return 0;

    luawe::Program program;
    program.define("wait", program.builtin("select"));
    program.link({std::move(*chunk)});
    luawe::Memory memory = program.start;
    memory.heap.setLimit(16 << 20);
    Quiet host;
    luawe::Vm vm(memory, program, host, 20'000);
    vm.resume(memory.thread(program.scripts[0].body));
    return 0;
}
