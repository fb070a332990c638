// Stands in for Valve's library, with the signatures of its steam_api_flat.h. It prints the calls that matter, and
// keeps its cloud in the folder that CLOUD names. With no CLOUD, Steam is not running. ACCOUNT is who plays, and with
// FULL the cloud takes nothing.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

namespace {

int stats, apps, storage, user;
int callbacks = 0;

std::filesystem::path inCloud(const void* self, const char* name) {
    if (self != &storage) std::abort();
    return std::filesystem::path(std::getenv("CLOUD")) / name;
}

std::vector<std::string>& listed() {
    static std::vector<std::string> names;
    return names;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int SteamAPI_InitFlat(char (*message)[1024]) {
    std::snprintf(*message, sizeof *message, "no client");
    if (std::getenv("CLOUD")) std::printf("steam: app %s\n", std::getenv("SteamAppId"));
    return std::getenv("CLOUD") ? 0 : 2;
}
void SteamAPI_RunCallbacks() { ++callbacks; }
void SteamAPI_Shutdown() { std::printf("steam: shut down after %d\n", callbacks); }
void* SteamAPI_SteamUserStats_v013() { return &stats; }
void* SteamAPI_SteamApps_v008() { return &apps; }
void* SteamAPI_SteamRemoteStorage_v016() { return &storage; }
void* SteamAPI_SteamUser_v023() { return &user; }

std::uint64_t SteamAPI_ISteamUser_GetSteamID(void* self) {
    const char* account = std::getenv("ACCOUNT");
    return self == &user && account ? std::stoull(account) : 1;
}
const char* SteamAPI_ISteamApps_GetCurrentGameLanguage(void* self) { return self == &apps ? "hungarian" : nullptr; }
bool SteamAPI_ISteamUserStats_SetAchievement(void* self, const char* name) {
    return self == &stats && std::printf("steam: %s\n", name) > 0;
}
bool SteamAPI_ISteamUserStats_StoreStats(void* self) { return self == &stats && std::printf("steam: stored\n") > 0; }

bool SteamAPI_ISteamRemoteStorage_IsCloudEnabledForAccount(void* self) { return self == &storage; }
bool SteamAPI_ISteamRemoteStorage_IsCloudEnabledForApp(void* self) { return self == &storage; }
bool SteamAPI_ISteamRemoteStorage_FileExists(void* self, const char* name) { return exists(inCloud(self, name)); }
bool SteamAPI_ISteamRemoteStorage_FileDelete(void* self, const char* name) { return remove(inCloud(self, name)); }
std::int32_t SteamAPI_ISteamRemoteStorage_GetFileSize(void* self, const char* name) {
    return static_cast<std::int32_t>(file_size(inCloud(self, name)));
}

bool SteamAPI_ISteamRemoteStorage_FileWrite(void* self, const char* name, const void* data, std::int32_t size) {
    if (std::getenv("FULL")) return false;
    return std::ofstream(inCloud(self, name), std::ios::binary).write(static_cast<const char*>(data), size).good();
}
std::int32_t SteamAPI_ISteamRemoteStorage_FileRead(void* self, const char* name, void* data, std::int32_t size) {
    return static_cast<std::int32_t>(
        std::ifstream(inCloud(self, name), std::ios::binary).read(static_cast<char*>(data), size).gcount());
}
std::int32_t SteamAPI_ISteamRemoteStorage_GetFileCount(void* self) {
    listed().clear();
    for (const auto& entry : std::filesystem::directory_iterator(inCloud(self, "")))
        listed().push_back(entry.path().filename());
    return static_cast<std::int32_t>(listed().size());
}
const char* SteamAPI_ISteamRemoteStorage_GetFileNameAndSize(void* self, int index, std::int32_t* size) {
    *size = SteamAPI_ISteamRemoteStorage_GetFileSize(self, listed().at(index).c_str());
    return listed().at(index).c_str();
}
}
// NOLINTEND(readability-identifier-naming)
