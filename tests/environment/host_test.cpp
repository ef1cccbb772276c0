#include "environment/environment.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

TEST(HostEnvironment, RunsRWithTheSettingsThatItRecords)
{
    EnvironmentSpec spec;
    spec.timeZone = "Asia/Tokyo";
    const Environment environment = must(prepareEnvironment(spec, {{"MASS"}}, {}));
    const QByteArray output = must(evaluateR(environment, R"(cat(as.character(getRversion()), sort(c("B", "a", "é")),
        format(.POSIXct(0), "%H"), packageDescription("MASS")$Version))"));
    const EnvironmentRecord& record = environment.record;
    EXPECT_EQ(QString(output), record.rVersion + " a B é 09 " + record.packages.at("MASS"));
    EXPECT_EQ(record.locale, "en_US.UTF-8");
    EXPECT_THAT(record.problems, testing::IsEmpty());
}

TEST(HostEnvironment, RecordsTheLocaleThatStandsInForAnUnknownOne)
{
    EXPECT_EQ(must(prepareEnvironment({.locale = "xx_XX.UTF-8"}, {}, {})).record.locale, "C.UTF-8");
}

TEST(HostEnvironment, AnRErrorIsTheError)
{
    EXPECT_THAT(errorOf(evaluateR(must(prepareEnvironment({}, {}, {})), "stop('no such thing')")),
                Holds("no such thing"));
}

TEST(HostEnvironment, RefusesAnUnknownKind)
{
    EXPECT_THAT(errorOf(prepareEnvironment({.kind = "conda:../x"}, {}, {})), Holds("conda:4.4.1"));
}

} // namespace
} // namespace reprise
