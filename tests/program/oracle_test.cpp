#include "program/functions.h"
#include "program/program.h"
#include "program/values.h"
#include "rlang/lexer.h"
#include "support/rscript.h"

// What Reprise reads from code, against what R gives.

namespace reprise
{
namespace
{

QStringList askR(const QString& question, const QByteArray& input)
{
    const TempFolder folder({{"in.R", input}, {"in.txt", input}});
    makeWithR("tests/program/oracle.R", folder, {question});
    return QString::fromUtf8(folder.read("out.txt")).chopped(1).split(u'\n');
}

/// Calls `check` with each `value <- ...` of the code and R's elements for it.
void forEachValue(const QByteArray& code,
                  const std::function<void(const Program&, const Node&, const QStringList&)>& check)
{
    const Program program({Script("a.R", code)});
    QStringList answers = askR("values", code);
    ASSERT_FALSE(answers.isEmpty());
    for (const Node* statement : program.scripts()[0].statements()) {
        if (const auto assignment = readAssignment(*statement); assignment && assignment->target->text == u"value") {
            SCOPED_TRACE(statement->text.toString().toStdString());
            check(program, *assignment->value, answers.takeFirst().split(u'\t'));
        }
    }
    EXPECT_THAT(answers, testing::IsEmpty());
}

TEST(Oracle, ExactValuesAreThoseOfR)
{
    forEachValue(R"r(root <- "old"
root <- 'data'
value <- file.path(root, "raw", paste0("wave", 2, ".csv"))
value <- paste(c("a", "b", "c"), c("x", "y"), sep = "_")
value <- paste(c(root, "b"), "z", collapse = "+")
if (FALSE) root <- "never"
"two" -> second
value <- (root |> paste(second, "é", r"(C:\x)", "\x41", "\u00e9"))
value <- paste0("p < .01", "**", 3L)
)r",
                 [](const Program& program, const Node& value, const QStringList& ofR) {
                     EXPECT_TRUE(program.valueOf(&value).isExact);
                     EXPECT_EQ(program.valueOf(&value).texts(), ofR);
                 });
}

TEST(Oracle, ValuesThatARunDecidesAreNotExactAndStillFit)
{
    forEachValue(R"r(n <- nrow(iris)
value <- paste0("table", n, ".csv")
value <- sprintf("%s/wave%d.csv", "data", n)
value <- if (n > 9) "large" else "small"
names <- c("a", "b")
value <- paste0(names[2], 1e5, 0.50)
names[1] <- "z"
value <- names
path <- "a"
if (n > 9) path <- "b"
value <- path
value <- paste0("a", toupper("b"), 1 + 1)
)r",
                 [](const Program& program, const Node& value, const QStringList& ofR) {
                     const Folded folded = program.valueOf(&value);
                     EXPECT_FALSE(folded.isExact);
                     for (const QString& element : ofR)
                         EXPECT_TRUE(std::ranges::any_of(folded.texts(), [&](const QString& pattern) {
                             return pattern != u"*" && fitsPattern(pattern, element);
                         })) << qPrintable(element);
                 });
}

TEST(Oracle, GeneratedCodeIsNeverExactAndWrong)
{
    QRandomGenerator random(7);
    const auto pick = [&](const QStringList& choices) { return choices[random.bounded(int(choices.size()))]; };
    const std::function<QString(int)> expression = [&](int depth) {
        if (depth == 0)
            return pick({"a", "b", "'x'", "'y z'", "''", "7", "2.50", "100000"});
        const QString form = pick({"paste(%1, %2)", "paste0(%1, %2)", "file.path(%1, %2)", "c(%1, %2)",
                                   "paste(%1, %2, sep = '-', collapse = '')", "c(%1, %2)[1]", "rev(c(%1, %2))"});
        const QString first = expression(random.bounded(depth));
        return form.arg(first, expression(random.bounded(depth)));
    };
    QString code;
    for (int i = 0; i < 300; ++i) {
        code += "a <- 'p'; b <- 'q'\n";
        code += pick({"a <- %1", "if (nchar(b) > 0) a <- %1", "if (FALSE) b <- %1", "for (k in 1:2) a <- %1",
                      "b[2] <- %1[1]", "local(a <- %1)"})
                    .arg(expression(1));
        code += "\nvalue <- " + expression(2) + u'\n';
    }
    int exact = 0;
    forEachValue(code.toUtf8(), [&](const Program& program, const Node& value, const QStringList& ofR) {
        if (const Folded folded = program.valueOf(&value); folded.isExact) {
            ++exact;
            EXPECT_EQ(folded.texts(), ofR);
        }
    });
    EXPECT_GT(exact, 20);
}

