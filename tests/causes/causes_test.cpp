#include "job/jobs.h"
#include "report/wording.h"
#include "support/invoking.h"

#include <QProcess>

namespace reprise
{
namespace
{

using testing::ElementsAre;
using Kind = Suspect::Kind;

const QByteArray preparation = "d <- read.csv('data/survey.csv')\n"
                               "d <- d[d$age >= 18, ]\n"
                               "d$score <- d$trust / 10\n"
                               "write.csv(d, 'output/sample.csv', row.names = FALSE)\n";
const QByteArray analysis = "d <- read.csv('output/sample.csv')\n"
                            "fit <- lm(score ~ age, data = d)\n"
                            "write.csv(round(coef(summary(fit)), 4), 'output/table1.csv')\n"
                            "means <- data.frame(age = mean(d$age),\n"
                            "                    score = mean(d$score))\n"
                            "spread <- sd(d$trust)\n"
                            "write.csv(means, 'output/table2.csv', row.names = FALSE)\n"
                            "sink('output/in_text.txt')\n"
                            "cat('Spread of trust:', round(spread, 3), '\\n')\n"
                            "cat('Oldest respondent:', max(d$age), '\\n')\n"
                            "sink()\n";

/// A study whose shipped outputs are made by its own code.
class Causes : public testing::Test
{
protected:
    Causes()
    {
        QByteArray survey = "id,age,trust\n";
        for (int id = 1; id <= 60; ++id)
            survey += QString("%1,%2,%3.5\n").arg(id).arg(15 + id * 7 % 50).arg(id * 13 % 11).toUtf8();
        project.write("data/survey.csv", survey);
        project.write("output/.gitkeep", "");
        project.write("1_prepare.R", preparation);
        project.write("2_analyse.R", analysis);
    }

    void call(const QString& program, const QStringList& arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(project.path());
        process.start(program, arguments);
        ASSERT_TRUE(process.waitForFinished(-1) && process.exitCode() == 0) << process.readAllStandardError().data();
    }

    void publish() const { call("Rscript", {"-e", "source('1_prepare.R'); source('2_analyse.R')"}); }
    void alter(const QString& file, const char* from, const char* to) const
    {
        project.write(file, project.read(file).replace(from, to));
    }

    Report run()
    {
        job = jobOn(project.path());
        return must(job->run({}));
    }

