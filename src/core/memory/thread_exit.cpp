// MinGW frees a thread's thread_local variables before it runs their destructors. This takes the place of the function
// that lists those. They hang on a key that is older than the variables' own, and keys are cleared from the oldest.

#ifdef __MINGW32__

#include <pthread.h>

namespace {

struct Destructor {
    void (*destroy)(void*);
    void* object;
    Destructor* earlier;
};

pthread_key_t destructors;

void destroyAll(void* latest) {
    for (auto* each = static_cast<Destructor*>(latest); each;) {
        const Destructor own = *each;
        delete each;
        own.destroy(own.object);
        each = own.earlier;
    }
}

[[gnu::constructor(101)]] void makeKey() { pthread_key_create(&destructors, destroyAll); }

} // namespace

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*library*/) noexcept {
    auto* earlier = static_cast<Destructor*>(pthread_getspecific(destructors));
    return pthread_setspecific(destructors, new Destructor{destroy, object, earlier});
}

#endif
