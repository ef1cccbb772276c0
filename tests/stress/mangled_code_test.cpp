#include "audit/flags.h"
#include "project/survey.h"
#include "support/testing.h"

#include <QDir>
#include <QRegularExpression>
#include <random>

// Most scripts that Reprise reads are broken, and the parser then gives trees that no valid code has.

namespace reprise
{
namespace
{

QByteArray mangled(const QByteArray& code, std::mt19937& random)
{
    static const QRegularExpression token(R"(\s*(?:[\w.]+|<-|\S))");
    const QStringList insertions{"(", ")", "[", "]", "{", "}", ",", "\"", " 0.4172", " <- ", "$", " %>% ", " function"};
    QStringList tokens;
    for (const auto& match : token.globalMatch(QString::fromUtf8(code)))
        tokens << match.captured();
    for (auto edits = 1 + random() % 12; edits > 0 && !tokens.isEmpty(); --edits) {
        const auto at = static_cast<qsizetype>(random() % tokens.size());
        if (random() % 2 == 0)
            tokens.removeAt(at);
        else
            tokens.insert(at, insertions[static_cast<qsizetype>(random() % insertions.size())]);
    }
    return tokens.join(QString()).toUtf8();
}

TEST(MangledCode, IsPlannedAndAudited)
{
    const QString examples = sourcePath("resources/examples");
    const QStringList scripts = listFiles(examples).filter(QRegularExpression(R"(\.R$)"));
    const int rounds = std::max(qEnvironmentVariableIntValue("REPRISE_MANGLED_ROUNDS"), 150);
    for (int seed = 0; seed < rounds; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const QByteArray before = mangled(must(readFile(examples + u'/' + scripts[seed % scripts.size()])), random);
        const QByteArray after = mangled(before, random);
        const Project project{.files = {"a.R", "table1.csv"}, .code = Program({Script("a.R", after)})};
        for (const Node* argument : project.scripts()[0].root().all("argument"))
            ASSERT_TRUE(argument->parent->is("arguments") && argument->parent->parent->child("function"));

        const Plan plan = must(inferPlan(project));
        EXPECT_EQ(must(assignRoles(project, plan)).size(), 2U);
        EXPECT_EQ(std::ranges::count(surveyProject(project, plan).failures, Forecast::Kind::Syntax, &Forecast::kind),
                  project.scripts()[0].hasSyntaxError() ? 1 : 0);
        for (const Flag& flag : flagEdits({{"a.R", before, after}}, {"0.4172"}))
            EXPECT_EQ(flag.file, "a.R");
    }
}

} // namespace
} // namespace reprise
