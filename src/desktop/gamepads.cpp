#include "desktop/gamepads.h"

#include <SDL3/SDL.h>

namespace clew {

SystemGamepads::SystemGamepads() : started_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
#ifdef _WIN32
    // Wine's has a thread, which would crash when SDL unloads it. This keeps it loaded.
    SDL_LoadObject("xinput1_4.dll");
#endif
}

SystemGamepads::~SystemGamepads() {
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

Hardware SystemGamepads::open(u32 id) {
    const SDL_GamepadButtonLabel south = SDL_GetGamepadButtonLabel(SDL_OpenGamepad(id), SDL_GAMEPAD_BUTTON_SOUTH);
    if (south == SDL_GAMEPAD_BUTTON_LABEL_CROSS) return Hardware::PlayStation;
    return south == SDL_GAMEPAD_BUTTON_LABEL_B ? Hardware::Nintendo : Hardware::Xbox;
}

void SystemGamepads::close(u32 id) { SDL_CloseGamepad(SDL_GetGamepadFromID(id)); }

void SystemGamepads::rumble(u32 id, double strength, double seconds) {
    const auto amount = static_cast<u16>(strength * 0xFFFF);
    SDL_RumbleGamepad(SDL_GetGamepadFromID(id), amount, amount, static_cast<u32>(seconds * 1000));
}

} // namespace clew
