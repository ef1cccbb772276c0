#include "run/running.h"

using namespace reprise;
using testing::Contains;
using testing::Field;
using Kind = Failure::Kind;

TEST(Failures, NameTheLineInASourcedFunctionThroughAnOpenSink)
{
    RunningProject project{
        {"main.R", "d <- data.frame(age = 1)\nsink('log.txt')\nsource('code/steps.R', chdir = TRUE)\n"},
        {"code/steps.R", "load_it <- function(name) {\n  local <- 1\n  read.csv(name)\n}\n"
                         "for (i in 1) {\n  load_it('gone.csv')\n}\n"}};
    project.request.probe = "c(local, d$age + 1)";
    const Failure failure = project.failure();
    EXPECT_EQ(failure.message, "cannot open the connection");
    EXPECT_EQ(failure.call, "file(file, \"rt\")");
    EXPECT_EQ(failure.statement, (SourcePosition{"code/steps.R", 5}));
    EXPECT_EQ(failure.position, (SourcePosition{"code/steps.R", 3}));
    EXPECT_THAT(failure.stack, Contains("load_it(\"gone.csv\")"));
    EXPECT_THAT(failure.warnings, Contains(Holds("gone.csv")));
    EXPECT_EQ(failure.workingFolder, "code");
    EXPECT_THAT(failure.objects, Contains(Field(&ObjectInScope::columns, QStringList{"age"})));
    EXPECT_EQ(failure.probeOutput, "[1] 1 2");
}

TEST(Failures, NameTheLineOfAnUnknownObject)
{
    const RunningProject project{{"main.R", "source('a.R')\nif (TRUE) {\n  x <- 1\n  y <- sum(x,\n    absent)\n}\n"},
                                 {"a.R", "1\n2\n"}};
    EXPECT_EQ(project.failure().position, (SourcePosition{"main.R", 5}));
}

TEST(Failures, SyntaxErrorsHaveTheirOwnFileAndLine)
{
    const std::vector<std::pair<QByteArray, int>> scripts{{"x <- 1\ny <- c(1,\n  2 3)\n", 3},
                                                          {"x <- 1\nread.csv('C:\\Users\\me')\nx\n", 2},
                                                          {"a b\n", 1},
                                                          {"x <- 1\nx <- 'S\xfc"
                                                           "d'\n",
                                                           2}};
    for (const auto& [script, line] : scripts) {
        const Failure direct = RunningProject{{"main.R", script}}.failure();
        EXPECT_EQ(direct.kind, Kind::Syntax) << script.toStdString();
        EXPECT_EQ(direct.position, (SourcePosition{"main.R", line}));
    }
    const Failure sourced = RunningProject{{"main.R", "1\nsource('a.R')\n"}, {"a.R", scripts[0].first}}.failure();
    EXPECT_EQ(sourced.kind, Kind::Syntax);
    EXPECT_EQ(sourced.position, (SourcePosition{"a.R", 3}));
}

TEST(Failures, ExitStatusZeroIsNotSuccess)
{
    EXPECT_EQ((RunningProject{{"main.R", "quit(status = 0)\nprint(1)\n"}}.failure().kind), Kind::Quit);
    EXPECT_EQ((RunningProject{{"main.R", "source('a.R')\n"}, {"a.R", "base::q()\n1\n"}}.failure().position),
              (SourcePosition{"a.R", 1}));
    EXPECT_EQ((RunningProject{{"main.R", ".Internal(quit('no', 0, FALSE))\n1\n"}}.failure().kind), Kind::Crash);
    const Failure swallowed =
        RunningProject{{"main.R", "options(error = expression(NULL))\nstop('first')\nstop('second')\nq()\n"}}.failure();
    EXPECT_EQ(swallowed.message, "first");
    EXPECT_EQ(swallowed.position.line, 2);
}

TEST(Failures, NameThePackageThatTheErrorAroseIn)
{
    const auto packageOf = [](const QByteArray& code) { return RunningProject{{"main.R", code}}.failure().package; };
    EXPECT_EQ(packageOf("MASS::ginv('a')\n"), "MASS");
    EXPECT_EQ(packageOf("f <- function() MASS::ginv(matrix(NA_real_))\nf()\n"), "MASS");
    EXPECT_EQ(packageOf("MASS::ginv(stop('mine'))\n"), "");
    EXPECT_EQ(packageOf("MASS::ginv(absent)\n"), "");
    EXPECT_EQ(packageOf("boot::boot(1:3, function(d, i) log('a'), 2)\n"), "");
}

TEST(Failures, ShowTheWarningOrToolMessageThatHoldsTheCause)
{
    EXPECT_THAT((RunningProject{{"main.R", "plot(1, family = 'Nowhere')\n"}}.failure().summary()), Holds("'Nowhere'"));
    RunningProject document{{"main.Rmd", "---\noutput: md_document\nbibliography: absent.bib\n---\n\n@doe\n"}};
    document.request.steps = {{"main.Rmd", ".", Launch::RMarkdown}};
    EXPECT_THAT(document.failure().summary(), Holds("absent.bib"));
    EXPECT_EQ((RunningProject{{"main.R", "{ warning('aside'); stop('plain') }\n"}}.failure().summary()), "plain");
}

TEST(Failures, AStackOverflowIsAnError)
{
    const Failure failure = RunningProject{{"main.R", "f <- function() f()\nf()\n"}}.failure();
    EXPECT_EQ(failure.kind, Kind::Error);
    EXPECT_EQ(failure.statement.line, 2);
}

TEST(Failures, ATimeoutNamesTheStatementAndStopsTheRun)
{
    RunningProject project{{"main.R", "repeat {}\n"}, {"next.R", "1\n"}};
    project.request.steps.push_back({"next.R"});
    project.request.limits.time = std::chrono::seconds(1);
    const RunResult result = project.run();
    EXPECT_TRUE(result.endedBy(Kind::Timeout));
    EXPECT_EQ(result.failure()->position.file, "main.R");
    EXPECT_EQ(result.steps[1].state, StepState::NotRun);
}

TEST(Failures, CancellingNamesTheStatementInProgress)
{
    const RunningProject project{{"main.R", "x <- 1\n\nSys.sleep(50)\n"}};
    std::stop_source stop;
    const RunResult result = project.run({stop.get_token(), [&](const Event& event) {
                                              if (event.kind == Event::Kind::Statement && event.line == 3)
                                                  stop.request_stop();
                                          }});
    EXPECT_TRUE(result.endedBy(Kind::Cancelled));
    EXPECT_EQ(result.failure()->position.line, 3);
}

TEST(Failures, NameTheLineInAnRMarkdownChunk)
{
    RunningProject project{
        {"paper.Rmd",
         "---\ntitle: t\n---\n```{r}\nwriteLines('1', 'a.txt')\n```\n\n```{r}\nx <- 1\nlog(x, absent)\n```\n"}};
    project.request.steps = {{.entry = "paper.Rmd", .launch = Launch::RMarkdown}};
    const RunResult result = project.run();
    ASSERT_TRUE(result.failure());
    EXPECT_EQ(result.failure()->position, (SourcePosition{"paper.Rmd", 10})) << result.steps[0].log.toStdString();
    EXPECT_EQ(result.filesWritten.at("a.txt"), (SourcePosition{"paper.Rmd", 5}));
}
