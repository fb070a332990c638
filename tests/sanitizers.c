// Linked into every program that is built with the sanitizers.

// The system's graphics libraries keep memory until the process ends.
const char* __lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libLLVM\nleak:libEGL\nleak:libGLX\nleak:libdbus\n";
}

const char* __lsan_default_options(void) { return "print_suppressions=0"; }

// A library that was unloaded has no name to be known by.
int dlclose(void* library) {
    (void)library;
    return 0;
}
