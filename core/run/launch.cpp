#include "run/launch.h"

#include "base/paths.h"
#include "project/recipes.h"
#include "rlang/calls.h"
#include "sandbox/sandbox.h"

#include <QDir>

namespace reprise
{
namespace
{

QString inContainer(const QString& relative)
{
    return stringLiteral(QDir::cleanPath(projectMount + u'/' + relative));
}

QString callFor(const Step& step, bool firstOfProcess)
{
    // An earlier script may have changed the working folder.
    const QString entry = firstOfProcess ? stringLiteral(entryFromWorkingFolder(step)) : inContainer(step.entry);
    const QString render = QString("rmarkdown::render(%1, knit_root_dir = %2, envir = globalenv())")
                               .arg(entry, inContainer(step.workingFolder));
    switch (step.launch) {
    case Launch::Rscript:
    case Launch::Source:
        return QString("source(%1, print.eval = TRUE)").arg(entry);
    case Launch::RMarkdown:
        return suffixOfPath(step.entry) != u"rnw"
                   ? render
                   : QString(R"(if (any(grepl("SweaveOpts", readLines(%1, warn = FALSE), useBytes = TRUE))) )"
                             R"(utils::Sweave(%1, encoding = "UTF-8") else invisible(knitr::knit(%1)))")
                         .arg(entry);
    case Launch::Quarto:
        return QString(R"(.reprise$delegate("quarto", c("render", %1)))").arg(entry);
    case Launch::Targets:
        return QString(".reprise$run_targets(%1)").arg(entry);
    case Launch::Drake:
        return QString(".reprise$run_drake(%1)").arg(entry);
    }
    return {};
}

QString callForRecipe(const Step& step)
{
    const QString recipe = stringLiteral(fromWorkingFolder(step, step.runBy));
    if (isMakefile(step.runBy))
        return QString(".reprise$run_make(%1)").arg(recipe);
    if (!isBookRecipe(step.runBy))
        return QString(R"(.reprise$delegate("bash", %1))").arg(recipe);
    return nameOfPath(step.runBy).startsWith("_quarto.") ? R"(.reprise$delegate("quarto", "render"))"
                                                         : R"(invisible(bookdown::render_book("index.Rmd")))";
}

} // namespace

std::vector<PlannedProcess> processesOf(const std::vector<Step>& steps)
{
    std::vector<PlannedProcess> processes;
    for (size_t place = 0; place < steps.size(); ++place) {
        const Step& step = steps[place];
        if (place == 0 || step.runBy != steps[place - 1].runBy || (step.runBy.isEmpty() && !step.sharesProcess))
            processes.emplace_back();
        if (step.skipped.isEmpty()) {
            processes.back().steps.push_back(step);
            processes.back().places.push_back(place);
        }
    }
    std::erase_if(processes, [](const PlannedProcess& process) { return process.steps.empty(); });
    return processes;
}

QString entryFromWorkingFolder(const Step& step)
{
    return fromWorkingFolder(step, step.entry);
}

QString fromWorkingFolder(const Step& step, const QString& file)
{
    const QString path = QDir(projectMount + u'/' + step.workingFolder).relativeFilePath(projectMount + u'/' + file);
    return path.startsWith(u'-') || path.startsWith(u'~') ? "./" + path : path;
}

std::optional<QByteArray> driverFor(ProcessSteps steps)
{
    if (!steps.front().runBy.isEmpty())
        return callForRecipe(steps.front()).toUtf8() + '\n';
    if (steps.size() == 1 && steps.front().launch == Launch::Rscript)
        return std::nullopt;
    QString driver;
    for (size_t i = 0; i < steps.size(); ++i) {
        const QString call = callFor(steps[i], i == 0);
        const bool moves = i > 0 && steps[i].workingFolder != steps[i - 1].workingFolder;
        driver += (moves ? QString("{ setwd(%1); %2 }").arg(inContainer(steps[i].workingFolder), call) : call) + u'\n';
    }
    return driver.toUtf8();
}

} // namespace reprise
