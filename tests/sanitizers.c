// Linked into every program that is built with the sanitizers.

// The system's graphics libraries keep memory until the process ends.
const char* __lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libLLVM\nleak:libEGL\nleak:libGLX\nleak:libdbus\n";
}

// Up to GCC 13 the runtime guesses where a loaded library's thread-local storage lies. When a block happens to start
// 16 bytes into a page it guesses wrong, and the leak check crashes. What the loader allocates is a root without that.
const char* __lsan_default_options(void) { return "print_suppressions=0:intercept_tls_get_addr=0"; }

// A library that was unloaded has no name to be known by.
int dlclose(void* library) {
    (void)library;
    return 0;
}
