#include "repairing.h"

#include <QJsonDocument>
#include <QRegularExpression>

// Faults that people have reported in public: those of tests/cases/field, and their kin.

namespace reprise
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;

class Field : public testing::TestWithParam<const char*>
{
};

TEST_P(Field, GetsItsResult)
{
    const QString name = GetParam();
    const QString folder = sourcePath("tests/cases/field/");
    const QStringList row =
        QString(must(readFile(folder + "expected.tsv"))).section(u'\n' + name + u'\t', 1).split(u'\t');
    const Report report = repairFolder({folder + name + "/project", {}, folder + name + "/reference"}).report;
    EXPECT_THAT(row[0].split(u'|'), testing::Contains(nameOf(report.verdict))) << qPrintable(reportAsText(report));
    QJsonObject said = toJson(report).toObject();
    for (const char* key : {"run", "environment", "project", "outputs", "tried"})
        said.remove(key);
    EXPECT_TRUE(QString(QJsonDocument(said).toJson()).contains(QRegularExpression(row[1])))
        << qPrintable(reportAsText(report));
}

INSTANTIATE_TEST_SUITE_P(Cases, Field,
                         testing::Values("author-time-zone", "bibliography-path", "data-only-zipped",
                                         "dead-url-archive", "dead-url-local-copy", "draws-depend-on-cores",
                                         "ggplot-opts", "pdf-font-absent", "plyr-after-dplyr", "tidy-mixed-model",
                                         "unused-missing-sheet"),
                         [](const auto& one) { return QString(one.param).remove(u'-').toStdString(); });

/// The files that R code writes, besides the given ones.
Files withFilesFrom(const QString& code, Files files)
{
    const TempFolder folder;
    EXPECT_TRUE(must(runProcess({"Rscript", {"-e", code}, folder.path()})).succeeded());
    for (const QString& path : listFiles(folder.path()))
        files[path] = folder.read(path);
    return files;
}

void expectRepaired(const Repaired& repaired)
{
    EXPECT_EQ(repaired.report.verdict, Verdict::Identical) << qPrintable(reportAsText(repaired.report));
}

const QByteArray writesSum = "writeLines(format(sum(d$x)), 'sum.txt')\n";
const Files sumOfSix{{"sum.txt", "6\n"}};

TEST(Archives, GiveTheDataThatAreShippedOnlyPacked)
{
    const QString table = "dir.create('data'); write.csv(data.frame(x = 1:3), ";
    for (const QString& packing :
         {table + "gzfile('data/s.csv.gz'))",
          table + "'data/s.csv'); tar('all.tar.gz', 'data/s.csv', 'gzip'); unlink('data/s.csv')"})
        expectRepaired(
            repairFiles(withFilesFrom(packing, {{"a.R", "d <- read.csv('data/s.csv')\n" + writesSum}}), sumOfSix));
}

TEST(Archives, NeverGiveAStoredResultUnasked)
{
    const Repaired repaired =
        repairFiles(withFilesFrom("dir.create('results'); write.csv(data.frame(x = 1:3), 'results/table1.csv'); "
                                  "tar('all.tar', 'results/table1.csv'); unlink('results', TRUE)",
                                  {{"a.R", "d <- read.csv('results/table1.csv')\n" + writesSum}}),
                    sumOfSix);
    EXPECT_EQ(repaired.report.cause, Cause::NeedsDecision) << qPrintable(repaired.report.reason);
}

TEST(Formats, AFileIsReadAsWhatItIs)
{
    for (const auto& [making, reading] : std::vector<std::pair<QString, QByteArray>>{
             {"saveRDS(d, 's.RData')", "load('s.RData')\n"},
             {"save(d, file = 's.rds')", "d <- readRDS('s.rds')\n"},
             {"openxlsx::write.xlsx(d, 's.xlsx'); file.rename('s.xlsx', 's.xls')", "d <- readxl::read_xls('s.xls')\n"},
             {"write.table(d, 's.csv', sep = ';', row.names = FALSE)", "d <- read.csv('s.csv')\nd$x <- d[, 'x']\n"}})
        expectRepaired(repairFiles(
            withFilesFrom("d <- data.frame(id = 4:6, x = 1:3); " + making, {{"a.R", reading + writesSum}}), sumOfSix));
}

TEST(Formats, APointerInPlaceOfTheDataIsNamed)
{
    const Repaired repaired =
        repairFiles({{"a.R", "d <- readRDS('s.rds')\n"},
                     {"s.rds", "version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 99\n"}});
    EXPECT_EQ(repaired.report.cause, Cause::MissingData);
    EXPECT_THAT(repaired.report.reason, Holds("Git LFS"));
}

