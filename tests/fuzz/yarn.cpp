// Yarn files, as far as bytecode. Whatever passes Yarn's own checks must compile as Luawe.
#include "import/yarn/yarn.h"
#include "content/language/yarn_markup.h"

#include <algorithm>

using namespace clew;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    Result<Source> source = Source::fromBytes("story.yarn", {data, size});
    if (!source) return 0;
    // A translation's markup has passed no check.
    const std::vector<yarn::Shown> values = {{"0", "2", 2}, {"name", "Ada"}};
    static_cast<void>(yarn::render(source->text, "en", values));

    Diagnostics problems;
    const yarn::Story story = yarn::read({&*source, 1}, problems);
    for (const Diagnostic& each : problems) CLEW_ASSERT(each.line > 0, "a mistake has no line");
    if (!problems.empty()) return 0;
    const Source generated = yarn::generate(story, story.files[0]);
    CLEW_ASSERT(std::ranges::count(generated.text, '\n') <= std::ranges::count(source->text, '\n') + 2,
        "the code has left its lines");
    const Result<luawe::Chunk> chunk = luawe::compile(generated);
    const auto says = [&](std::string_view words) { return chunk.problem().message.find(words) != std::string::npos; };
    CLEW_ASSERT(chunk || says("the limit is") || says("more than"), "the code does not compile");
    return 0;
}
