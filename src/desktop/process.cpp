#include "desktop/process.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace clew {

#ifdef _WIN32
Path programFile() {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return std::filesystem::path(name);
}

void useUtf8Console() {
    if (!GetStdHandle(STD_OUTPUT_HANDLE) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        for (FILE* stream : {stdout, stderr}) std::freopen("CONOUT$", "w", stream);
    }
    for (FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The console outlives the program, so it gets its own code page back.
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(before);
    });
}

void readStandardInputAsBytes() { _setmode(_fileno(stdin), _O_BINARY); }
#else
Path programFile() {
#ifdef __APPLE__
    std::string name(4096, '\0');
    auto size = static_cast<u32>(name.size());
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.c_str());
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

void useUtf8Console() {}
void readStandardInputAsBytes() {}
#endif

} // namespace clew
