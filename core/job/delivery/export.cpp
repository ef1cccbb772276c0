#include "job/delivery/export.h"

#include "base/destination.h"
#include "base/paths.h"
#include "environment/recipe.h"
#include "project/archives.h"
#include "project/recipes.h"
#include "rlang/calls.h"
#include "run/launch.h"

#include <QTemporaryDir>

namespace reprise
{
namespace
{

const QString readmeHeading = QStringLiteral("## How to run this package");
const QString runScriptMark = QStringLiteral("# Runs every step of the analysis in order.");

/// R code that runs a step, from its working folder, inside a process.
QString callFor(const Step& step)
{
    const QString entry = stringLiteral(QDir("/p/" + step.workingFolder).relativeFilePath("/p/" + step.entry), u'\'');
    if (step.launch == Launch::Rscript || step.launch == Launch::Source)
        return QString("source(%1, print.eval = TRUE)").arg(entry);
    if (step.launch == Launch::Targets)
        return "targets::tar_make()";
    if (step.launch == Launch::Drake)
        return "drake::r_make()";
    if (suffixOfPath(step.entry) == u"rnw")
        return QString("invisible(knitr::knit(%1))").arg(entry);
    if (step.launch == Launch::Quarto)
        return QString("stopifnot(system2('quarto', c('render', shQuote(%1))) == 0)").arg(entry);
    return QString("local({ folder <- getwd(); rmarkdown::render(%1, knit_root_dir = folder, envir = globalenv()) })")
        .arg(entry);
}

QString callOfRecipe(const Step& step)
{
    const QString recipe = stringLiteral(fromWorkingFolder(step, step.runBy), u'\'');
    if (isBookRecipe(step.runBy))
        return nameOfPath(step.runBy).startsWith("_quarto.") ? "stopifnot(system2('quarto', 'render') == 0)"
                                                             : "bookdown::render_book('index.Rmd')";
    return QString(isMakefile(step.runBy) ? "stopifnot(system2('make', c('--always-make', '-f', shQuote(%1))) == 0)"
                                          : "stopifnot(system2('bash', shQuote(%1)) == 0)")
        .arg(recipe);
}

QString runScript(const Plan& plan, const EnvironmentRecord& record, const Needs& needs)
{
    QString text =
        runScriptMark + u'\n' + QString(resource("environment/run-steps.R")) +
        QString("\nSys.setenv(LANG = %1, LC_COLLATE = %2, LC_ALL = \"\", TZ = %3,\n"
                "           OMP_NUM_THREADS = %4, OPENBLAS_NUM_THREADS = %4)\n\n")
            .arg(stringLiteral(record.locale == u"C" ? "C.UTF-8" : record.locale), stringLiteral(record.locale),
                 stringLiteral(record.timeZone), QString::number(record.threads));
    if (!needs.ownPackage.isEmpty())
        text += "install_this_package()\n";
    for (const Step& step : plan.steps)
        if (!step.skipped.isEmpty())
            text += QString("# Skipped: %1 (%2)\n").arg(step.entry.simplified(), step.skipped.simplified());
    for (const auto& [steps, places] : processesOf(plan.steps)) {
        QString folder = steps[0].workingFolder;
        if (!steps[0].runBy.isEmpty()) {
            text += QString("run_code(%1, %2)\n").arg(stringLiteral(folder), stringLiteral(callOfRecipe(steps[0])));
            continue;
        }
        if (steps.size() == 1 && steps[0].launch == Launch::Rscript) {
            text += QString("run_script(%1, %2)\n")
                        .arg(stringLiteral(folder),
                             stringLiteral(QDir("/p/" + folder).relativeFilePath("/p/" + steps[0].entry)));
            continue;
        }
        QStringList arguments{stringLiteral(folder)};
        for (const Step& step : steps) {
            if (std::exchange(folder, step.workingFolder) != step.workingFolder)
                arguments << stringLiteral(
                    QString("setwd(file.path(Sys.getenv('PROJECT_FOLDER'), %1))").arg(stringLiteral(folder, u'\'')));
            arguments << stringLiteral(callFor(step));
        }
        text += QString("run_code(%1)\n").arg(arguments.join(",\n         "));
    }
    return text;
}

QString readmeSection(const Report& report, const QString& script, const QString& container)
{
    const EnvironmentRecord& record = report.environment;
    QString text =
        QString("%1\n\nWith R %2 and the packages in renv.lock (`renv::restore()` installs them):\n\n    Rscript %3\n\n"
                "Or in a container:\n\n    podman build -f %4 -t study . && podman run --rm -v \"$PWD\":/project:Z "
                "study\n\n"
                "Checked with Reprise %5 on R %2, locale %6, time zone %7. Verdict: `%8`. %9\n")
            .arg(readmeHeading, record.rVersion, script, container, REPRISE_VERSION, record.locale, record.timeZone,
                 nameOf(report.verdict), headline(report).simplified());
    text +=
        "\nThat check ran without the shipped outputs. Move them away first if a script skips work when they exist.\n";
    QStringList changes;
    for (const ReportedChange& change : report.changes)
        changes << QString("- %1 (%2): %3")
                       .arg(change.file, nameOf(change.attribution.by), change.attribution.why)
                       .simplified()
                       .toHtmlEscaped();
    return changes.isEmpty() ? text : text + "\nChanges to the original package:\n\n" + changes.join(u'\n') + u'\n';
}

/// `name`, or else a name like it that the project does not use. An earlier export's own file is replaced.
QString freeName(const QString& folder, QString name, const QString& ownMark)
{
    while (stampOf(folder + u'/' + name) && !readFile(folder + u'/' + name).value_or("").contains(ownMark.toUtf8()))
        name.prepend("reprise_");
    return name;
}

Result<QString> addToReadme(const QString& folder, const QString& section)
{
    const QStringList candidates = QDir(folder).entryList({"readme", "readme.md", "readme.txt"}, QDir::Files);
    const QString name = candidates.value(0, "README.md");
    DecodedText readme = decodeText(candidates.isEmpty() ? QByteArray() : TRY(readFile(folder + u'/' + name)));
    const QString lineEnd = readme.text.contains("\r\n") ? "\r\n" : "\n";
    readme.text += (readme.text.isEmpty() ? "" : lineEnd + lineEnd) + QString(section).replace("\n", lineEnd);
    TRY(writeFile(folder + u'/' + name, encodeText(readme).value_or(readme.text.toUtf8())));
    return name;
}

} // namespace

Result<QStringList> exportJob(const Job& job, const QString& zip, const Task& task)
{
    const JobState state = TRY(job.state());
    if (!state.report || state.reportIsStale || state.report->runNumber == 0)
        return fail("An export states what a run showed, and the project has not been run as it is now.",
                    "Run it first.");
    if (!zip.endsWith(".zip", Qt::CaseInsensitive))
        return fail(QString("An export is a zip file, and %1 is not named like one.").arg(zip),
                    "Give a name that ends in .zip.");
    TRY(checkDestination(Destination::ofFile(zip)));
    const EnvironmentRecord& record = state.report->environment;
    task.progress(QString("Writing %1.").arg(zip));
    TRY(makeFolder(cacheFolder()));
    const QTemporaryDir staging(cacheFolder() + "/export-XXXXXX");
    if (!staging.isValid())
        return fail(QString("Could not write to %1: %2.").arg(cacheFolder(), staging.errorString()));
    const QString folder = staging.path();
    TRY(job.writeProject(folder));

    const Needs needs = needsOf(state.project, state.plan);
    if (stampOf(folder + "/renv.lock") && !stampOf(folder + "/renv.lock.original"))
        TRY(copyFile(folder + "/renv.lock", folder + "/renv.lock.original"));
    const QString script = freeName(folder, "run_steps.R", runScriptMark);
    const QString container = freeName(folder, "Containerfile", script);
    Plan plan = state.plan;
    plan.leftOut[script] = "It runs these same steps without Reprise.";
    const std::map<QString, QByteArray> added{
        {script, runScript(plan, record, needs).toUtf8()},
        {container, containerfileFor(record, needs.tools, script).toUtf8()},
        {"renv.lock", lockfileFor(record, plan.environment.date.isEmpty() ? needs.date : plan.environment.date)},
        {planFileName, formatPlan(plan)}};
    QStringList names{TRY(addToReadme(folder, readmeSection(*state.report, script, container)))};
    for (const auto& [name, content] : added) {
        TRY(writeFile(folder + u'/' + name, content));
        names << name;
    }
    TRY(deliverFile(zip, [&](const QString& path) { return packZip(folder, nameOfPath(state.original), path, task); }));
    return names;
}

} // namespace reprise
