#include "desktop/speech.h"

#ifdef _WIN32
#include <windows.h>

// These need that first.
#include <initguid.h>
#include <sapi.h>
#else
#include <SDL3/SDL_loadso.h>
#endif

namespace clew {

#ifdef _WIN32
struct SystemSpeech::Connection {
    HRESULT started = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    ISpVoice* voice = nullptr;
};

SystemSpeech::SystemSpeech() : connection_(std::make_unique<Connection>()) {
    CoCreateInstance(CLSID_SpVoice, nullptr, CLSCTX_ALL, IID_ISpVoice, reinterpret_cast<void**>(&connection_->voice));
}

SystemSpeech::~SystemSpeech() {
    stop();
    if (connection_->voice) connection_->voice->Release();
    if (SUCCEEDED(connection_->started)) CoUninitialize();
}

/// The voice, and so the language, is the one that the player has chosen in Windows.
bool SystemSpeech::say(const std::string& text, const std::string& /*language*/) {
    std::wstring wide(text.size() + 1, L'\0');
    MultiByteToWideChar(CP_UTF8, 0, text.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
    return connection_->voice &&
           SUCCEEDED(connection_->voice->Speak(wide.c_str(), SPF_ASYNC | SPF_IS_NOT_XML, nullptr));
}

void SystemSpeech::stop() {
    if (connection_->voice) connection_->voice->Speak(nullptr, SPF_ASYNC | SPF_PURGEBEFORESPEAK, nullptr);
}
#else
struct SystemSpeech::Connection {
    /// It is never unloaded, since it may have started a thread.
    static SDL_SharedObject* library() {
        static SDL_SharedObject* const loaded = SDL_LoadObject("libspeechd.so.2");
        return loaded;
    }
    /// Gives a Result of 0 if there is no such function.
    template <class Result, class... Arguments> static Result call(const char* name, Arguments... arguments) {
        const SDL_FunctionPointer found = library() ? SDL_LoadFunction(library(), name) : nullptr;
        return found ? reinterpret_cast<Result (*)(Arguments...)>(found)(arguments...) : Result();
    }

    static constexpr int singleMode = 0;
    /// Utterances of this priority wait for each other.
    static constexpr int messagePriority = 2;

    void* server = call<void*>("spd_open", "clew", "main", static_cast<const char*>(nullptr), singleMode);
    std::string language;
};

SystemSpeech::SystemSpeech() : connection_(std::make_unique<Connection>()) {}

SystemSpeech::~SystemSpeech() {
    if (connection_->server) Connection::call<void>("spd_close", connection_->server);
}

bool SystemSpeech::say(const std::string& text, const std::string& language) {
    void* server = connection_->server;
    if (!server) return false;
    if (connection_->language != language) {
        connection_->language = language;
        Connection::call<int>("spd_set_language", server, language.c_str());
    }
    return Connection::call<int>("spd_say", server, Connection::messagePriority, text.c_str()) >= 0;
}

void SystemSpeech::stop() {
    if (connection_->server) Connection::call<int>("spd_cancel", connection_->server);
}
#endif

} // namespace clew
