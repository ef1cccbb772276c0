#include "ui/session/flag_cache.h"

namespace reprise
{
namespace
{

/// Empty while a report has the flags.
QString flagSubjectOf(const JobState& state)
{
    if (state.commits.empty() || (state.report && !state.reportIsStale))
        return {};
    return QStringList{state.id, state.commits.back().id, state.referenceSource, state.article}.join(u'\n');
}

} // namespace

Result<std::vector<Flag>> FlagCache::of(const Job& job)
{
    if (const QString subject = flagSubjectOf(TRY(job.state())); subject.isEmpty() || subject != m_subject) {
        m_flags = TRY(job.flags());
        m_subject = subject;
    }
    return m_flags;
}

bool FlagCache::areSlowToFind(const Job& job) const
{
    const JobState state = job.state().value_or(JobState());
    const QString subject = flagSubjectOf(state);
    return !subject.isEmpty() && subject != m_subject &&
           std::ranges::any_of(
               state.changes, [](const FileChange& change) { return change.after && change.after->size() > 50 * KiB; });
}

} // namespace reprise