    TempFolder project;
    std::unique_ptr<Job> job;
};

TEST_F(Causes, FindTheFirstResultThatDivergesAndThoseThatFollow)
{
    publish();
    alter("1_prepare.R", ">= 18", ">= 16");
    const Report report = run();
    ASSERT_EQ(report.causes.size(), 1);
    const Divergence& cause = report.causes.front();
    EXPECT_THAT(cause.summary, Holds("output/sample.csv has 2 more rows, from line "));
    EXPECT_THAT(cause.summary, Holds("3 other outputs follow from it"));
    EXPECT_THAT(cause.summary, Holds("The cause is not known."));
    EXPECT_EQ(cause.suspects.at(0).position.text(), "1_prepare.R:2");
    EXPECT_LT(reportAsText(report).indexOf(cause.summary), reportAsText(report).indexOf("Differences"));
    EXPECT_THAT(QString(reportAsHtml(report, {})), Holds("<h2>Causes</h2>"));
    EXPECT_EQ(shortCauseOf(outputNamed(report, "output/table1.csv"), report.causes), "follows from output/sample.csv");
}

TEST_F(Causes, BlameWhatLiesBehindTheChangedLineAlone)
{
    publish();
    alter("2_analyse.R", "sd(d", "var(d");
    const Report report = run();
    ASSERT_EQ(report.causes.size(), 1);
    EXPECT_EQ(report.causes[0].impact, Impact::Numbers);
    EXPECT_EQ(report.causes[0].suspects.at(0).position.text(), "2_analyse.R:6");
}

TEST_F(Causes, NameAnEditAndTryARunWithoutIt)
{
    publish();
    job = jobOn(project.path());
    must(job->saveFile("1_prepare.R", QByteArray(preparation).replace("d$trust", "-d$trust")));
    const Report report = must(job->run({}));
    EXPECT_THAT(report.causes.at(0).summary, Holds(R"(has the sign turned in column "score")"));
    EXPECT_EQ(report.causes[0].impact, Impact::Finding);
    EXPECT_EQ(report.causes[0].suspects.at(0).kind, Kind::Edit);
    EXPECT_THAT(reportAsText(report), Holds("--try 1"));
    const Report tried = must(job->trySuspect(1, {}));
    EXPECT_THAT(tried.causes.at(0).suspects.at(0).answer, Holds("The verdict would be `identical`"));
    EXPECT_EQ(tried.verdict, Verdict::Different);
    EXPECT_THAT(errorOf(job->trySuspect(40, {})), Holds("no suspect number 40"));
}

TEST_F(Causes, NameAnUnseededDrawAndRunAgain)
{
    alter("2_analyse.R", "sd(d$trust)", "sd(d$trust + 100 * rnorm(nrow(d)))");
    publish();
    const Suspect suspect = run().causes.at(0).suspects.at(0);
    EXPECT_EQ(suspect.kind, Kind::UnseededDraw);
    EXPECT_EQ(suspect.position.text(), "2_analyse.R:6");
    EXPECT_THAT(must(job->trySuspect(1, {})).causes.at(0).suspects.at(0).answer, Holds("other values"));
}

TEST_F(Causes, NameTheNumberOfCoresButNoSeededDraw)
{
    alter("2_analyse.R", "spread <- sd(d$trust)",
          "RNGkind(\"L'Ecuyer-CMRG\"); set.seed(7)\n"
          "spread <- sd(unlist(parallel::mclapply(1:300, function(i) rnorm(1), mc.cores = 1)))");
    publish();
    alter("2_analyse.R", "mc.cores = 1", "mc.cores = parallel::detectCores() + 1");
    const std::vector<Suspect> suspects = run().causes.at(0).suspects;
    EXPECT_EQ(suspects.at(0).kind, Kind::Cores);
    EXPECT_EQ(std::ranges::count(suspects, Kind::UnseededDraw, &Suspect::kind), 0);
}

TEST_F(Causes, NameNewerDataOtherVersionsAndAWarning)
{
    alter("2_analyse.R", "spread <- sd(d$trust)", "spread <- MASS::huber(d$trust)$s");
    publish();
    project.write("sessionInfo.txt", "R version 3.6.1 (2019-07-05)\nPlatform: x86_64-pc-linux-gnu (64-bit)\n\n"
                                     "other attached packages:\n[1] MASS_7.3-51\n");
    const auto commit = [&](const QString& day) {
        call("git", {"add", "."});
        call("env", {"GIT_COMMITTER_DATE=" + day + "T12:00:00Z", "git", "-c", "user.name=A", "-c",
                     "user.email=a@b.example", "commit", "-qm", day});
    };
    alter("1_prepare.R", "d$trust / 10", "as.numeric(d$trust) / 10");
    call("git", {"init", "-q"});
    commit("2020-01-01");
    alter("data/survey.csv", "\n1,22,2.5", "\n1,22,refused");
    commit("2021-02-03");
    job = must(Job::create({.project = project.path(), .environment = "host"}, {}));
    QStringList described;
    for (const Report report = must(job->run({})); const Suspect& suspect : report.causes.at(0).suspects)
        described << describe(suspect);
    EXPECT_THAT(described.value(0), testing::AllOf(Holds("Newer file, data/survey.csv"), Holds("2021-02-03")));
    EXPECT_THAT(described.value(1), Holds("(theirs: 3.6.1)"));
    EXPECT_THAT(described.value(2), testing::AllOf(Holds("Warning, 1_prepare.R:3"), Holds("NAs introduced")));
}

TEST_F(Causes, NameTheChunkThatMadeAValue)
{
    const TempFolder study{{"paper.Rmd", "---\ntitle: Cars\noutput: {md_document: {variant: gfm}}\n---\n\n"
                                         "```{r speed}\nmean(cars$speed)\n```\n\n"
                                         "```{r distance}\nfar <- cars$dist * 0.3\nmean(far)\n```\n\n"
                                         "The two go together:\n\n"
                                         "```{r both, echo = FALSE}\ncor(cars$speed, cars$dist^1)\n```\n"}};
    call("Rscript", {"-e", QString("rmarkdown::render('%1')").arg(study.path("paper.Rmd"))});
    study.write("paper.Rmd", study.read("paper.Rmd").replace("0.3", "0.4").replace("^1", "^2"));
    const Report report = must(jobOn(study.path())->run({}));
    QStringList chunks;
    for (const Difference& difference : outputNamed(report, "paper.md").differences)
        chunks << difference.madeBy;
    EXPECT_THAT(chunks, ElementsAre("paper.Rmd:12 (chunk distance)", "paper.Rmd:17 (chunk both)"));
    EXPECT_EQ(report.causes.at(0).madeBy, "paper.Rmd:12 (chunk distance)");
}

TEST_F(Causes, TellAlikeChunksApartAndNameAWarningInOne)
{
    const auto chunk = [](const QByteArray& values) -> QByteArray {
        return "```{r}\nvalues <- " + values + "\nprint(length(values))\nround(mean(values, na.rm = TRUE), 2)\n```\n\n";
    };
    const TempFolder study{{"paper.Rmd", "---\ntitle: Cars\noutput: html_document\n---\n\n" + chunk("cars$speed") +
                                             chunk("as.numeric(readLines('ages.txt'))") + chunk("cars$dist")},
                           {"ages.txt", "21\n30\n47\n"}};
    call("Rscript", {"-e", QString("rmarkdown::render('%1')").arg(study.path("paper.Rmd"))});
    study.write("ages.txt", "21\n30,5\n47\n");
    const Report report = must(jobOn(study.path())->run({}));
    EXPECT_EQ(outputNamed(report, "paper.html").writtenBy, "paper.Rmd");
    EXPECT_EQ(report.causes.at(0).madeBy, "paper.Rmd:15");
    EXPECT_THAT(describe(report.causes.at(0).suspects.at(0)),
                testing::AllOf(Holds("Warning, paper.Rmd:13"), Holds("NAs introduced")));
}

TEST_F(Causes, AMessageOfAFragileFitCountsAsAWarning)
{
    publish();
    alter("2_analyse.R", "sd(d$trust)", "sd({ message('boundary (singular) fit'); d$trust[-1] })");
    EXPECT_THAT(describe(run().causes.at(0).suspects.at(0)), Holds("singular"));
}

TEST_F(Causes, AnAcceptedDifferenceHoldsOnlyWhileItStaysTheSame)
{
    publish();
    alter("2_analyse.R", "sd(d", "var(d");
    const QString id = run().job;
    EXPECT_THAT(errorOf(job->acceptUnchecked({"output/in_text.txt"}, " ")), Holds("needs a reason"));
    job.reset();
    EXPECT_EQ(invoke({"review", id, "--accept", "output/in_text.txt", "--because", "Erratum 1"}).code, 1);
    job = must(Job::open(id));
    const Report accepted = must(job->run({}));
    EXPECT_EQ(accepted.verdict, Verdict::Different);
    EXPECT_THAT(headline(accepted), testing::AllOf(Holds("a person accepted"), testing::Not(Holds("reproduces"))));
    EXPECT_THAT(reportAsText(accepted), Holds("Erratum 1"));
    EXPECT_TRUE(accepted.causes.empty());
    must(job->saveFile("2_analyse.R", QByteArray(analysis).replace("sd(d", "mad(d")));
    EXPECT_THAT(headline(must(job->run({}))), testing::Not(Holds("accepted")));
}

TEST_F(Causes, ARowOfTheArticleCanBeDismissed)
{
    publish();
    const TempFolder article{{"paper.md", "We test at α = 0.05, and at the 0.01 level of significance.\n\n"
                                          "An earlier study found t(88) = 7.77, p = .004.\n"}};
    job = must(Job::create({.project = project.path(), .article = article.path("paper.md")}, {}));
    ASSERT_EQ(must(job->run({})).article->results.size(), 1);
    must(job->dismissArticleResult(0, true));
    EXPECT_THAT(summaryOf(*must(job->run({})).article), Holds("outputs: 1 dismissed by a person."));
    must(job->dismissArticleResult(0, false));
    EXPECT_FALSE(must(job->state()).report->article->results[0].dismissed);
    EXPECT_THAT(errorOf(job->dismissArticleResult(1, true)), Holds("no result number 2"));
}

} // namespace
} // namespace reprise
