#include "desktop/steam.h"

#include "core/strings.h"
#include "session/archive.h"

#include <SDL3/SDL.h>

namespace clew {

namespace {

#ifdef _WIN32
constexpr const char* libraryName = "steam_api64.dll";
#else
constexpr const char* libraryName = "libsteam_api.so";
#endif

std::string tagOfSteamLanguage(std::string_view name) {
    const std::vector<std::string_view> pairs = splitWords(
        "arabic ar brazilian pt-BR bulgarian bg czech cs danish da dutch nl english en finnish fi french fr german de "
        "greek el "
        "hungarian hu indonesian id italian it japanese ja koreana ko latam es-419 norwegian no polish pl portuguese "
        "pt romanian ro "
        "russian ru schinese zh-CN spanish es swedish sv tchinese zh-TW thai th turkish tr ukrainian uk vietnamese vi");
    for (size_t i = 0; i < pairs.size(); i += 2) {
        if (pairs[i] == name) return std::string(pairs[i + 1]);
    }
    return "";
}

} // namespace

class Steam::Library {
public:
    explicit Library(const Path& file) : object_(SDL_LoadObject(file.string().c_str()), SDL_UnloadObject) {}

    /// Gives Result() if the library has no such function.
    template <class Result, class... Arguments> Result call(std::string_view name, Arguments... arguments) const {
        const SDL_FunctionPointer found = find(name);
        return found ? reinterpret_cast<Result (*)(Arguments...)>(found)(arguments...) : Result();
    }

    /// It takes the Steamworks SDK 1.59 or later, whose versions of each interface are tried from the newest.
    bool connect() {
        std::array<char, 1024> complaint{};
        if (!find("InitFlat") || call<int>("InitFlat", complaint.data()) != 0) return false;
        stats = newest({"SteamUserStats_v013", "SteamUserStats_v012"});
        apps = newest({"SteamApps_v009", "SteamApps_v008"});
        user = newest({"SteamUser_v023", "SteamUser_v022", "SteamUser_v021"});
        storage = newest({"SteamRemoteStorage_v016"});
        // Only v012 has it, and needs it before any achievement.
        if (stats) call<bool>("ISteamUserStats_RequestCurrentStats", stats);
        return true;
    }

    void* stats = nullptr;
    void* apps = nullptr;
    void* user = nullptr;
    void* storage = nullptr;

private:
    [[nodiscard]] SDL_FunctionPointer find(std::string_view name) const {
        return object_ ? SDL_LoadFunction(object_.get(), fmt::format("SteamAPI_{}", name).c_str()) : nullptr;
    }
    [[nodiscard]] void* newest(std::initializer_list<std::string_view> names) const {
        const auto* found = std::ranges::find_if(names, [&](std::string_view name) { return find(name) != nullptr; });
        return found == names.end() ? nullptr : call<void*>(*found);
    }

    std::unique_ptr<SDL_SharedObject, void (*)(SDL_SharedObject*)> object_;
};

class Steam::Cloud final : public Store {
public:
    explicit Cloud(const Library& library) : library_(library) {}

    [[nodiscard]] bool isEnabled() const {
        return library_.storage && call<bool>("IsCloudEnabledForAccount") && call<bool>("IsCloudEnabledForApp");
    }

    std::optional<std::string> read(const std::string& key, size_t /*most*/) override {
        if (!call<bool>("FileExists", key.c_str())) return std::nullopt;
        const i32 size = std::max(call<i32>("GetFileSize", key.c_str()), 0);
        std::string bytes(size, '\0');
        if (call<i32>("FileRead", key.c_str(), static_cast<void*>(bytes.data()), size) != size)
            raise("Steam Cloud cannot read {}", key);
        return bytes;
    }
    void write(const std::string& key, std::string_view bytes) override {
        if (!call<bool>(
                "FileWrite", key.c_str(), static_cast<const void*>(bytes.data()), static_cast<i32>(bytes.size())))
            raise("Steam Cloud is full, or cannot be written to");
    }
    void erase(const std::string& key) override { static_cast<void>(call<bool>("FileDelete", key.c_str())); }
    std::vector<std::string> keys() override {
        std::vector<std::string> all;
        for (i32 i = 0, size = 0, count = call<i32>("GetFileCount"); i < count; ++i) {
            if (const char* name = call<const char*>("GetFileNameAndSize", i, &size)) all.emplace_back(name);
        }
        return all;
    }

private:
    template <class Result, class... Arguments>
    [[nodiscard]] Result call(std::string_view name, Arguments... arguments) const {
        return library_.call<Result>(fmt::format("ISteamRemoteStorage_{}", name), library_.storage, arguments...);
    }

