#include "audit/flags.h"
#include "audit/policy.h"
#include "job/job.h"
#include "project/project.h"
#include "support/testing.h"

// The tests take their functions from resources/program/functions.tsv, so they hold for any row that is added.

namespace reprise
{
namespace
{

/// A call that gives `value` first, unless the path comes there.
QByteArray callWriting(const QString& function, const QString& value, const QString& path)
{
    const QString parameter = traitValue(function, Trait::Writes);
    const QString given = parameter == u"..." ? "'" + path + "'" : parameter + " = '" + path + "'";
    return QString("%1(%2, %3)\n").arg(function, value, given).toUtf8();
}

TEST(OneRow, IsAllThatNamesAWritingFunction)
{
    ASSERT_TRUE(functionsWith(Trait::Writes).contains("write_sav"));
    for (const QString& file : listFiles(sourcePath("core")))
        EXPECT_FALSE(must(readFile(sourcePath("core/" + file))).contains("write_sav")) << qPrintable(file);
}

TEST(OneRow, TellsThePlanner)
{
    for (const QString& function : functionsWith(Trait::Writes)) {
        const TempFolder folder({{"a.R", "read.csv('made.dat')\n"}, {"b.R", callWriting(function, "d", "made.dat")}});
        const Project project = must(scanProject(folder.path()));
        EXPECT_EQ(must(inferPlan(project)).steps.at(0).entry, "b.R") << qPrintable(function);
    }
}

TEST(OneRow, TellsTheAudit)
{
    QStringList functions = functionsWith(Trait::Writes);
    functions.removeIf([](const QString& name) { return !storesValue(name) || hasTrait(name, Trait::Layout); });
    ASSERT_TRUE(functions.contains("write_sav"));
    for (const QString& function : functions) {
        const QByteArray typed = "t <- data.frame(n = c(3, 4))\n" + callWriting(function, "t", "t.sav");
        const auto flags = flagEdits({{"a.R", "stop('not implemented')\n", typed}}, {});
        EXPECT_EQ(std::ranges::count(flags, "typed-result", &Flag::kind), 1) << qPrintable(function);
    }
}

TEST(OneRow, TellsTheRules)
{
    const QStringList functions = functionsWith(Trait::NeedsFolder);
    ASSERT_TRUE(functions.contains("write_sav"));
    // eval() may define anything, so no rule looks for the functions' packages.
    QByteArray code = "eval(stop('The packages are not needed.'))\n";
    for (const QString& function : functions)
        code += callWriting(function, "1", "by_" + function + "/t.dat");
    const TempFolder folder({{"a.R", code}});
    const auto job = must(Job::create({folder.path()}, {}));
    must(job->repair({Method::Rules}, {}));
    const std::vector<FileChange> changes = must(job->state()).changes;
    for (const QString& function : functions)
        EXPECT_EQ(std::ranges::count(changes, "by_" + function + "/.gitkeep", &FileChange::path), 1)
            << qPrintable(function);
}

} // namespace
} // namespace reprise
