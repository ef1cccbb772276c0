#include "environment/sources.h"
#include "job/running/job_workbench.h"
#include "job/running/setting_aside.h"
#include "job/running/version_search.h"
#include "project/forecast.h"
#include "repair/rules/rule_repairer.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr SearchBudget repairBudget{3, std::chrono::minutes(30)};
/// Another time costs a whole run, while an edit goes on from a checkpoint. So a slower project is ported first, and
/// gets another time only for a plain sign of a change. Its report offers other versions as an experiment.
constexpr double longestRunToRepeatSeconds = 150;
constexpr std::array yearsBack{4, 6};

constexpr std::pair<const char*, const char*> lastVersionsThatAllowed[] = {{"condition has length > 1", "4.1.3"},
                                                                           {"in coercion to 'logical(1)'", "4.2.3"}};

QString wordsOf(const Failure& failure)
{
    return (QStringList{failure.message, failure.explanation} + failure.warnings).join(u' ').simplified();
}

bool showsChangedInterface(const Failure& failure)
{
    static const QRegularExpression changed(
        R"(defunct|deprecated|no longer|was removed|not an exported object|is not exported|unused arguments?\b|)"
        R"(condition has length > 1|in coercion to 'logical\(1\)'|must be empty|ggplot2? object|ggproto)",
        QRegularExpression::CaseInsensitiveOption);
    return failure.message.contains(changed);
}

