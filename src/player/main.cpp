#include "kits/all/all.h"
#include "player/exported.h"

int main(int argc, char** argv) { return clew::playExport(argc, argv, clew::allKits()); }
