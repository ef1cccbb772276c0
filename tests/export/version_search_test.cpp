#include "job/running/version_search.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

/// Searches with nobody to agree to a download, so that only the collations can run.
std::pair<Report, Plan> search(const QByteArray& reference)
{
    const TempFolder project(
        {{"a.R", "writeLines(sort(c('control', 'Treatment')), 'levels.txt')"}, {"levels.txt", reference}});
    const auto job = must(Job::create({project.path()}, {}));
    const Report report = must(job->searchVersions({}, {}));
    return {report, must(job->state()).plan};
}

TEST(VersionSearch, KeepsTheCollationThatReproduces)
{
    const auto [report, plan] = search("Treatment\ncontrol\n");
    EXPECT_EQ(report.verdict, Verdict::Identical);
    EXPECT_EQ(plan.environment.locale, "C");
    EXPECT_EQ(report.changes.size(), 1);
}

TEST(VersionSearch, ReportsAllItTriedAndChangesNothingWhenNoneHelps)
{
    const auto [report, plan] = search("other\nlevels\n");
    EXPECT_EQ(report.verdict, Verdict::Different);
    EXPECT_EQ(plan.environment, EnvironmentSpec{});
    EXPECT_THAT(report.notes.join(u'\n'),
                testing::AllOf(Holds("locale C gives `different`"), Holds("R 3.6.3 was not run")));
}

TEST(VersionSearch, TriesTheProjectsOwnTimeFirstThenTheNearestChanges)
{
    EnvironmentRecord record{.rVersion = "4.2.2", .locale = "en_US.UTF-8", .packages = {{"dplyr", "1.0.9"}}};
    QStringList tried;
    for (const VersionCandidate& candidate :
         versionCandidates({}, record, {"dplyr"}, {"4.0.3", "2021-01-15", {{"README"}}}))
        tried << QString(candidate.spec.kind + u' ' + candidate.spec.date).trimmed();
    EXPECT_EQ(tried.join(", "),
              "conda:4.0.3, conda:4.0.3 2021-01-15, auto, conda:4.1.3, conda:3.6.3, conda:3.5.1, conda:3.3.3, "
              "conda:3.6.3 2020-04-23, conda:4.4.3, conda:4.5.1");
}

} // namespace
} // namespace reprise
