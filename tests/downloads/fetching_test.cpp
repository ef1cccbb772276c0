#include "job/job.h"
#include "support/file_server.h"
#include "support/invoking.h"

// What a project's code reads from the internet.

namespace reprise
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

class Fetching : public testing::Test
{
protected:
    Fetching()
    {
        server.serve("/s.csv", {"x\n1\n2\n3\n"});
        task.onQuestion = [this](const Question& question) {
            questions << question.text + question.detail;
            return question.choices.value(0, "yes");
        };
    }

    void writeScript(const QString& code) const
    {
        project.write(
            "a.R",
            QString("site <- '%1'\n%2\nwriteLines(format(sum(d$x)), 'sum.txt')\n").arg(server.url(), code).toUtf8());
    }

    std::unique_ptr<Job> open() const { return must(Job::create({project.path(), {}, reference.path()}, {})); }

    FileServer server;
    TempFolder project;
    TempFolder reference{{"sum.txt", "6\n"}};
    Task task;
    QStringList questions;
};

TEST_F(Fetching, ServesEveryWayOfReadingFromOneDownload)
{
    writeScript(R"(address <- paste0(site, '/s.csv')
d <- read.csv(address)
download.file(destfile = 'saved.csv', url = address, quiet = TRUE)
others <- list(read.csv('saved.csv'), read.csv(url(address)), read.csv(text = readLines(address)),
  readr::read_csv(address), read.csv(curl::curl_download(address, tempfile())),
  read.csv(text = httr::content(httr::stop_for_status(httr::GET(address)), 'text', encoding = 'UTF-8')))
stopifnot(vapply(others, function(other) sum(other$x) == 6, NA)))");
    const auto job = open();
    const Report report = must(job->run(task));
    EXPECT_EQ(report.verdict, Verdict::Identical) << qPrintable(report.reason);
    ASSERT_EQ(report.downloads.size(), 1);
    reference.write("s.csv", "x\n1\n2\n3\n");
    EXPECT_EQ(report.downloads[0].sha256, must(hashFile(reference.path("s.csv"))));
    EXPECT_THAT(reportAsText(report), Holds(report.downloads[0].sha256));
    EXPECT_THAT(questions, ElementsAre(Holds(server.url("/s.csv")), Holds("private")));

    EXPECT_EQ(must(job->run({})).verdict, Verdict::Identical);
    EXPECT_THAT(server.requests(), ElementsAre("/s.csv"));
}

TEST_F(Fetching, ServesPackedObjectsAndAddressesMadeInALoop)
{
    const TempFolder made;
    must(runProcess({"Rscript", {"-e", "d <- list(x = 1); save(d, file = 'd.RData')"}, made.path()}));
    server.serve("/d.RData", {made.read("d.RData")});
    server.serve("/2001.txt", {"2\n"});
    server.serve("/2002.txt", {"3\n"});
    writeScript("load(url(paste0(site, '/d.RData')))\n"
                "for (year in c(2001, 2002)) d$x <- d$x + scan(paste0(site, '/', year, '.txt'))");
    const Report report = must(open()->run(task));
    EXPECT_EQ(report.verdict, Verdict::Identical) << qPrintable(report.reason);
}

TEST_F(Fetching, PrefersAShippedCopy)
{
    project.write("data/s.csv", "x\n6\n");
    for (const char* code : {"d <- read.csv(paste0(site, '/s.csv'))",
                             "download.file(paste0(site, '/812'), 'data/s.csv')\nd <- read.csv('data/s.csv')"}) {
        writeScript(code);
        const Report report = must(open()->repair({Method::Rules}, task));
        EXPECT_EQ(report.verdict, Verdict::Identical) << qPrintable(report.reason);
    }
    EXPECT_THAT(questions, IsEmpty());
    EXPECT_THAT(server.requests(), IsEmpty());
}

TEST_F(Fetching, SaysWhyAFileCouldNotBeHadAndTriesAgainLater)
{
    writeScript("d <- read.csv(paste0(site, '/moved.csv'))");
    const auto job = open();
    const Report report = must(job->repair({Method::Rules}, task));
    EXPECT_EQ(report.cause, Cause::MissingData);
    EXPECT_THAT(reportAsText(report), Holds("status 404"));
    server.serve("/moved.csv", {"<!DOCTYPE html><p>Welcome"});
    EXPECT_THAT(reportAsText(must(job->repair({Method::Rules}, task))), Holds("web page"));
    server.serve("/moved.csv", {"x\n6\n"});
    EXPECT_EQ(must(job->repair({Method::Rules}, task)).verdict, Verdict::Identical);
}

TEST_F(Fetching, ADownloadedResultIsNoResultOfTheRun)
{
    server.serve("/sum", {"6\n"});
    project.write("a.R", QString("download.file('%1', 'sum.txt')\n").arg(server.url("/sum")).toUtf8());
    const Report report = must(open()->run(task));
    EXPECT_EQ(report.run.failure(), nullptr);
    EXPECT_NE(exitCodeOf(report.verdict), 0);
}

TEST_F(Fetching, AnAddressThatDependsOnTheDataIsNeverAskedFor)
{
    project.write("ids.txt", "s\n");
    writeScript("d <- read.csv(paste0(site, '/', readLines('ids.txt'), '.csv'))");
    EXPECT_THAT(must(open()->repair({Method::Rules}, task)).advice, Holds("network"));
    EXPECT_THAT(server.requests(), IsEmpty());
}

TEST_F(Fetching, NeedsConsentAndLeaveForAPrivateServerOnTheCommandLine)
{
    writeScript("d <- read.csv(paste0(site, '/s.csv'))");
    const QStringList repair{"repair", project.path(), "--reference", reference.path(), "--method", "rules"};
    const QStringList allow{"--allow-address", server.server()};
    EXPECT_EQ(invoke(repair + allow).code, 3);
    EXPECT_EQ(invoke(repair + allow + QStringList{"--yes", "--no-downloads"}).code, 3);
    EXPECT_THAT(invoke(repair + QStringList{"--yes"}).output, Holds("--allow-address"));
    EXPECT_THAT(server.requests(), IsEmpty());
    EXPECT_EQ(invoke(repair + allow + QStringList{"--yes"}).code, 0);
}

} // namespace
} // namespace reprise