/// In a project that is known to be old, most errors may come from a change, also from one in R itself.
bool mayBeMendedByTime(const Failure& failure, const Era& era)
{
    static const QRegularExpression outside(
        R"(No such file|does not exist|doesn't exist|(?:cannot|Failed to|unable to) open|can(?:'|no)t find directory|)"
        R"(resolve host|URL|RStudio|font|TeX|pandoc|quarto ended)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression absentObject("object .+ not found");
    if (failure.kind != Failure::Kind::Error)
        return false;
    return showsChangedInterface(failure) || !lastDayOnCran(failure.absentPackage()).isEmpty() ||
           (!wordsOf(failure).contains(outside) && failure.absentPackage().isEmpty() &&
            ((!era.clues.empty() && !failure.message.contains(absentObject)) || !failure.package.isEmpty() ||
             failure.message.contains("could not find function")));
}

bool isSlow(const Attempt& attempt)
{
    return attempt.run.secondsOfSteps() > longestRunToRepeatSeconds;
}

std::vector<const Failure*> failuresOfTime(const Attempt& attempt, const Era& era)
{
    std::vector<const Failure*> failures;
    for (const StepResult& step : attempt.run.steps) {
        if (step.failure && mayBeMendedByTime(*step.failure, era) &&
            (!isSlow(attempt) || showsChangedInterface(*step.failure) || !step.failure->absentPackage().isEmpty()))
            failures.push_back(&*step.failure);
        else if (step.failure && !step.failure->absentPackage().isEmpty())
            break; // no time has that package, and later failures may only follow from it
    }
    return failures;
}

bool callsForAnotherTime(const Attempt& attempt, const Era& era)
{
    const auto differs = [](const OutputStatus& output) { return !output.matches && !output.writtenBy.file.isEmpty(); };
    return attempt.run.failure() ? !failuresOfTime(attempt, era).empty()
                                 : !isSlow(attempt) && std::ranges::any_of(attempt.outputs, differs);
}

/// Differing outputs count as one reason, whichever they are.
QString reasonOf(const Attempt& attempt)
{
    return attempt.run.failure() ? attempt.run.failure()->message : QString();
}

class RulesWithOwnTime : public Repairer
{
public:
    RulesWithOwnTime(JobWorkspace& workspace, JobWorkbench& workbench, bool isLastRung)
        : m_workspace(workspace),
          m_workbench(workbench),
          m_isLastRung(isLastRung),
          m_declared(findDeclaredEra(workspace.project()))
    {
    }

    RepairNotes repair(Workbench& workbench, const Task& task) override
    {
        RepairNotes before;
        if (mayChooseTime()) {
            const RepairNotes notes = makeRuleRepairer(Porting::LeftOut)->repair(workbench, task);
            before.notes << notes.notes;
            before.category = before.category.isEmpty() ? notes.category : before.category;
            if (notes.error || notes.obstacle == RepairNotes::Obstacle::MissingData)
                return after(before, notes);
            // No other time helps a script that cannot run here at all.
            const auto attempt = workbench.attempt();
            if (attempt && attempt->run.failure() &&
                wouldSetAside(m_workspace, attempt->run, m_isLastRung && notes.obstacle == RepairNotes::Obstacle::None))
                return after(before, notes);
            // A project that declares its time is as near to it as can be had.
            const bool portsFirst =
                attempt && (isSlow(*attempt) ||
                            (declaresItsTime() && !lacksDeclaredPackage(*attempt) && !earlierStandIn(*attempt)));
            const Result<QStringList> searched = portsFirst ? QStringList() : searchOwnTime(task);
            if (!searched)
                return after(before, {.error = searched.error()});
            before.notes << *searched;
        }
        const RepairNotes ported = after(before, makeRuleRepairer()->repair(workbench, task));
        if (ported.error || !mayChooseTime())
            return ported;
        // Porting may have uncovered a failure inside a package, which no edit can mend.
        const QString head = workbench.head();
        const Result<QStringList> searched = searchOwnTime(task);
        RepairNotes notes = ported;
        notes.notes << searched.value_or(QStringList());
        if (!searched)
            notes.error = searched.error();
        return workbench.head() == head ? notes : after(notes, makeRuleRepairer()->repair(workbench, task));
    }

private:
    static RepairNotes after(const RepairNotes& before, RepairNotes notes)
    {
        notes.notes = before.notes + notes.notes;
        if (!before.category.isEmpty())
            notes.category = before.category;
        return notes;
    }

    bool declaresItsTime() const { return !m_declared.clues.empty(); }

    bool lacksDeclaredPackage(const Attempt& attempt) const
    {
        const auto lacksPackage = [](const StepResult& step) {
            return step.failure && (!step.failure->absentPackage().isEmpty() ||
                                    step.failure->message.contains(
                                        QRegularExpression("namespace load failed|not provided by package")));
        };
        return std::ranges::any_of(attempt.run.steps, lacksPackage) && declaresItsTime();
    }

    std::optional<VersionCandidate> earlierStandIn(const Attempt& attempt) const
    {
        const auto environment = m_workbench.environment();
        return environment ? withEarlierStandIn(m_workspace.plan().environment, environment->record, attempt,
                                                m_declared.packages)
                           : std::nullopt;
    }

    /// Not where a person, an earlier search or a lockfile that could be followed has chosen it.
    bool mayChooseTime() const
    {
        const EnvironmentSpec& spec = m_workspace.plan().environment;
        if (spec.kind != u"auto" || !spec.date.isEmpty() || installingIsOff())
            return false;
        if (!declaresItsTime())
            return true;
        const auto environment = m_workbench.environment();
        return environment && !environment->record.problems.isEmpty();
    }

    Result<QStringList> searchOwnTime(const Task& task)
    {
        const Attempt attempt = TRY(m_workbench.attempt());
        const Era era = findEra(m_workspace.project(), m_workspace.record().original);
        // A candidate that failed at an obstacle may do well once that is gone.
        const auto callsForMore = [&](const Attempt& best) {
            return callsForAnotherTime(best, era) || lacksDeclaredPackage(best);
        };
        if (!callsForMore(attempt) || m_searchedAt.contains(reasonOf(attempt)) || m_searchedAt.size() >= 2)
            return QStringList();
        const EnvironmentRecord record = TRY(m_workbench.environment()).record;
        auto candidates = ownTimeCandidates(m_workspace.plan().environment, record, attempt, era);
        // That time is the one that has just failed.
        if (declaresItsTime())
            std::erase_if(candidates,
                          [&](const VersionCandidate& candidate) { return candidate.spec.date == era.date; });
        if (const auto earlier = earlierStandIn(attempt))
            candidates = {*earlier};
        if (lacksDeclaredPackage(attempt)) {
            EnvironmentSpec today = m_workspace.plan().environment;
            today.date = QDate::currentDate().toString(Qt::ISODate);
            today.kind = "conda:" + rVersionOn(today.date).section(u'.', 0, 0);
            candidates.insert(candidates.begin(), {today, "not all packages of the project's time can be had"});
        }
        if (candidates.empty())
            return QStringList();
        m_searchedAt << reasonOf(attempt);
        return tryVersions(
            m_workspace, m_workbench, candidates, repairBudget,
            [&](const Attempt& best, Verdict) { return callsForMore(best); }, task);
    }

    JobWorkspace& m_workspace;
    JobWorkbench& m_workbench;
    bool m_isLastRung;
    const Era m_declared;
    QStringList m_searchedAt;
};

} // namespace

