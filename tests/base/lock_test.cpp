#include "base/file_lock.h"
#include "support/testing.h"

#include <QDateTime>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace reprise;

namespace
{

void makeSilentFor(const QString& mark, int seconds)
{
    QFile file(mark);
    ASSERT_TRUE(file.open(QIODevice::ReadWrite));
    ASSERT_TRUE(file.setFileTime(QDateTime::currentDateTimeUtc().addSecs(-seconds), QFile::FileModificationTime));
}

} // namespace

TEST(FileLock, EachSlotHasOneHolder)
{
    const TempFolder root;
    auto first = must(FileLock::take(root.path("lock")));
    EXPECT_TRUE(first);
    EXPECT_FALSE(must(FileLock::await(root.path("lock"), QDeadlineTimer(0))));
    EXPECT_TRUE(must(FileLock::take(root.path("lock"), 1)));
    first.reset();
    EXPECT_TRUE(must(FileLock::take(root.path("lock"))));
}

TEST(FolderLock, StaysWithALiveHolderHoweverSilentAndLeavesNothing)
{
    const TempFolder root;
    auto first = must(FolderLock::take(root.path("lock")));
    ASSERT_TRUE(first);
    makeSilentFor(root.path(listFiles(root.path()).value(0)), 3600);
    EXPECT_FALSE(must(FolderLock::take(root.path("lock"))));
    first.reset();
    EXPECT_TRUE(scanTree(root.path()).empty());
}

TEST(FolderLock, AKilledHolderFreesItAtOnce)
{
    const TempFolder root;
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
        const auto lock = FolderLock::take(root.path("lock"));
        raise(SIGKILL);
    }
    ASSERT_EQ(waitpid(child, nullptr, 0), child);
    EXPECT_EQ(listFiles(root.path("lock")).size(), 1);
    EXPECT_TRUE(must(FolderLock::take(root.path("lock"))));

    // As a kill during the release leaves it.
    must(makeFolder(root.path("lock")));
    EXPECT_TRUE(must(FolderLock::take(root.path("lock"))));
}

TEST(FolderLock, AHolderOnAnotherMachineKeepsItUntilItFallsSilent)
{
    const QString mark = "lock/elsewhere_12_34_ab";
    const TempFolder root({{mark, ""}});
    makeSilentFor(root.path(mark), 240);
    EXPECT_FALSE(must(FolderLock::take(root.path("lock"))));
    makeSilentFor(root.path(mark), 360);
    EXPECT_TRUE(must(FolderLock::take(root.path("lock"))));
}

TEST(FolderLock, OneOfManyTakesOverFromADeadHolder)
{
    const QString mark = "lock/elsewhere_12_34_ab";
    for (int round = 0; round < 20; ++round) {
        const TempFolder root({{mark, ""}});
        makeSilentFor(root.path(mark), 3600);
        std::array<std::unique_ptr<FolderLock>, 6> locks;
        std::vector<std::jthread> rivals;
        rivals.reserve(locks.size());
        for (auto& lock : locks)
            rivals.emplace_back([&] { lock = must(FolderLock::take(root.path("lock"))); });
        rivals.clear();
        EXPECT_EQ(std::ranges::count_if(locks, [](const auto& lock) { return lock != nullptr; }), 1);
    }
}
