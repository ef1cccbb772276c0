#pragma once

#include "ui/session/job_session.h"
#include "ui/theme/theme.h"

namespace reprise
{

/// What a page or panel may ask of whatever shows it.
class PageHost
{
public:
    virtual ~PageHost() = default;

    virtual const JobSession& session() const = 0;
    /// Closes the present job, and shows the new one.
    virtual void openJob(JobSession::Opener opener) = 0;
    /// The model and prompt settings.
    virtual RepairOptions repairOptions() = 0;
    virtual void showSettings() = 0;
    virtual void showTool(const QString& name) = 0;
    virtual void leaveTool() = 0;
    virtual void showMessage(Tone tone, const QString& message, const QString& advice = {}) = 0;

    // These do nothing while no job is open.
    /// On the job's thread, after saving what was typed in the editor.
    virtual void perform(const QString& title, JobSession::Work work, JobSession::Then then = {}) = 0;
    virtual void run() = 0;
    virtual void goTo(const SourcePosition& position) = 0;
};

} // namespace reprise
