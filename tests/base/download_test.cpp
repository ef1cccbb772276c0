#include "base/download.h"
#include "support/file_server.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

class Downloading : public testing::Test
{
protected:
    Result<Download> fetch(const QString& target, const Task& task = {})
    {
        return downloadFile({server.url(target), folder.path("in/file"), KiB,
                             [this](const QString& asked) { return asked == server.server(); }},
                            task);
    }

    FileServer server;
    TempFolder folder;
};

TEST_F(Downloading, FollowsRedirectsAndGivesTheChecksum)
{
    server.serve("/old", {"moved", 302, "new?x=1"});
    server.serve("/new?x=1", {"abc"});
    const Download download = must(fetch("/old"));
    EXPECT_EQ(folder.read("in/file"), "abc");
    EXPECT_EQ(download.url, server.url("/new?x=1"));
    EXPECT_EQ(download.sha256, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(Downloading, LeavesNoFileWhenItFails)
{
    server.serve("/large", {QByteArray(2 * KiB, 'x')});
    server.serve("/endless", {.body = QByteArray(2 * KiB, 'x'), .chunked = true});
    server.serve("/cut", {.body = QByteArray(600, 'x'), .cutOff = true});
    server.serve("/circle", {"", 302, "/circle"});
    server.serve("/local", {"", 302, "file://" + folder.path("other")});
    server.serve("/closed", {"no", 403});
    EXPECT_THAT(errorOf(fetch("/large")), Holds("larger than the limit"));
    EXPECT_THAT(errorOf(fetch("/endless")), Holds("larger than the limit"));
    EXPECT_THAT(errorOf(fetch("/cut")), Holds("broke"));
    EXPECT_THAT(errorOf(fetch("/circle")), Holds("without end"));
    EXPECT_THAT(errorOf(fetch("/local")), Holds("not an http"));
    EXPECT_THAT(errorOf(fetch("/closed")), Holds("login"));
    EXPECT_THAT(errorOf(fetch("/absent")), Holds("404"));
    const std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(errorOf(fetch("/large", {stop.get_token()})), "Cancelled.");
    EXPECT_THAT(listFiles(folder.path()), testing::IsEmpty());
}

TEST_F(Downloading, AsksNothingOfAPrivateServerThatWasNotAllowed)
{
    const FileServer other;
    server.serve("/away", {"", 307, other.url("/data")});
    EXPECT_THAT(errorOf(fetch("/away")), Holds("--allow-address " + other.server()));
    EXPECT_THAT(errorOf(downloadFile({other.url("/data"), folder.path("file")}, {})), Holds("private network"));
    EXPECT_THAT(errorOf(downloadFile({other.url("/data").replace("127.0.0.1", "localhost"), folder.path("file")}, {})),
                Holds("private network"));
    EXPECT_THAT(other.requests(), testing::IsEmpty());
}

TEST(PrivateAddresses, AreToldFromPublicOnes)
{
    for (const char* address : {"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.1.1", "169.254.1.1",
                                "100.64.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1",
                                "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:c0a8:101::", "nonsense"})
        EXPECT_TRUE(isPrivateAddress(address)) << address;
    for (const char* address : {"203.0.113.5", "172.32.0.1", "100.128.0.1", "2001:db8::1", "::ffff:203.0.113.5"})
        EXPECT_FALSE(isPrivateAddress(address)) << address;
}

} // namespace
} // namespace reprise
