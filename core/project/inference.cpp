#include "base/paths.h"
#include "project/file_kinds.h"
#include "project/ordering.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

using enum FileUse::Kind;

bool isNamedAsMaster(const QString& path)
{
    static const QRegularExpression master("master|main|make|run|batch|replicat|reproduc|^[0_-]*all");
    return master.match(stemOfPath(path).toLower()).hasMatch();
}

class Planner
{
public:
    explicit Planner(const Project& project) : m_project(project), m_all(readCandidates(project)) {}

    Plan given(const QStringList& entries)
    {
        Candidates steps;
        for (const QString& entry : entries) {
            steps.push_back(&m_all.at(entry));
            steps.back()->step.reason = "Given as an entry.";
        }
        findNeeds(steps, true);
        return finished(steps);
    }

    Plan inferred()
    {
        Candidates steps = chooseEntries();
        sortByHints(steps, m_project);
        findNeeds(steps, false);
        // A script that only defines things earns its place by being needed.
        const bool anyActs = std::ranges::any_of(steps, [](const Candidate* one) { return !one->facts.onlyDefines; });
        const Candidates all = steps;
        std::erase_if(steps, [&](const Candidate* one) {
            const auto needsIt = [&](const Candidate* other) { return other->needs.contains(one->step.entry); };
            if (!anyActs || !one->facts.onlyDefines || std::ranges::any_of(all, needsIt))
                return false;
            m_leftOut[one->step.entry] = one->facts.installsPackages
                                             ? "It only installs packages, which is done before the run."
                                             : "It only defines things that no step uses.";
            return true;
        });
        return finished(sortedByNeeds(steps));
    }

private:
    QString whyNoEntry(const Candidate& candidate) const
    {
        const QString& path = candidate.step.entry;
        if (isToolScript(path))
            return "It belongs to a tool, not to the analysis.";
        if (isInOldFolder(path))
            return "It is in a folder of old files.";
        if (isReadme(path))
            return "It is documentation.";
        if (candidate.facts.startsApp)
            return "It starts an interactive app.";
        return {};
    }

    Candidates chooseEntries()
    {
        QSet<QString> sourced;
        const Candidate* master = nullptr;
        for (const auto& [path, candidate] : m_all) {
            if (!whyNoEntry(candidate).isEmpty())
                continue;
            for (const QString& source : candidate.sources)
                if (!m_all.at(source).sources.contains(path) || path < source)
                    sourced << source;
            const auto acts = [&](const QString& source) { return !m_all.at(source).facts.onlyDefines; };
            if (isNamedAsMaster(path) && std::ranges::count_if(candidate.sources, acts) >= 2 &&
                (!master || candidate.sources.size() > master->sources.size()))
                master = &candidate;
        }
        const FileIndex files(m_project.files);
        Candidates entries;
        for (auto& [path, candidate] : m_all) {
            if (sourced.contains(path))
                continue;
            QString why = whyNoEntry(candidate);
            const auto writesShipped = [&](const FileUse& use) {
                return use.kind == Write && !files.find(use).empty();
            };
            if (why.isEmpty() && master && master != &candidate && std::ranges::none_of(*candidate.uses, writesShipped))
                why = QString("The master script %1 does not call it.").arg(master->step.entry);
            if (why.isEmpty())
                entries.push_back(&candidate);
            else
                m_leftOut[path] = why;
            if (!candidate.sources.isEmpty())
                candidate.step.reason = QString(master == &candidate ? "The master script: it runs %1." : "It runs %1.")
                                            .arg(counted(candidate.sources.size(), "other script"));
        }
        if (entries.empty())
            for (const auto& [path, why] : std::exchange(m_leftOut, {}))
                entries.push_back(&m_all.at(path));
        return entries;
    }

    Plan finished(const Candidates& ordered) const
    {
        Plan plan;
        plan.leftOut = m_leftOut;
        for (const Candidate* one : ordered) {
            Step step = one->step;
            QStringList reasons;
            for (const Step& earlier : plan.steps) {
                if (one->needs.contains(earlier.entry)) {
                    step.after << earlier.entry;
                    reasons << one->needs.at(earlier.entry);
                }
            }
            if (!reasons.isEmpty())
                step.reason = reasons.join(u' ');
            const auto first = std::ranges::find_if(
                plan.steps, [&](const Step& earlier) { return one->sessionNeeds.contains(earlier.entry); });
            step.sharesProcess = first != plan.steps.end();
            if (step.sharesProcess)
                for (Step& between : std::ranges::subrange(first + 1, plan.steps.end()))
                    if (!std::exchange(between.sharesProcess, true))
                        between.reason += QString(" It stays in the R session that %1 goes on in.").arg(step.entry);
            plan.steps.push_back(step);
        }
        return plan;
    }

    const Project& m_project;
    std::map<QString, Candidate> m_all;
    std::map<QString, QString> m_leftOut;
};

} // namespace

Result<Plan> inferPlan(const Project& project, const QStringList& entries)
{
    QStringList paths;
    for (const QString& entry : entries) {
        const QString fromHere = QDir(project.root).relativeFilePath(QFileInfo(entry).canonicalFilePath());
        paths << (project.script(QDir::cleanPath(entry)) ? QDir::cleanPath(entry) : fromHere);
        if (!project.script(paths.last()))
            return fail(QString("The project has no R script %1.").arg(entry),
                        QString("Give its path inside the project, such as %1.").arg(project.scripts().front().path()));
    }
    Planner planner(project);
    return paths.isEmpty() ? planner.inferred() : planner.given(paths);
}

} // namespace reprise