    const Library& library_;
};

Steam::Steam(Path folder) : folder_(std::move(folder)) {}
Steam::~Steam() = default;

/// The first account to play keeps the usual folder, with whatever is there. Each other has one inside it.
Store& Steam::storeOfAccount(FolderStore& usual, u64 account) {
    constexpr const char* ownerKey = "steam.account";
    const std::string name = fmt::format("{}", account);
    std::optional<std::string> owner;
    errorOf([&] {
        if ((owner = usual.read(ownerKey, std::string::npos))) return;
        usual.exclusively([&] { usual.write(ownerKey, name); });
    });
    if (owner.value_or(name) == name) return usual;

    FolderStore& own = accountStore_.emplace(usual.folder / Path("steam-" + name));
    // All accounts shared the saves of format 1, so any of those may be this one's.
    errorOf([&] {
        Archive shared(usual);
        for (const SlotInfo& each : own.keys().empty() ? shared.slots() : std::vector<SlotInfo>()) {
            const std::string bytes = shared.readSlot(each.slot);
            if (SaveHeader::read(bytes).play == 0)
                Archive(own).addToHistory(each.slot.substr(0, each.slot.find(SlotInfo::historyMark)), bytes);
        }
    });
    return own;
}

void Steam::start(const Game& game, Session::Options& options) {
    // A test or a replay earns nothing.
    if (options.replay || !options.store) return;
    SDL_setenv_unsafe("SteamAppId", fmt::format("{}", game.content.manifest.steam).c_str(), 0);
    library_ = std::make_unique<Library>(folder_ / libraryName);
    if (!library_->connect()) return library_.reset();
    options.hasOverlay = true;

    const char* language = library_->apps
                               ? library_->call<const char*>("ISteamApps_GetCurrentGameLanguage", library_->apps)
                               : nullptr;
    if (std::string tag = tagOfSteamLanguage(language ? language : ""); !tag.empty())
        options.systemLanguages.insert(options.systemLanguages.begin(), std::move(tag));
    const u64 account = library_->user ? library_->call<u64>("ISteamUser_GetSteamID", library_->user) : 0;
    if (auto* usual = dynamic_cast<FolderStore*>(options.store); usual && account != 0)
        options.store = &storeOfAccount(*usual, account);
    cloud_ = std::make_unique<Cloud>(*library_);
    if (cloud_->isEnabled()) options.store = &store_.emplace(*options.store, *cloud_);
}

void Steam::tick(const World& world, const Requests& requests, Input& /*next*/) {
    if (!library_) return;
    library_->call<void>("RunCallbacks");
    // Those that were earned without Steam count too.
    const std::vector<std::string> earned = ticks_ == 0 ? achievementsIn(world.run.profile) : requests.achievements;
    unreported_.insert(unreported_.end(), earned.begin(), earned.end());
    // Steam refuses them until it has fetched the player's own.
    const bool isDue = ticks_++ % (i64{5} * ticksPerSecond) == 0 || !earned.empty();
    const auto report = [&](const std::string& name) {
        return library_->call<bool>("ISteamUserStats_SetAchievement", library_->stats, name.c_str());
    };
    if (isDue && library_->stats && std::erase_if(unreported_, report) > 0)
        library_->call<bool>("ISteamUserStats_StoreStats", library_->stats);
}

void Steam::stop() {
    store_.reset();
    accountStore_.reset();
    cloud_.reset();
    if (library_) library_->call<void>("Shutdown");
    library_.reset();
}

} // namespace clew
