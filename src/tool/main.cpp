#include "kits/level/level.h"
#include "tool/tool.h"

int main(int argc, char** argv) {
    return clew::Tool{.kits = {&clew::level::kit()}, .home = CLEW_HOME}.main(argc, argv);
}
