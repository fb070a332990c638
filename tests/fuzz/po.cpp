// CatalogFiles, and the text machinery behind them. The examples' .po files are its seeds.
#include "import/po.h"
#include "import/import.h"
#include "import/imported.h"
#include "text/lines.h"
#include "text/typography.h"

using namespace clew;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const std::shared_ptr<const Game> game = [] {
        Diagnostics problems;
        return importGame(GameFiles::inMemory({}), {}, problems, {.needsManifest = false});
    }();
    try {
        const std::vector<po::Entry> entries = po::read({"fr.po", {data, size}});
        const Catalog catalog = po::compile("fr.po", entries);
        static_cast<void>(catalog.plural.formFor(size));
        po::write(entries);
        if (entries.empty()) return 0;
        const Text text = Text{typographic(entries.back().forms[0], "fr")}
                              .with("count", 1234.5)
                              .with("name", Text::verbatim(entries.back().source));
        static_cast<void>(Lines(game->fonts, Translator{game->content, "fr"}(text, true), {.wrap = 80}));
    } catch (const Misread&) {
        return 0;
    }
    return 0;
}
