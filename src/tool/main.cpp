#include "editor/editor.h"
#include "kits/all/all.h"
#include "tool/tool.h"

int main(int argc, char** argv) {
    const clew::Path installed = clew::programFile().parent_path().parent_path() / "share/clew";
    return clew::Tool{
        .kits = clew::allKits(), .home = exists(installed) ? installed : clew::Path(CLEW_HOME), .edit = clew::editGame}
        .main(argc, argv);
}
