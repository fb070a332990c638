// A Windows program that holds a file open as a virus scanner does, until a draft has lain beside it for a while.

#include <windows.h>

#include <cstdio>

namespace {

bool hasDraft() {
    WIN32_FIND_DATAA found;
    return FindClose(FindFirstFileA(".clew-draft-*", &found)) != FALSE;
}

} // namespace

int main(int /*argc*/, char** argv) {
    if (CreateFileA(argv[1], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr) == INVALID_HANDLE_VALUE)
        return 1;
    std::puts("holding");
    std::fflush(stdout);
    for (int tries = 0; tries < 6000 && !hasDraft(); ++tries) Sleep(10);
    Sleep(300);
    return hasDraft() ? 0 : 2;
}
