// Changes one computation of a working project, so that a shipped result is no longer what its code gives.
// REPRISE_MUTANTS sets how many mutants are tried in all; the default is one of each shape.

#include "base/process.h"
#include "job/jobs.h"
#include "project_shapes.h"

#include <random>

namespace reprise
{
namespace
{

/// Each part changes the intercept, and so every way in which a shape shows the result.
struct Computation {
    size_t predictors = 0;
    size_t rows = 0;
    size_t outcome = 0;

    QByteArray code() const
    {
        const QByteArrayList allPredictors{"wt", "wt + hp", "hp + qsec", "disp", "wt + am", "log(hp)"};
        const QByteArrayList allRows{"d", "d[-1, ]", "d[d$cyl > 4, ]", "d[d$gear < 5, ]"};
        const QByteArrayList allOutcomes{"mpg", "log(mpg)", "I(-mpg)", "I(mpg * 1.02)"};
        return "coef(summary(lm(" + allOutcomes[outcome % 4] + " ~ " + allPredictors[predictors % 6] + ", " +
               allRows[rows % 4] + ")))";
    }

    /// The eleven that differ from it in one part.
    std::vector<Computation> neighbours() const
    {
        std::vector<Computation> others;
        for (size_t step = 1; step < 6; ++step) {
            others.push_back({predictors + step, rows, outcome});
            if (step < 4)
                others.insert(others.end(), {{predictors, rows + step, outcome}, {predictors, rows, outcome + step}});
        }
        return others;
    }
};

void writeCode(const TempFolder& project, const ProjectShape& shape, const Computation& first,
               const Computation& second, bool isAuthorsRun = false)
{
    for (auto [path, code] : shape.files) {
        code.replace("{A}", first.code()).replace("{B}", second.code());
        project.write(path,
                      code.replace("{OFF}", isAuthorsRun ? "TRUE" : "FALSE").replace("{#}", isAuthorsRun ? "" : "# "));
    }
}

void runAsAuthors(const TempFolder& project, const QString& command)
{
    const QString data = R"(mkdir data output; Rscript -e 'write.csv(mtcars, "data/cars.csv", row.names = FALSE)' && )";
    const ProcessResult result = must(runProcess({"sh", {"-c", data + command}, project.path()}));
    ASSERT_TRUE(result.succeeded()) << result.output.toStdString();
}

class Mutation : public testing::TestWithParam<size_t>
{
};

TEST_P(Mutation, IsNeverGreenWhileTheUnchangedProjectIs)
{
    const ProjectShape& shape = projectShapes()[GetParam()];
    std::mt19937 random(GetParam());
    const Computation first{random(), random(), random() % 2 * 3};
    const Computation second{random(), random(), random()};
    const TempFolder project;
    writeCode(project, shape, first, second, true);
    ASSERT_NO_FATAL_FAILURE(runAsAuthors(project, shape.authorsCommand));
    writeCode(project, shape, first, second);
    const Report unchanged = must(jobOn(project.path())->run({}));
    EXPECT_EQ(unchanged.verdict, shape.shipsEveryResult ? Verdict::Identical : Verdict::Review)
        << qPrintable(reportAsText(unchanged));

    // The second computation is the one that a shape hides, so its mutants come first.
    std::vector<std::pair<Computation, Computation>> mutants;
    for (const Computation& other : second.neighbours())
        mutants.emplace_back(first, other);
    std::ranges::shuffle(mutants, random);
    for (const Computation& other : first.neighbours())
        mutants.emplace_back(other, second);
    const size_t count = qEnvironmentVariableIntValue("REPRISE_MUTANTS") / projectShapes().size() + 1;
    for (const auto& [one, other] : mutants | std::views::take(count)) {
        writeCode(project, shape, one, other);
        const Report report = must(jobOn(project.path())->run({}));
        EXPECT_THAT(report.verdict, testing::AnyOf(Verdict::Different, Verdict::Review))
            << one.code().toStdString() << ' ' << other.code().toStdString() << '\n'
            << qPrintable(reportAsText(report));
    }
}

INSTANTIATE_TEST_SUITE_P(Shapes, Mutation, testing::Range<size_t>(0, projectShapes().size()),
                         [](const auto& each) { return projectShapes()[each.param].name; });

} // namespace
} // namespace reprise