std::vector<VersionCandidate> ownTimeCandidates(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                const Attempt& attempt, const Era& era)
{
    static const QRegularExpression deprecation(R"(deprecated in ([\w.]+) (\d+\.\d+))");
    std::vector<VersionCandidate> candidates;
    const auto add = [&](const QString& rVersion, const QString& day, const QString& why) {
        EnvironmentSpec spec = current;
        spec.kind = "conda:" + (rVersion.isEmpty() ? rVersionOn(day) : rVersion);
        spec.date = day;
        if (!day.isEmpty() && std::ranges::count(candidates, spec, &VersionCandidate::spec) == 0)
            candidates.push_back({spec, why});
    };
    if (!callsForAnotherTime(attempt, era))
        return {};
    if (!era.clues.empty())
        add(era.rVersion, era.date, "the project's time, by " + era.clues[0].source);
    for (const Failure* failure : failuresOfTime(attempt, era)) {
        QString package = failure->package;
        if (const auto said = deprecation.match(wordsOf(*failure)); said.hasMatch()) {
            package = said.captured(1);
            add({}, dayBeforeSeriesOf(package, said.captured(2)),
                QString("%1 %2 changed what the code uses").arg(package, said.captured(2)));
        }
        for (const auto& [message, rVersion] : lastVersionsThatAllowed)
            if (failure->message.contains(message))
                add(rVersion, lastDayOf(rVersion), QString("R after %1 no longer allows this").arg(rVersion));
        add({}, lastDayOnCran(failure->absentPackage()), failure->absentPackage() + " has left CRAN");
        // With no sign of a change, an error inside a package is mostly the code's own.
        if (const auto used = record.packages.find(package);
            used != record.packages.end() && (showsChangedInterface(*failure) || !era.clues.empty()))
            add({}, dayBeforeSeriesOf(package, used->second),
                QString("the error arose in %1 %2").arg(package, used->second));
    }
    // With no date, or where that time's packages cannot be had, a few years back is the best guess.
    if (std::ranges::any_of(failuresOfTime(attempt, era), [&](const Failure* failure) {
            return showsChangedInterface(*failure) || !era.clues.empty();
        })) {
        for (const int years : yearsBack) {
            const QString day = lastDayOf(rVersionOn(QDate::currentDate().addYears(-years).toString(Qt::ISODate)));
            if (era.clues.empty() || day > era.date)
                add({}, day, QString("the packages of about %1 years ago may still allow this").arg(years));
        }
    }
    // The nearer to the project's time, the likelier.
    if (!era.clues.empty())
        std::ranges::stable_sort(candidates, {}, [&](const VersionCandidate& candidate) {
            return std::abs(
                QDate::fromString(candidate.spec.date, Qt::ISODate).daysTo(QDate::fromString(era.date, Qt::ISODate)));
        });
    candidates.resize(std::min<size_t>(candidates.size(), repairBudget.runs));
    return candidates;
}

std::optional<VersionCandidate> fittedToPulledPackage(const VersionCandidate& tried, const EnvironmentRecord& record,
                                                      const QString& failedPackage, const EnvironmentRecord& today)
{
    const QDate lastDayOfR = QDate::fromString(lastDayOf(minorVersionOf(record.rVersion)), Qt::ISODate);
    QString latest = std::max(tried.spec.date, lastDayOfR.addMonths(15).toString(Qt::ISODate));
    QString pulled;
    for (const auto& [package, version] : record.packages)
        if (releaseDayOf(package, version) > latest && !lastDayOfSeries(package, version).isEmpty())
            std::tie(pulled, latest) = std::pair(package, releaseDayOf(package, version));
    if (pulled.isEmpty() || tried.spec.date.isEmpty())
        return std::nullopt;

    const QString& version = record.packages.at(pulled);
    VersionCandidate fitted{tried.spec,
                            QString("the project's packages can be had only with %1 %2").arg(pulled, version)};
    const auto newest = today.packages.find(failedPackage);
    if (failedPackage != pulled && newest != today.packages.end() && record.packages.contains(failedPackage) &&
        releaseDayOf(failedPackage, newest->second).isEmpty() &&
        compareVersions(record.packages.at(failedPackage), newest->second) < 0) {
        fitted.spec.packages << failedPackage + u'@' + newest->second;
        fitted.why += QString(", which needs a later %1").arg(failedPackage);
    } else {
        fitted.spec.date = lastDayOfSeries(pulled, version);
        fitted.spec.kind = "conda:" + rVersionOn(fitted.spec.date);
    }
    return fitted;
}

std::optional<VersionCandidate> withEarlierStandIn(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                   const Attempt& attempt,
                                                   const std::map<QString, QString>& lockedVersions)
{
    for (const Failure* failure : failuresOfTime(attempt, {})) {
        const auto locked = lockedVersions.find(failure->package);
        const auto used = record.packages.find(failure->package);
        if (locked == lockedVersions.end() || used == record.packages.end())
            continue;
        const QString earlier = versionBeforeSeriesOf(used->first, used->second);
        if (earlier.isEmpty() || compareVersions(earlier, locked->second) < 0)
            continue;
        VersionCandidate candidate{
            current,
            QString("the error arose in %1 %2, which stands in for %3").arg(used->first, used->second, locked->second)};
        candidate.spec.packages << used->first + u'@' + earlier;
        return candidate;
    }
    return std::nullopt;
}

std::unique_ptr<Repairer> makeRulesWithOwnTime(JobWorkspace& workspace, JobWorkbench& workbench, bool isLastRung)
{
    return std::make_unique<RulesWithOwnTime>(workspace, workbench, isLastRung);
}

} // namespace reprise
