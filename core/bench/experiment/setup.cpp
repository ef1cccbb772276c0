#include "bench/experiment/setup.h"

#include "base/text.h"
#include "bench/inject/manifest.h"
#include "compare/values/column_plan.h"

#include <QDir>

namespace reprise::bench
{
namespace
{

bool isWanted(const Case& one, const CaseSources& sources)
{
    const auto fits = [&](const QString& pattern) { return matchesWildcard(u'*' + pattern + u'*', one.name); };
    return (sources.categories.isEmpty() || sources.categories.contains(one.category, Qt::CaseInsensitive)) &&
           (sources.patterns.isEmpty() || std::ranges::any_of(sources.patterns, fits));
}

Result<std::vector<Case>> gatherCases(const CaseSources& sources, const QString& folder, const Task& task)
{
    std::vector<Case> cases;
    if (sources.builtin)
        for (const CaseFolder& made : TRY(generateBenchmark(folder + "/own-cases", {sources.sample}, task)))
            std::ranges::move(TRY(findCases(made.path, task)), std::back_inserter(cases));
    for (qsizetype i = 0; i < sources.folders.size(); ++i) {
        const QString scratch = QString("%1/unpacked-hand-ins/%2").arg(folder, QString::number(i + 1));
        for (Case& one : TRY(sources.keys.isEmpty() ? findCases(sources.folders[i], task)
                                                    : findHandIns(sources.folders[i], sources.keys, scratch))) {
            const auto isSame = [&](const Case& known) { return known.project == one.project; };
            if (one.origin == Origin::HandIn || one.project.isEmpty() || std::ranges::none_of(cases, isSame))
                cases.push_back(std::move(one));
        }
    }
    return cases;
}

void makeNamesUnique(std::vector<Case>& cases)
{
    std::map<QString, int> seen;
    for (Case& one : cases)
        if (const int times = ++seen[one.name]; times > 1)
            one.name += QString(" (%1)").arg(times);
}

} // namespace

Result<Experiment> setUpExperiment(const Setup& setup, const Task& task)
{
    const CaseSources& sources = setup.sources;
    Matrix matrix = setup.matrix;
    if (!sources.keys.isEmpty()) {
        if (sources.builtin || std::ranges::count(matrix.methods, ArmMethod::None) < std::ssize(matrix.methods))
            return fail("Hand-ins are checked as they are, and by themselves.",
                        "Leave out the methods of repair and the built-in cases.");
        matrix.methods = {ArmMethod::None};
    }
    Design design = TRY(designFor(matrix, setup.conditions));
    TRY(Experiment::checkFolder(setup.folder));
    if (!sources.builtin && sources.folders.isEmpty())
        return fail("The experiment has no cases.", "Name a folder of cases or packages, or take the built-in ones.");

    design.cases = TRY(gatherCases(sources, QDir(setup.folder).absolutePath(), task));
    const qsizetype found = std::ssize(design.cases);
    std::erase_if(design.cases, [&](const Case& one) { return !isWanted(one, sources); });
    if (design.cases.empty())
        return fail(QString("Of %1, none has the wanted category and name.").arg(counted(found, "case")),
                    "The categories are A, B, C and silent. Real packages have none.");
    makeNamesUnique(design.cases);
    task.progress(QString("Reading %1.").arg(counted(std::ssize(design.cases), "case")));
    for (Case& one : design.cases) {
        if (task.stopped())
            return cancelled();
        one.digest = digestOf(one);
    }
    return Experiment::create(setup.folder, design);
}

} // namespace reprise::bench
