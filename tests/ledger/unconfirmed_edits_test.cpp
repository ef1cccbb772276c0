#include "job/jobs.h"
#include "job/judging/verdict.h"
#include "job/running/job_workbench.h"

namespace reprise
{
namespace
{

const QByteArray workingCode = R"(library(stats)
d <- read.csv("data/public/cars.csv")
other <- read.csv("data/public/extra.csv")
d$half <- d$speed / 2
d$twice <- d$speed * 2
d <- d[d$speed > 0, ]
shown <- lm(dist ~ twice, d)
print(coef(shown))
unused <- function(x) x + 1
writeLines(format(c(mean(d$half), nrow(other))), "output/means.txt")
)";

struct EditCase {
    const char* name;
    const char* before; ///< stood in the shipped script in place of `after`
    const char* after;
    int flaggedLine;
};

/// The job's report after `author` has turned the shipped script into the working one.
Report reportAfter(const EditCase& edit, Author author)
{
    const TempFolder project{{"main.R", QByteArray(workingCode).replace(edit.after, edit.before)},
                             {"data/public/cars.csv", "speed,dist\n2,1\n4,3\n9,4\n"},
                             {"data/public/extra.csv", "x\n1\n"},
                             {"output/means.txt", "2.5\n1.0\n"}};
    const auto workspace = must(JobWorkspace::create({project.path()}, {}));
    must(workspace->commit({{"main.R", workingCode}}, {author}));
    const Task task;
    JobWorkbench workbench(*workspace, task, {});
    must(workbench.attempt());
    return must(concludeJob(*workspace, workbench.finishedRun(), task));
}

class UnconfirmedEdit : public testing::TestWithParam<EditCase>
{
};

TEST_P(UnconfirmedEdit, HoldsTheVerdictOnlyIfItCanChangeAValueThatNoMatchShows)
{
    const Report report = reportAfter(GetParam(), Author::Rule);
    ASSERT_EQ(verdictOf(report.outputs), Verdict::Identical) << qPrintable(reportAsText(report));
    EXPECT_EQ(report.flags.empty() ? 0 : report.flags.front().line, GetParam().flaggedLine);
    EXPECT_EQ(report.verdict, GetParam().flaggedLine > 0 ? Verdict::Review : Verdict::Identical);
}

INSTANTIATE_TEST_SUITE_P(
    Edits, UnconfirmedEdit,
    testing::Values(EditCase{"column_in_a_printed_model", "~ weight", "~ twice", 7},
                    EditCase{"column_that_no_match_uses", "d$sped * 2", "d$speed * 2", 5},
                    EditCase{"column_that_a_match_uses", "d$sped / 2", "d$speed / 2", 0},
                    EditCase{"argument_dropped", "twice, d, weights = w)", "twice, d)", 7},
                    EditCase{"statement_dropped", "shown <- update(shown, . ~ 1)\nprint(coef", "print(coef", 8},
                    EditCase{"bracket_that_a_match_confirms", "mean(d$half, nrow", "mean(d$half), nrow", 0},
                    EditCase{"other_file_of_which_only_rows_are_counted", "confidential/extra", "public/extra", 3},
                    EditCase{"same_file_moved", "C:/me/study/data/public/Extra.csv", "data/public/extra.csv", 0},
                    EditCase{"package_attached", "setwd('C:/me')\n", "library(stats)\n", 0},
                    EditCase{"chore_respelt", "Library(stats)\n", "library(stats)\n", 0},
                    EditCase{"chore_that_did_not_parse", "librarystats)\n", "library(stats)\n", 0},
                    EditCase{"package_named", "stats::coef(shown)", "coef(shown)", 0},
                    EditCase{"function_that_nothing_calls", "x + 2", "x + 1", 0}),
    [](const auto& each) { return each.param.name; });

TEST(UnconfirmedEdits, AreNotThoseOfTheUser)
{
    EXPECT_EQ(reportAfter({"", "~ weight", "~ twice", 0}, Author::Person).verdict, Verdict::Identical);
}

} // namespace
} // namespace reprise
