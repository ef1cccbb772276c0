#include "environment/environment.h"
#include "repair/rules/syntax/grammar.h"
#include "repair/rules/syntax/search.h"
#include "rlang/calls.h"
#include "support/testing.h"

#include <random>

namespace reprise::rules
{
namespace
{

const QStringList studies{"tidy.R", "mixed.R", "helpers.R", "master.R"};

QString study(const QString& name)
{
    return must(readFile(sourcePath("tests/cases/studies/" + name)));
}

Vocabulary vocabularyFor(const QString& code)
{
    static const auto facts = [] {
        QSet<QString> words{"paste", "require", "install.packages"};
        for (const QString& name : studies)
            for (const Token& token : tokenize(study(name)))
                words << token.text;
        return RFacts([] { return prepareEnvironment({}, {}, {}); }, {}).packages({"nlme"}, {}, words);
    }();
    Vocabulary vocabulary;
    vocabulary.learn(tokenize(code));
    if (code.contains("helpers.R"))
        vocabulary.learn(tokenize(study("helpers.R")));
    vocabulary.learn(*facts);
    return vocabulary;
}

/// The code once it parses; "tie" or "stuck" when the search does not decide.
QString mended(QString code)
{
    for (int round = 0; round < 20 && firstFault(tokenize(code)); ++round) {
        const Vocabulary vocabulary = vocabularyFor(code);
        const Readings quotes = mendQuotes(code, vocabulary);
        const auto statements = quotes.empty() ? mendTokens(code, vocabulary) : std::vector<Readings>(1, quotes);
        if (statements.empty() || statements.back().size() > 1)
            return statements.empty() ? "stuck" : "tie";
        for (const Readings& readings : statements | std::views::reverse)
            for (const TokenEdit& edit : readings[0] | std::views::reverse)
                code.replace(edit.edit.begin, edit.edit.end - edit.edit.begin, edit.edit.replacement);
    }
    return code;
}

QStringList wordsOf(const QString& code)
{
    QStringList words;
    for (const Token& token : tokenize(code))
        words << token.text;
    return words;
}

/// Each study with one bracket, comma, quote or `<-` taken out, at seeded places.
std::vector<std::pair<QString, QString>> damagedStudies(int perStudy)
{
    std::mt19937 random(7);
    std::vector<std::pair<QString, QString>> damaged;
    for (const QString& name : studies) {
        const QString code = study(name);
        std::vector<std::pair<qsizetype, qsizetype>> spots;
        for (const Token& token : tokenize(code)) {
            if (token.is(Token::Kind::String))
                spots.insert(spots.end(), {{token.begin, 1}, {token.end - 1, 1}});
            else if (QStringList{"(", ")", "[", "]", "{", "}", ",", "<-"}.contains(token.text))
                spots.emplace_back(token.begin, token.text.size());
        }
        for (int i = 0; i < perStudy; ++i) {
            const auto [at, length] = spots[random() % spots.size()];
            damaged.emplace_back(code, QString(code).remove(at, length));
        }
    }
    return damaged;
}

TEST(Syntax, MendsEachKindOfSlip)
{
    const std::pair<const char*, const char*> cases[] = {
        {"d <- read.csv(\"a.csv\"\nn <- nrow(d)\n", "d <- read.csv(\"a.csv\")\nn <- nrow(d)\n"},
        {"k <- c(\"a\" \"b\"\"c\")\n", "k <- c(\"a\", \"b\",\"c\")\n"},
        {"k <- c(\"a\"\n\"b\")\n", "k <- c(\"a\",\n\"b\")\n"},
        {"f <- lm(y ~ a b data = d)\n", "f <- lm(y ~ a + b, data = d)\n"},
        {"f <- lm(z a + b, data = d)\n", "f <- lm(z ~ a + b, data = d)\n"},
        {"m <- round(mean(x, 2)\n", "m <- round(mean(x), 2)\n"},
        {"m <- round(mean(x, na.rm = TRUE, 2)\n", "m <- round(mean(x, na.rm = TRUE), 2)\n"},
        {"f <- lm(y ~ log(x, data = d)\n", "f <- lm(y ~ log(x), data = d)\n"},
        {"p <- paste(\"a\" 1, sep \"\")\n", "p <- paste(\"a\", 1, sep = \"\")\n"},
        {"x <- 1\nn <- lengthx)\n", "x <- 1\nn <- length(x)\n"},
        {"d <- 1\nd d[orderd$a), ]\n", "d <- 1\nd <- d[order(d$a), ]\n"},
        {"k <- c\"a\", \"b\"\nk\n", "k <- c(\"a\", \"b\")\nk\n"},
        {"m <- mean(x))\n", "m <- mean(x)\n"},
        {"m <- d[1, 2)\n", "m <- d[1, 2]\n"},
        {"if (a = 1) b\n", "if (a == 1) b\n"},
        {"if (a =< 1) b\n", "if (a <= 1) b\n"},
        {"for (i 1:3) print(i)\n", "for (i in 1:3) print(i)\n"},
        {"f <- functon(x {\n  x\n}\n", "f <- function(x) {\n  x\n}\n"},
        {"f <- function(x) {\n  if (x) {\n    a # yes\n  b\n}\nf(1)\n",
         "f <- function(x) {\n  if (x) {\n    a # yes\n  }\n  b\n}\nf(1)\n"},
        {"for (i in x)\n  a\n  b\n}\n", "for (i in x) {\n  a\n  b\n}\n"},
        {"d <- read.csv(\"data/a.csv)\nk <- \"b\"\n", "d <- read.csv(\"data/a.csv\")\nk <- \"b\"\n"},
        {"k <- c(\"a, \"b\")\n", "k <- c(\"a\", \"b\")\n"},
        {"k <- c(\"a', \"b\")\n", "k <- c(\"a\", \"b\")\n"},
        {"s <- \"two\nlines\"\nm <- mean(x\n", "s <- \"two\nlines\"\nm <- mean(x)\n"},
        {"d <- read csv(\"a\")\n", "d <- read.csv(\"a\")\n"},
        {"r <- lapply(\n  k,\n  FUN = function x {\n    if!requirex, character.only = TRUE \n      install.packagesx, "
         "dependencies = TRUE\n      requirex, character.only = TRUE\n    }\n  }\n)\n",
         "r <- lapply(\n  k,\n  FUN = function (x) {\n    if(!require(x, character.only = TRUE)) { \n      "
         "install.packages(x, dependencies = TRUE)\n      require(x, character.only = TRUE)\n    }\n  }\n)\n"},
        {"for (i in x) {\n  if (i) {\n    a\n  } else\n    b\n  }\n}\n",
         "for (i in x) {\n  if (i) {\n    a\n  } else {\n    b\n  }\n}\n"},
        {"> m <- mean(x)\n", " m <- mean(x)\n"},
        {">m <- mean(x)\n", "m <- mean(x)\n"},
    };
    for (const auto& [broken, right] : cases)
        EXPECT_EQ(mended(broken), right) << broken;
}

TEST(Syntax, DotsThatANewerRAddedTakeNoArgument)
{
    PackageFacts facts;
    facts.signatures["base::round"].parameters = QStringList{"x", "digits", "..."};
    facts.signatures["base::mean"].parameters = QStringList{"x", "..."};
    Vocabulary vocabulary;
    vocabulary.learn(facts);
    EXPECT_THAT(vocabulary.signatures["round"].parameters, testing::ElementsAre("x", "digits"));
    EXPECT_THAT(vocabulary.signatures["mean"].parameters, testing::ElementsAre("x", "..."));
}

TEST(Syntax, LeavesOpenWhereAFormulaIsGrouped)
{
    EXPECT_EQ(mended("z <- (a - b / c + d\n"), "tie");
}

TEST(Syntax, GroupsAFormulaLikeASimilarLine)
{
    EXPECT_EQ(mended("y <- (p - q) / r + s\nz <- (a - b / c + d\n"), "y <- (p - q) / r + s\nz <- (a - b) / c + d\n");
}

TEST(Syntax, RestoresSeededDeletions)
{
    int broken = 0;
    int restored = 0;
    QStringList wrong;
    for (const auto& [code, damaged] : damagedStudies(qEnvironmentVariableIsSet("REPRISE_MANY_DELETIONS") ? 150 : 20)) {
        if (!firstFault(tokenize(damaged)))
            continue;
        ++broken;
        const QString result = mended(damaged);
        if (wordsOf(result) == wordsOf(code)) {
            ++restored;
            continue;
        }
        const auto line = [&](const QString& text) {
            const qsizetype at = std::ranges::mismatch(code, text).in1 - code.begin();
            return text.section(u'\n', code.left(at).count(u'\n'), code.left(at).count(u'\n'));
        };
        if (qEnvironmentVariableIsSet("REPRISE_MANY_DELETIONS"))
            std::cout << qPrintable(line(damaged)) << "  =>  " << qPrintable(result.size() < 6 ? result : line(result))
                      << '\n';
        if (result.size() > 5)
            wrong << line(result);
    }
    std::cout << broken << " broken, " << restored << " restored, " << wrong.size() << " read otherwise\n";
    EXPECT_GE(restored, broken * 85 / 100);
    EXPECT_LE(wrong.size(), broken * 6 / 100) << qPrintable(wrong.join(u'\n'));
}

TEST(Syntax, AgreesWithRsParser)
{
    QStringList samples{"f(function(x) y = 2)",
                        "x[[1]][2]",
                        "x[y[1]]",
                        "if (a) b else c",
                        "{if (a) b\nelse c}",
                        "if (a) b\nelse c",
                        "a b",
                        "r\"(a\")\"",
                        "\\(x) x + 1",
                        "f(NULL = 1, 'a' = )",
                        "x$`a b`@c",
                        "1e-3L; 0xFF",
                        "a %in%\n b",
                        "(a\n+ b)",
                        "f(a = b = c)",
                        "x |> f(y = _)",
                        "a::b:::",
                        "function(a, b = 2, ...) -a",
                        "d[, x := 1]",
                        "2x"};
    for (const auto& [code, damaged] : damagedStudies(40))
        samples << damaged;
    QString code;
    for (const QString& sample : samples)
        code += "cat(+!inherits(try(parse(text = " + stringLiteral(sample) + "), silent = TRUE), 'try-error'))\n";
    const QByteArray verdicts = must(evaluateR(must(prepareEnvironment({}, {}, {})), code));
    ASSERT_EQ(verdicts.size(), samples.size());
    for (qsizetype i = 0; i < samples.size(); ++i)
        EXPECT_EQ(!firstFault(tokenize(samples[i])), verdicts[i] == '1') << qPrintable(samples[i]);
}

TEST(Syntax, SurvivesAnyText)
{
    std::mt19937 random(3);
    const QStringList pieces =
        QString("( ) [ ]] { } , \" ' ` \n <- = if else function x 1 %% % $ :: \\ # r\"( é ;").split(u' ');
    for (int i = 0; i < 150; ++i) {
        QString code;
        for (int length = 0; length < i % 9; ++length)
            code += pieces[random() % pieces.size()] + (random() % 2 ? " " : "");
        const QString result = mended(code);
        EXPECT_TRUE(result == "tie" || result == "stuck" || !firstFault(tokenize(result))) << qPrintable(code);
    }
}

} // namespace
} // namespace reprise::rules