TEST(Oracle, TypedInNumbersAreThoseOfR)
{
    forEachValue(R"r(a <- 800
z <- 0x1F
value <- (a + z) * 1e-4
value <- -c(1, 2, 3) / 2^2
value <- as.numeric(paste0("0.0", "8", z))
half <- function() 0.5
value <- log(sqrt(exp(half())))
)r",
                 [](const Program& program, const Node& value, const QStringList& ofR) {
                     Values values(program.names(), TypedIn{[](const Node&) { return false; },
                                                            [](const Call&, const Argument&) { return false; }});
                     const Folded folded = values.fold(&value);
                     EXPECT_TRUE(folded.isFixed);
                     ASSERT_EQ(folded.texts().size(), ofR.size());
                     for (qsizetype i = 0; i < ofR.size(); ++i)
                         EXPECT_NEAR(folded.texts()[i].toDouble(), ofR[i].toDouble(), 1e-10);
                 });
}

TEST(Oracle, TheLexerSplitsCodeAsRDoes)
{
    QByteArray code = R"r(`a b` <- c(1e-3, .5, 0xFFL, 2i, 1.) -> größe # "
x[[1]][2]$y@z <<- \(a, ...) a %in% b |> f(); 'it\'s' ->> w
if (!a && b || c != d) base::sum(..1) else r"---(a)" b)---"
DT[, a := "two
lines"]; y ~ -x^2 >= 1:3
)r";
    for (const QString& file : listFiles(sourcePath("resources/examples")).filter(QRegularExpression(R"(\.R$)")))
        code += must(readFile(sourcePath("resources/examples/" + file)));
    QStringList tokens;
    for (RToken token : lexR(code))
        if (!token.is(RToken::Kind::End))
            tokens << QString::number(token.line) + u'\t' + token.text.replace(u'\n', u' ');
    const QStringList ofR = askR("tokens", code);
    ASSERT_GT(ofR.size(), 3000);
    const auto [mine, theirs] = std::ranges::mismatch(tokens, ofR);
    EXPECT_EQ(tokens.value(mine - tokens.begin()), ofR.value(theirs - ofR.begin()));
}

TEST(Oracle, TheRowsOfRsOwnFunctionsHaveTheirParameters)
{
    QStringList names;
    for (const QString& row : QString::fromUtf8(resource("program/functions.tsv")).split(u'\n'))
        if (!parametersOf(row.section(u'\t', 0, 0)).isEmpty())
            names << row.section(u'\t', 0, 0);
    const QStringList answers = askR("parameters", names.join(u'\n').toUtf8() + '\n');
    EXPECT_GT(answers.size(), 70);
    for (const QString& answer : answers) {
        QStringList formals = answer.split(u'\t');
        const QString name = formals.takeFirst();
        const QStringList row = parametersOf(name);
        // Where R has dots, a method or another function takes the parameters that follow.
        const qsizetype fixed =
            std::min((row + QStringList{"..."}).indexOf("..."), (formals + QStringList{"..."}).indexOf("..."));
        EXPECT_EQ(row.mid(0, fixed), formals.mid(0, fixed)) << qPrintable(name);
        for (const QString& parameter : row)
            EXPECT_TRUE(formals.contains(parameter) || formals.contains("...")) << qPrintable(name);
    }
}

} // namespace
} // namespace reprise
