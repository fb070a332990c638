#include "tool/tool.h"

#include "weather.h"

int main(int argc, char** argv) {
    return clew::Tool{.kits = kitsWithWeather(), .services = weatherServices(), .home = CLEW_HOME}.main(argc, argv);
}