TEST(Formats, AnotherFormatOfTheSameNameIsOnlyOffered)
{
    const Repaired repaired =
        repairFiles({{"a.R", "d <- readRDS('s.rds')\n" + writesSum}, {"s.csv", "id,x\n1,6\n"}}, sumOfSix);
    EXPECT_EQ(repaired.report.cause, Cause::NeedsDecision);
    EXPECT_THAT(repaired.report.reason, Holds("s.csv"));
}

TEST(MissingData, IsNotSaidOfAMistypedName)
{
    for (const QByteArray name : {"suvrey_dtaa.csv", "data_survey.csv", "srvy_data.csv"}) {
        const Repaired repaired = repairFiles(
            {{"a.R", "d <- read.csv('" + name + "')\n" + writesSum}, {"survey_data.csv", "x\n6\n"}}, sumOfSix);
        EXPECT_NE(repaired.report.cause, Cause::MissingData) << name.constData();
        EXPECT_THAT(reportAsText(repaired.report), Holds("survey_data.csv"));
    }
    EXPECT_EQ(repairFiles({{"a.R", "read.csv('wave_2019.csv')\n"}, {"wave_2018.csv", "x\n6\n"}}).report.cause,
              Cause::MissingData);
}

TEST(Settings, AWindowsLocaleBecomesTheOneItMeans)
{
    const Repaired repaired = repairFiles({{"a.R", "Sys.setlocale('LC_TIME', 'German')\nwriteLines(format(as.Date('3 "
                                                   "Oktober 2019', '%d %B %Y')), 'day.txt')\n"}},
                                          {{"day.txt", "2019-10-03\n"}});
    expectRepaired(repaired);
    EXPECT_EQ(repaired.state.plan.environment.locale, "de_DE.UTF-8");
}

TEST(Documents, TheHeaderAndTheLabelsOfChunksAreMended)
{
    const Repaired repaired = repairFiles(
        {{"a.Rmd", "---\ntitle: Trust: a study\noutput: md_document\n---\n\n```{r fit}\nd <- list(x = 1:3)\n```\n\n"
                   "```{r fit, echo=FALSE}\n" +
                       writesSum + "```\n"}},
        sumOfSix);
    expectRepaired(repaired);
    EXPECT_THAT(repaired.file("a.Rmd"), Holds("title: 'Trust: a study'"));
}

TEST(Interfaces, AllCallsOfOneVersionArePortedInOneAttempt)
{
    const Repaired repaired =
        repairFiles({{"a.R", "library(ggplot2)\nd <- data.frame(x = 1:3)\n"
                             "a <- ggplot(d, aes(x, x)) + opts(title = 'A', axis.text.x = theme_text(angle = 90))\n"
                             "b <- ggplot(d, aes(x, x)) + opts(panel.grid = theme_blank())\n" +
                                 writesSum}},
                    sumOfSix);
    EXPECT_THAT(repaired.file("a.R"), Holds("theme(axis.text.x = element_text(angle = 90)) + ggtitle('A')"));
    EXPECT_THAT(repaired.file("a.R"), Holds("theme(panel.grid = element_blank())"));
    EXPECT_EQ(repaired.report.runNumber, 2);
}

TEST(Interfaces, SavingAPlotIsNoLongerALayer)
{
    const Repaired repaired = repairFiles(
        {{"a.R",
          "library(ggplot2)\nd <- data.frame(x = 1:3)\nggplot(d, aes(x, x)) + geom_point() +\n  ggsave('a.png')\n"
          "p <- ggplot(d, aes(x, -x)) + geom_line() + ggsave('b.png')\n" +
              writesSum}},
        sumOfSix);
    EXPECT_EQ(repaired.report.run.failure(), nullptr) << qPrintable(repaired.report.reason);
    EXPECT_THAT(repaired.rules(), ElementsAre("changed-interface"));
}

TEST(Interfaces, LabelledColumnsOfASavedTableGetTheirMethods)
{
    const QByteArray labelled =
        "structure(c(1, 2, 3), labels = c(low = 1), class = c('haven_labelled', 'vctrs_vctr', 'double'))";
    expectRepaired(repairFiles({{"a.R", "library(dplyr)\nsaveRDS(" + labelled +
                                            ", file <- tempfile())\n"
                                            "x <- readRDS(file)\nd <- list(x = unclass(x)[x != 0])\n" +
                                            writesSum}},
                               sumOfSix));
}

TEST(Interfaces, ReadrNamesAColumnAsItOnceDid)
{
    expectRepaired(repairFiles({{"a.R", "d <- readr::read_csv('s.csv')\nd$x <- dplyr::pull(d, X1)\n" + writesSum},
                                {"s.csv", ",y\n1,7\n2,8\n3,9\n"}},
                               sumOfSix));
}

TEST(Fonts, ThatCannotBeLoadedAreLeftOut)
{
    const Repaired repaired = repairFiles(
        {{"a.R",
          "font_add <- function(family, regular) stop('font file not found')\nfont_add('Hind', 'C:/Fonts/hind.ttf')\n"
          "font_add('Lato',\n  'C:/Fonts/lato.ttf')\nd <- list(x = 6)\n" +
              writesSum}},
        sumOfSix);
    EXPECT_THAT(repaired.rules(), ElementsAre("font"));
    expectRepaired(repaired);
}

