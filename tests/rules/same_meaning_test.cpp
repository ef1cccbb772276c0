#include "repair/rules/same_meaning.h"
#include "repairing.h"

namespace reprise
{
namespace
{

void expectSlips(bool expected, const QString& pairs)
{
    for (const QString& pair : pairs.split(u' ')) {
        const QStringList names = pair.split(u'/');
        EXPECT_EQ(rules::isSlipApart(names[0], names[1]), expected) << qPrintable(pair);
        EXPECT_EQ(rules::isSlipApart(names[1], names[0]), expected) << qPrintable(pair);
    }
}

TEST(SameMeaning, OtherWordsAreNoSlips)
{
    expectSlips(false, "weight/height model_female/model_male county/country trial/trail causal/casual rate/rare "
                       "state/stage wage/wave exports/experts weight/weights men/women pre_test/pro_test "
                       "countypop/countrypop meanWeight/meanHeight iran/iraq zambia/gambia form/from desert/dessert "
                       "wohnung/lohnung score/sore");
}

TEST(SameMeaning, MarksOnAWordAreNoSlips)
{
    expectSlips(false, "lincome/income unemployed/employed dprice/price incomef/income agesq/age llabor/labor "
                       "income_l/income zinc/inc educm/educ data_clean/data nonwhite/white ologit/logit "
                       "incomem/incomef wave_ii/wave_i");
}

TEST(SameMeaning, OtherAbbreviationsAndNumbersAreNoSlips)
{
    expectSlips(false, "sbp/dbp hdl/ldl gdp/gnp gdp/gsp gdp/gap cpi/ci aic/bic model_fe/model_re xscore/zscore "
                       "maeduc/paeduc cor_xy/cor_yx n/N q1_2/q12 fit1/fit2 plm/lm dat/data");
}

TEST(SameMeaning, SlipsOfTheFingersAreTold)
{
    expectSlips(true, "wieght/weight truts/trust incme/income incom/income ncome/income agee/age educaton/education "
                      "treatmnet/treatment summaey/summary dats/data seperate/separate Age/age mean_age/meanAge "
                      "readcsv/read.csv redcsv/read.csv quantle/quantile kabke/kable hh_incme/hh_income "
                      "ctrl_grp/ctl_grp MMexico/Mexico colour/color center/centre summarise/summarize année/annee "
                      "einkomen/einkommen wave_2/Wave2");
}

TEST(SameMeaning, TheNamesOfOtherFilesOutweighTheDictionaryOnShortWords)
{
    EXPECT_TRUE(rules::isSlipForUnreadFile("pot_test", "post_test", {"post_survey.csv", "pre_test.csv"}));
    EXPECT_FALSE(rules::isSlipForUnreadFile("pot_test", "post_test", {"pre_test.csv"}));
    EXPECT_FALSE(rules::isSlipForUnreadFile("pot_test", "post_test", {"post_test.R", "pot_sizes.csv"}));
    EXPECT_FALSE(rules::isSlipForUnreadFile("county", "country", {"country_codes.csv"}));
    EXPECT_FALSE(rules::isSlipForUnreadFile("wave", "wage", {"wage.R"}));
}

TEST(SameMeaning, AFolderThatSaysSomethingElseIsAnotherFolder)
{
    for (const QString& pair :
         QStringList{"data/confidential>data/synthetic", "data/raw>data/clean", "wave3>wave2", "men/data>women/data",
                     "data>data/simulated", "data/restricted>data", "C:/me/paper/data/pilot>data/main",
                     "~/study/france>germany", "Study 1>Study 2"})
        EXPECT_FALSE(rules::isSameFolderMoved(pair.section(u'>', 0, 0), pair.section(u'>', 1))) << qPrintable(pair);
    for (const QString& pair :
         QStringList{"input>data_input", "Data/Raw>data/raw", "data/raw>data", ".>survey", "R>lib", "raw_data>data/raw",
                     "data/survye>data/survey", "C:/Users/test/JoP 2019/data/raw>data/raw", "~/Dropbox/thesis>data",
                     "../files>waves", "*/tables>tables"})
        EXPECT_TRUE(rules::isSameFolderMoved(pair.section(u'>', 0, 0), pair.section(u'>', 1))) << qPrintable(pair);
    EXPECT_FALSE(rules::isSameFolderMoved("data/women", "data", true));
}

TEST(SameMeaning, EveryRuleOnlyOffersAnotherName)
{
    const Files data{
        {"s.csv", "y,country,income\n1,2,3\n2,1,5\n4,4,4\n"}, {"clean/w.csv", "x\n1\n"}, {"exports.csv", "x\n1\n"}};
    for (const auto& [code, candidate] :
         std::map<QByteArray, const char*>{{"d <- read.csv('s.csv')\nlm(y ~ county, data = d)", "country"},
                                           {"d <- read.csv('s.csv')\nlm(y ~ dincome, d)", "income"},
                                           {"fit_employed <- 1\nprint(fit_unemployed)", "fit_employed"},
                                           {"survey <- 1\nprint(survey_clean)", "survey"},
                                           {"wage <- 1\nprint(logwage)", "log(wage)"},
                                           {"rescale <- function(x) x\nprescale(1)", "rescale"},
                                           {"stats::dmedian(1)", "stats::median"},
                                           {"f <- function(height) 1\nf(weight = 2)", "height"},
                                           {"read.csv('raw/w.csv')", "clean/w.csv"},
                                           {"setwd('raw')\nread.csv('w.csv')", "clean"},
                                           {"read.csv('experts.csv')", "exports.csv"}}) {
        Files files = data;
        files["a.R"] = code + '\n';
        const Repaired repaired = repairFiles(files);
        EXPECT_EQ(repaired.report.verdict, Verdict::Failed) << code.constData();
        EXPECT_THAT(repaired.rules(), testing::IsEmpty()) << code.constData();
        EXPECT_THAT(repaired.report.reason, Holds(QString("It could be: ") + candidate)) << code.constData();
    }
}

TEST(SameMeaning, APersonMayChooseTheOtherName)
{
    const Repaired repaired = repairFiles({{"a.R", "d <- read.csv('data/d.csv')\nlm(trust ~ lincome, d)\n"}}, {},
                                          [](const Question& question) { return question.choices.first(); });
    EXPECT_THAT(repaired.file("a.R"), Holds("trust ~ income"));
}

} // namespace
} // namespace reprise
