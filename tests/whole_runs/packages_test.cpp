#include "job/running/version_search.h"
#include "project/needs.h"
#include "project/packages.h"
#include "studies.h"
#include "support/package_site.h"

namespace reprise
{
namespace
{

using Packages = WithPackageSite;

TEST_F(Packages, ALockfileIsFollowedWithAllItsRecords)
{
    publish("latest/src/contrib/upper_1.0.tar.gz", "upper", "1.0", "lower");
    publish("latest/src/contrib/lower_2.0.tar.gz", "lower", "2.0");
    publish("latest/src/contrib/Archive/lower/lower_1.0.tar.gz", "lower", "1.0");
    const TempFolder project(
        {{"a.R", "library(upper)\nwriteLines(paste('lower', packageVersion('lower')), 'table.txt')"},
         {"table.txt", "lower 1.0\n"},
         {"renv.lock", R"({"Packages": {"upper": {"Version": "1.0"}, "lower": {"Version": "1.0"}}})"}});
    const Report report = must(jobOn(project.path())->run(consenting()));
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST_F(Packages, OneActionGetsAPackageWhoseNameTheCodeComputes)
{
    publish("latest/src/contrib/hidden_1.0.tar.gz", "hidden", "1.0");
    const TempFolder project({{"a.R", "library(intToUtf8(c(104, 105, 100, 100, 101, 110)), character.only = TRUE)\n"
                                      "writeLines(format(1 + 1), 'table.txt')"},
                              {"table.txt", "2\n"}});
    const auto job = jobOn(project.path());
    EXPECT_EQ(must(job->run(consenting())).missingPackage(), "hidden");
    const Report report = must(job->getMissingPackage(consenting()));
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST_F(Packages, OneThatAnotherAsksForOnDemandIsAdded)
{
    publish("latest/src/contrib/hidden_1.0.tar.gz", "hidden", "1.0");
    const TempFolder project(
        {{"a.R", "name <- intToUtf8(c(104, 105, 100, 100, 101, 110))\n"
                 "if (!nzchar(system.file(package = name))) stop('Please install the ', name, ' package.')\n"
                 "writeLines(format(1 + 1), 'table.txt')"},
         {"table.txt", "2\n"}});
    const Report report = must(jobOn(project.path())->repair(byRules(), consenting()));
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST(AbsentPackage, IsReadFromTheWordsOfRAndOfPackages)
{
    const std::map<QString, QString> cases{{"there is no package called ‘data.table’", "data.table"},
                                           {"The package \"svglite\" is required to save as SVG.", "svglite"},
                                           {"The packages `maps` and `mapproj` are required.", "maps"},
                                           {"Package `see` required for this function to work.", "see"},
                                           {"Failed to install the rnaturalearthdata package.", "rnaturalearthdata"},
                                           {"Hmisc package required for this functionality.", "Hmisc"},
                                           {"Required packages are missing: kernlab", "kernlab"},
                                           {"Please install the package from source.", ""},
                                           {"This package is required by nobody.", ""},
                                           {"object 'package' not found", ""}};
    for (const auto& [message, package] : cases)
        EXPECT_EQ(Failure{.message = message}.absentPackage(), package) << message.toStdString();
}

TEST(SuggestedPackages, AreNeededWhereTheCodeUsesThem)
{
    const TempFolder folder{
        {"a.R", "# geom_hex()\nstat_summary(fun.data = 'mean_cl_boot')\nggsave('a.svg')\nborders <- 1\n"}};
    const Project project = must(scanProject(folder.path()));
    EXPECT_THAT(packagesNeeded(project, must(inferPlan(project, {}))), testing::ElementsAre("Hmisc", "svglite"));
}

TEST(OwnPackage, NeedsWhatItsCodeUsesThoughItsDescriptionIsSilent)
{
    const TempFolder folder({{"DESCRIPTION", "Package: study\nVersion: 1.0\n"},
                             {"R/plots.R", "draw <- function() cowplot::plot_grid()\n"},
                             {"main.R", "devtools::load_all()\ndraw()\n"}});
    const Project project = must(scanProject(folder.path()));
    EXPECT_THAT(packagesNeeded(project, must(inferPlan(project, {"main.R"}))), testing::Contains("cowplot"));
}

TEST(Tools, TexIsNeededForAnyFormatThatTheCodeRenders)
{
    const auto needsTex = [](const QByteArray& formats) {
        const TempFolder folder(
            {{"paper.Rmd", "---\noutput:\n  html_document: default\n  pdf_document: default\n---\n"},
             {"main.R", "rmarkdown::render('paper.Rmd'" + formats + ")\n"}});
        const Project project = must(scanProject(folder.path()));
        return needsOf(project, must(inferPlan(project, {}))).tools.contains(OutsideTool::Tex);
    };
    EXPECT_FALSE(needsTex(""));
    EXPECT_TRUE(needsTex(", 'all'"));
    EXPECT_TRUE(needsTex(", output_format = c('html_document', 'pdf_document')"));
}

TEST(Activation, OfRenvAndPackratIsPassedOverAlsoWhenAbsent)
{
    const Report report = ran({{".Rprofile", "source('packrat/init.R')\nsource('renv/activate.R')\n"},
                               {"renv/activate.R", "stop('renv needs the network')\n"},
                               {"a.R", "source('renv/activate.R')\nwriteLines(format(1 + 1), 'table.txt')"},
                               {"table.txt", "2\n"}});
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

TEST(OwnPackage, IsInstalledAsItStands)
{
    StudyFiles files{{"DESCRIPTION", "Package: mystudy\nVersion: 0.1\nTitle: T\nDescription: T.\nLicense: MIT\n"},
                     {"NAMESPACE", "export(twice)\n"},
                     {"R/twice.R", "twice <- function(x) 2 * x\n"},
                     {"analysis/run.R", "library(mystudy)\nwriteLines(format(twice(4)), 'table.txt')"},
                     {"table.txt", "8\n"}};
    const Report report = ran(files);
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
    files["R/twice.R"] = "twice <- function(x) 3 * x\n";
    EXPECT_EQ(ran(files).verdict, Verdict::Different);
}

TEST(Viewers, HaveNowhereToOpenAndStopNothing)
{
    const Report report =
        ran({{"a.R", "browseURL('help.html')\nwriteLines(format(1 + 1), 'table.txt')"}, {"table.txt", "2\n"}});
    EXPECT_EQ(report.verdict, Verdict::Identical) << told(report);
}

QString timesFor(const QString& message, const QString& package, const Era& era)
{
    Attempt attempt;
    attempt.run.steps = {{.state = StepState::Failed, .failure = Failure{}}};
    Failure& failure = *attempt.run.steps[0].failure;
    std::tie(failure.kind, failure.message, failure.package) = std::tuple(Failure::Kind::Error, message, package);
    QStringList times;
    for (const VersionCandidate& candidate : ownTimeCandidates({}, {}, attempt, era))
        times << candidate.spec.kind + u' ' + candidate.spec.date;
    return times.join(", ");
}

TEST(OwnTime, IsTriedForChangedInterfacesAndNotForAbsentFiles)
{
    const Era era{"3.6.3", "2020-03-01", {{"README"}}};
    EXPECT_EQ(timesFor("Can't subset columns", "dplyr", era).section(", ", 0, 0), "conda:3.6.3 2020-03-01");
    EXPECT_EQ(timesFor("'d.csv' does not exist in current working directory", "readr", era), "");
    EXPECT_EQ(timesFor("object 'x' not found", {}, era), "");
    EXPECT_EQ(timesFor("'relevel' only for (unordered) factors", {}, era).section(", ", 0, 0),
              "conda:3.6.3 2020-03-01");
    EXPECT_EQ(timesFor("'length = 2' in coercion to 'logical(1)'", {}, {}).section(", ", 0, 0),
              "conda:4.2.3 2023-04-20");
    EXPECT_THAT(timesFor("`tbl_df()` was deprecated in dplyr 1.0.0 and is now defunct.", "dplyr", {}),
                Holds(" 2020-05-"));
}

TEST(OwnTime, FollowsAPackageThatWasPulledFarAheadOfItsCompanions)
{
    const VersionCandidate tried{{.kind = "conda:4.2.3", .date = "2020-11-02"}};
    const EnvironmentRecord today{.packages = {{"patchwork", "1.3.2"}}};
    EnvironmentRecord record{.rVersion = "4.2.3", .packages = {{"patchwork", "1.1.2"}, {"ggplot2", "3.3.6"}}};
    EXPECT_FALSE(fittedToPulledPackage(tried, record, "patchwork", today));
    record.packages["ggplot2"] = "3.5.2";
    EXPECT_EQ(fittedToPulledPackage(tried, record, "patchwork", today).value_or(tried).spec.packages,
              QStringList{"patchwork@1.3.2"});
    EXPECT_EQ(fittedToPulledPackage(tried, record, {}, today).value_or(tried).spec.date, "2025-09-10");
}

TEST(OwnTime, StepsBackOnlyThePackageThatStandsInForALockedOne)
{
    Attempt attempt;
    attempt.run.steps = {{.state = StepState::Failed, .failure = Failure{.message = "No method", .package = "broom"}}};
    const EnvironmentRecord record{.packages = {{"broom", "0.7.0"}}};
    const auto candidate = withEarlierStandIn({}, record, attempt, {{"broom", "0.4.0"}});
    EXPECT_EQ(candidate.value_or(VersionCandidate()).spec, EnvironmentSpec{.packages = {"broom@0.5.6"}});
    EXPECT_FALSE(withEarlierStandIn({}, record, attempt, {{"broom", "0.7.0"}}));
    EXPECT_FALSE(withEarlierStandIn({}, record, attempt, {}));
}

TEST(OwnTime, GoesSomeYearsBackWhenNothingDatesAChangedInterface)
{
    EXPECT_EQ(timesFor("'nest_legacy' is not an exported object from 'namespace:tidyr'", {}, {}).count("conda:"), 2);
    EXPECT_EQ(timesFor("subscript out of bounds", {}, {}), "");
}

} // namespace
} // namespace reprise
