#include "editor/editor.h"
#include "kits/all/all.h"
#include "tool/tool.h"

int main(int argc, char** argv) {
    const clew::Path installed = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
                                 "share/clew";
    return clew::Tool{
        .kits = clew::allKits(), .home = exists(installed) ? installed : CLEW_HOME, .edit = clew::editGame}
        .main(argc, argv);
}
