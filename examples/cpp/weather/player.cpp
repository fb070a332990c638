#include "player/exported.h"
#include "weather.h"

int main(int argc, char** argv) { return clew::playExport(argc, argv, kitsWithWeather(), weatherServices()); }
