#pragma once

// A kit that gives scripts `require("@clew/weather")`, and a service that tells it what the weather is outside.

#include "player/service.h"
#include "sim/kit.h"

/// Clew's own, and the weather's.
clew::Kits kitsWithWeather();
clew::Services weatherServices();
