// MWL from the preprocessor to the frozen tables, and the formatter. The examples' .mwl files are its seeds.
#include "import/mwl/mwl.h"
#include "import/import.h"
#include "kits/all/all.h"

using namespace clew;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    const std::string text(data, size);
    Diagnostics problems;
    importGame(GameFiles::inMemory({{"a.mwl", text}, {"a.csv", text}}), allKits(), problems, {.needsManifest = false});
    if (Result<Source> source = Source::fromBytes("a.mwl", text)) mwl::format(source->text);
    return 0;
}
