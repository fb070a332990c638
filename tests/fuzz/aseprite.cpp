// Any .aseprite files will do as seeds.
#include "import/aseprite/aseprite.h"

using namespace clew;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    const GameFiles files = GameFiles::inMemory({{"a.ase", {data, size}}});
    errorOf([&] {
        const Imported found = aseprite::import(files, "a.ase");
        const std::vector<Rect>& frames = found.assets[0].asset.frames;
        // A large sheet is allowed, and would only slow the search down.
        if (frames[0].w * frames[0].h * static_cast<double>(frames.size()) < 1e5) aseprite::drawSheet({data, size});
    });
    return 0;
}
