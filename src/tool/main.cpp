#include "kits/all/all.h"
#include "tool/tool.h"

int main(int argc, char** argv) {
    return clew::Tool{.kits = clew::allKits(), .home = CLEW_HOME, .program = "/proc/self/exe"}.main(argc, argv);
}
