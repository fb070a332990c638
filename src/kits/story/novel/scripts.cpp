#include "kits/story/novel/scripts.h"

#include "kits/story/novel/backlog.luau.h"
#include "kits/story/novel/commands.luau.h"
#include "kits/story/novel/gallery.luau.h"
#include "kits/story/novel/history.luau.h"
#include "kits/story/novel/novel.luau.h"
#include "kits/story/novel/quick_menu.luau.h"
#include "kits/story/novel/reading.luau.h"
#include "kits/story/novel/stage.luau.h"

namespace clew::story {

std::string_view scriptOfNovel(std::string_view module) {
    if (module == "@clew/novel-backlog") return backlogScript;
    if (module == "@clew/novel-commands") return commandsScript;
    if (module == "@clew/novel-gallery") return galleryScript;
    if (module == "@clew/novel-history") return historyScript;
    if (module == "@clew/novel-quick-menu") return quick_menuScript;
    if (module == "@clew/novel-reading") return readingScript;
    if (module == "@clew/novel-stage") return stageScript;
    return module == "@clew/novel" ? novelScript : "";
}

} // namespace clew::story
