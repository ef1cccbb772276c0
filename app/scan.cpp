#include "environment/sources.h"
#include "job_options.h"
#include "plan_options.h"
#include "project/opening.h"
#include "project/survey.h"

#include <QScopeGuard>

namespace reprise
{
namespace
{

QString section(const QString& heading, const QStringList& lines)
{
    return lines.isEmpty() ? QString() : QString("%1\n  %2\n\n").arg(heading, lines.join("\n  "));
}

QString planText(const Plan& plan)
{
    QStringList steps;
    int number = 0;
    for (const Step& step : plan.steps) {
        QStringList how{step.runBy.isEmpty() ? nameOf(step.launch) : "by " + step.runBy};
        if (step.workingFolder != u".")
            how << "in " + step.workingFolder;
        if (step.sharesProcess)
            how << "same R process";
        steps << QString("%1. %2 (%3)").arg(++number).arg(step.entry, how.join(", "));
        if (const QString why = step.skipped.isEmpty() ? step.reason : "Skipped: " + step.skipped; !why.isEmpty())
            steps << "   " + why;
    }
    QStringList leftOut;
    for (const auto& [path, why] : plan.leftOut)
        leftOut << path + ": " + why;
    return section("Plan", steps) + section("Not run", leftOut);
}

QString filesText(const std::vector<FileRole>& files)
{
    QStringList withheld;
    for (const FileRole& file : files)
        if (file.withheld)
            withheld << QString("%1 %2: %3").arg(file.compared ? "compared" : "withheld", file.path, file.reason);
    QStringList stored;
    for (const FileRole& file : files)
        if (!file.withheld && file.unchecked)
            stored << file.path + ": " + file.reason;
    return section("Kept from the run", withheld) + section("Inputs that may be stored results", stored);
}

QString surveyText(const Survey& survey, const QStringList& missing)
{
    QStringList packages;
    for (const PackageUse& use : survey.packages)
        packages << use.request.text() + (missing.contains(use.request.name) ? "*" : "");
    QStringList clues;
    for (const EraClue& clue : survey.era.clues | std::views::take(5))
        clues << clue.source + ": " + clue.quote;
    QStringList failures;
    for (const Forecast& failure : survey.failures)
        failures << QString("%1:%2: %3").arg(failure.file, QString::number(failure.line), failure.message);
    const QString day = survey.era.date.isEmpty() ? "" : ", packages of " + survey.era.date;
    return section(missing.isEmpty() ? "Packages" : "Packages (* not in your R; a run offers to install them)",
                   packages.isEmpty() ? QStringList() : QStringList{packages.join(", ")}) +
           section(QString("Written for R %1%2").arg(survey.era.rVersion, day), clues) +
           (failures.isEmpty() ? "No failure can be foreseen in the code.\n"
                               : section("Foreseeable failures", failures));
}

Result<int> scan(const Arguments& arguments, Terminal& terminal)
{
    const OpenedProject opened = TRY(openProject(arguments.operand(0), terminal.task()));
    const auto discard = qScopeGuard([&] { discardCopy(opened); });
    const Project project = TRY(scanProject(opened.folder));
    Plan plan = TRY(loadPlan(project, arguments.has("entry") ? arguments.values("entry") : opened.entries));
    if (arguments.has("env"))
        plan.environment.kind = arguments.value("env");
    plan = TRY(editedByOptions(project, plan, arguments));
    if (arguments.has("toml")) {
        terminal.showResult({{"format", reportFormat}, {"toml", QString(formatPlan(plan))}},
                            formatPlan(plan).trimmed());
        return 0;
    }
    const auto files = TRY(
        assignRoles(project, plan, arguments.has("reference") ? arguments.value("reference") : opened.referenceFolder));
    Survey survey = surveyProject(project, plan);

    QStringList names;
    for (const PackageUse& use : survey.packages)
        names << use.request.name;
    const QStringList missing =
        !plan.environment.kind.contains(u':') ? missingOnHost(names).value_or(names) : QStringList();
    QJsonArray packages;
    for (const auto& [request, file, line] : survey.packages) {
        packages.append(QJsonObject{{"name", request.name},
                                    {"version", request.version},
                                    {"github", request.github},
                                    {"file", file},
                                    {"line", line},
                                    {"missing", missing.contains(request.name)}});
        if (const QString meant = likelyMeant(request.name);
            !meant.isEmpty() && missing.contains(request.name) && request.github.isEmpty())
            survey.failures.push_back({Forecast::Kind::Package, file, line,
                                       QString("%1 looks like a typing error for %2.").arg(request.name, meant)});
    }
    const QStringList warnings = opened.warnings + project.warnings;
    terminal.showResult(
        {{"format", reportFormat},
         {"plan", toJson(plan)},
         {"files", toJson(files)},
         {"packages", packages},
         {"era", toJson(survey.era)},
         {"failures", toJson(survey.failures)},
         {"warnings", toJson(warnings)}},
        (planText(plan) + filesText(files) + section("Warnings", warnings) + surveyText(survey, missing)).trimmed());
    return 0;
}

Options scanOptions()
{
    return onlyNamed(projectOptions(), {"entry", "reference", "env"}) + planOptions() +
           Options{{"toml", "Print only the plan, to save as reprise.toml."}};
}

const bool scanVerb = registerVerb({"scan",
                                    "Show the plan, the packages and the foreseeable failures. Runs nothing.",
                                    {"PROJECT"},
                                    scanOptions(),
                                    scan});

} // namespace
} // namespace reprise