TEST(Screens, PlotsAreCopiedFromAHiddenDevice)
{
    for (const QByteArray code :
         {"for (i in 1:2) {\n  windows(5, 4)\n  plot(1:3)\n  savePlot('figure1', type = 'png')\n}\n",
          "plot(1:3)\ndev.copy2pdf(file = 'figure1.pdf')\n"}) {
        const Repaired repaired = repairFiles(
            {{"a.R", code + "d <- list(x = 6 * (file.size(list.files(pattern = '^figure1.p')) > 1000))\n" + writesSum}},
            sumOfSix);
        EXPECT_THAT(repaired.rules(), testing::Contains("copied-plot"));
        EXPECT_TRUE(std::ranges::find(repaired.report.outputs, "sum.txt", &OutputComparison::path)->matches())
            << qPrintable(reportAsText(repaired.report));
    }
}

TEST(Interfaces, DistinctKeepsTheOtherColumnsAsItOnceDid)
{
    expectRepaired(repairFiles({{"a.R", "library(dplyr)\ns <- data.frame(id = c(1, 1, 2), x = c(2, 9, 4))\n"
                                        "d <- s %>% distinct(id) %>% select(x)\n" +
                                            writesSum}},
                               sumOfSix));
}

TEST(Interfaces, TheFirstPipeOfDplyrIsNotTheOperatorOfMgcv)
{
    expectRepaired(repairFiles({{"a.R", "library(dplyr)\ns <- data.frame(id = 1:3, x = c(2, 9, 4))\n"
                                        "d <- s %.% filter(id != 2) %.%\n  select(x)\n" +
                                            writesSum}},
                               sumOfSix));
}

TEST(Folders, AMisspeltOneIsThatOfTheOtherOutputs)
{
    expectRepaired(repairFiles({{"a.R", "writeLines('1', 'resultado/a.txt')\nwriteLines('2', 'resultados/b.txt')\n"},
                                {"resultados/.gitkeep", ""}},
                               {{"resultados/a.txt", "1\n"}, {"resultados/b.txt", "2\n"}}));
}

TEST(Together, AByteOrderMarkAndCurlyQuotes)
{
    expectRepaired(repairFiles({{"a.R", "\xEF\xBB\xBF"
                                        "d <- read.csv(“s.csv”)\n" +
                                            writesSum},
                                {"s.csv", "x\n6\n"}},
                               sumOfSix));
}

TEST(Guesses, AreDroppedWhenTheSameLineStillFails)
{
    const Repaired repaired = repairFiles({{"a.R", "d <- read.csv('Data/d.csv')\nx <- sqrtt('a', 2)\n"}});
    EXPECT_THAT(repaired.rules(), ElementsAre("input-path"));
    EXPECT_THAT(repaired.report.reason, Holds("sqrtt"));
}

TEST(Guesses, ARightEditStaysThoughItsOutputHasNoReference)
{
    const Repaired repaired = repairFiles(
        {{"a.R", "dir.create('out')\nwriteLines('a', 'out\\\\note.txt')\nwriteLines('5', 'sum.txt')\n"}}, sumOfSix);
    EXPECT_THAT(repaired.file("a.R"), Holds("out/note.txt"));
}

TEST(Attempts, OneMendsEveryInstanceOfAFault)
{
    // With a profile, no path is sure to fail before a run.
    Files files{{".Rprofile", "options(digits = 7)\n"}};
    for (const QByteArray step : {"1", "2"}) {
        QByteArray code;
        for (const QByteArray wave : {"a", "b", "c"}) {
            files["data/" + step + wave + ".csv"] = "x\n2\n";
            code += wave + " <- read.csv('Data/" + step + wave + ".csv')\n";
        }
        files[step + ".R"] = code + "writeLines(format(a$x + b$x + c$x), 'sum" + step + ".txt')\n";
    }
    const Repaired repaired = repairFiles(files, {{"sum1.txt", "6\n"}, {"sum2.txt", "6\n"}});
    expectRepaired(repaired);
    EXPECT_LE(repaired.report.runNumber, 2);
}

TEST(Attempts, NoneIsSpentOnAGuessThatCannotReachTheOutputThatDiffers)
{
    const Repaired repaired =
        repairFiles({{"1.R", "set.seed(1)\nd <- read.csv('data/d.csv')\nprint(table(sample(d$group)))\n"},
                     {"2.R", "x <- 2 + 3\nwriteLines(format(x), 'sum.txt')\n"}},
                    sumOfSix);
    EXPECT_EQ(repaired.report.verdict, Verdict::Different);
    EXPECT_THAT(repaired.report.tried, IsEmpty());
}

} // namespace
} // namespace reprise
