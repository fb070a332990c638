// A folder of saves on a machine that misbehaves.

#include "session/session.h"
#include "sim/saves/save.h"
#include "support/outside.h"

#include <csignal>
#include <set>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clew::testing {
namespace {

class Folder : public ::testing::Test {
protected:
    /// What the player is told while the game saves, in a process of its own that `spoil` has made hostile.
    void expectToldOfFailure(void (*spoil)(), const char* reason) {
        saveOnce();
        const std::string before = scratch.read("1.save");
        const auto attempt = [&] {
            spoil();
            Session session(game, {.seed = 1, .store = &store});
            session.advance();
            const std::vector<std::string> notices = session.advance().notices;
            _exit(!notices.empty() && notices[0].find(reason) != std::string::npos ? 0 : 1);
        };
        int status = -1;
        if (const pid_t child = fork(); child == 0)
            attempt();
        else
            waitpid(child, &status, 0);
        EXPECT_EQ(status, 0) << "the player was not told: " << reason;
        EXPECT_EQ(scratch.read("1.save"), before);
    }

    void saveOnce() { Session(game, {.store = &store}).advance(); }

    TempFolder scratch;
    FolderStore store{scratch.path};
    std::shared_ptr<const Game> game = Playing(
        "local t = {} for i = 1, 5000 do t[i] = random.number() end while t do game.save(1) wait() end")
                                           .world.game;
};

TEST_F(Folder, BeingKilledWhileSavingNeverLosesTheSave) {
    saveOnce();
    Random random(1);
    std::set<std::string> seen;
    for (int round = 0; round < 200; ++round) {
        std::array<int, 2> ready{};
        ASSERT_EQ(pipe(ready.data()), 0);
        const pid_t child = fork();
        if (child == 0) {
            Session session(game, {.seed = static_cast<u64>(round), .store = &store});
            for (session.advance(), close(ready[1]);;) session.advance();
        }
        close(ready[1]);
        char nothing = 0;
        ASSERT_EQ(read(ready[0], &nothing, 1), 0);
        close(ready[0]);
        usleep(random.below(3000));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);

        Archive archive(store);
        const std::string bytes = archive.readSlot("1");
        ASSERT_EQ(load(game, bytes).route, Loaded::Route::Exact);
        ASSERT_TRUE(archive.notices.empty());
        seen.insert(bytes);
    }
    EXPECT_EQ(seen.size(), 200);
}

// A limit on the size of files makes a write stop part of the way, as a full disk does.
TEST_F(Folder, AFullDiskKeepsTheSave) {
    expectToldOfFailure(
        [] {
            std::signal(SIGXFSZ, SIG_IGN);
            const rlimit limit{1000, 1000};
            setrlimit(RLIMIT_FSIZE, &limit);
        },
        "could not save to the slot '1': File too large");
}

TEST_F(Folder, AReadOnlyFolderKeepsTheSave) {
    permissions(scratch.path, std::filesystem::perms(0755));
    static Path folder;
    folder = scratch.path;
    expectToldOfFailure(
        [] {
            permissions(folder, std::filesystem::perms(0555));
            constexpr uid_t nobody = 65534;
            if (geteuid() == 0 && setuid(nobody) != 0) _exit(2);
        },
        "could not save to the slot '1': Permission denied");
    permissions(scratch.path, std::filesystem::perms(0755));
}

TEST(Store, OpensTheSettingsAndTheProfileOfFormat1) {
    MemoryStore store;
    for (const std::string key : {"settings.data", "profile.data"})
        store.write(key, readFile(home / "tests/session" / ("format1-" + key)));
    Session session(gameOf({{"game.mwl", manifest("languages=fr")}, {"main.luau", R"(
        achievements.define({ name = "first" })
        print(i18n.language, settings.theme, settings.volume, settings.textSpeed, settings.subtitles, settings.get("hard").lives)
        print(table.concat(settings.keys("confirm"), " "), profile.get("best")[2], profile.get("gems"), achievements.has("first")))"}}),
        {.store = &store});
    EXPECT_EQ(session.advance().printed, "fr\tterminal-green\t0.5\t90\tfalse\t1\nctrl+j pad:north\té\t12\ttrue\n");
}

} // namespace
} // namespace clew::testing
