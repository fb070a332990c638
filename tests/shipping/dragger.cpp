// dragger TITLE BEGUN ENOUGH: a Windows program that takes hold of a window to move it, writes the file BEGUN, and
// holds on until the file ENOUGH is there. Then it closes the window.

#include <windows.h>

#include <cstdio>

namespace {

/// Whether the window's thread is inside the system's own loop for that.
bool isBeingMoved(HWND window) {
    GUITHREADINFO thread{.cbSize = sizeof thread};
    GetGUIThreadInfo(GetWindowThreadProcessId(window, nullptr), &thread);
    return (thread.flags & GUI_INMOVESIZE) != 0;
}

} // namespace

int main(int /*argc*/, char** argv) {
    HWND window = FindWindowA(nullptr, argv[1]);
    PostMessageA(window, WM_SYSCOMMAND, SC_MOVE, 0);
    for (int tries = 0; tries < 3000 && !isBeingMoved(window); ++tries) Sleep(10);
    std::fclose(std::fopen(argv[2], "w"));
    for (int tries = 0; tries < 6000 && GetFileAttributesA(argv[3]) == INVALID_FILE_ATTRIBUTES; ++tries) Sleep(10);
    const bool wasHeld = isBeingMoved(window);
    PostMessageA(window, WM_KEYDOWN, VK_ESCAPE, 0);
    PostMessageA(window, WM_CLOSE, 0, 0);
    return wasHeld ? 0 : 1;
}
