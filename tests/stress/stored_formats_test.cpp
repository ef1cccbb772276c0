// What format 1 stored must open whole in every later version. The samples are never regenerated.

#include "job/jobs.h"
#include "job/store/record.h"

namespace reprise
{
namespace
{

const QString samples = sourcePath("tests/cases/stored/format-1");

/// Later versions may add keys, and may not drop or change one.
void expectWithin(const QJsonValue& stored, const QJsonValue& now, const QString& where)
{
    if (stored.isObject()) {
        for (const QString& key : stored.toObject().keys())
            expectWithin(stored[key], now[key], where + u'.' + key);
    } else if (stored.isArray() && stored.toArray().size() == now.toArray().size()) {
        for (qsizetype i = 0; i < stored.toArray().size(); ++i)
            expectWithin(stored[i], now[i], QString("%1[%2]").arg(where).arg(i));
    } else {
        EXPECT_TRUE(stored == now) << where.toStdString();
    }
}

QJsonObject objectIn(const QString& file)
{
    return QJsonDocument::fromJson(must(readFile(file))).object();
}

TEST(StoredFormats, AJobOpensWithItsReportAndRunsAgain)
{
    const QJsonObject storedReport = objectIn(samples + "/report.json");
    const QString id = storedReport["job"].toString();
    for (const QString& file : listFiles(samples + "/job"))
        must(copyFile(samples + "/job/" + file, jobsFolder() + u'/' + id + u'/' + file));
    expectWithin(objectIn(samples + "/job/job.json"), toJson(must(loadRecord(id))), "job");

    const auto job = must(Job::open(id));
    EXPECT_FALSE(must(job->state()).reportIsStale);
    EXPECT_EQ(must(job->state()).commits.at(0).attribution.name, "input-path");
    const TempFolder out;
    must(job->writeReport(out.path("report.json")));
    expectWithin(storedReport, objectIn(out.path("report.json")), "report");
    EXPECT_EQ(must(job->run({})).verdict, Verdict::Identical);
}

TEST(StoredFormats, APlanFileKeepsItsMeaningAndANewerOneIsRefused)
{
    QByteArray text = must(readFile(samples + "/job/snapshot/reprise.toml"));
    expectWithin(objectIn(samples + "/job/job.json")["initial_plan"], toJson(must(parsePlan(text))), "plan");
    EXPECT_THAT(errorOf(parsePlan(text.replace("format = 1", "format = 2"))), Holds("Update Reprise"));
}

} // namespace
} // namespace reprise
