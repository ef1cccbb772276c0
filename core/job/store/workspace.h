#pragma once

#include "base/file_lock.h"
#include "history/history.h"
#include "job/job.h"
#include "job/store/record.h"
#include "job/store/working_copy.h"

#include <span>

namespace reprise
{

/// A job's folder, record and history: the state that the parts of Job share. Private to this module.
class JobWorkspace
{
public:
    /// Freezes the project and its references. Leaves nothing behind when it fails.
    static Result<std::unique_ptr<JobWorkspace>> create(const JobOptions& options, const Task& task);
    static Result<std::unique_ptr<JobWorkspace>> open(const QString& id);
    /// An independent job that has not run, at one of this job's commits. A scratch one lies inside this job's folder,
    /// is not listed, and is the caller's to remove.
    enum class Fork { Stored, Scratch };
    Result<std::unique_ptr<JobWorkspace>> fork(const QString& commit, Fork kind, const Task& task) const;
    JobWorkspace(JobRecord stored, History commits, std::unique_ptr<FileLock> lock);
    ~JobWorkspace();

    const JobRecord& record() const { return m_record; }
    /// The only way to change the record. When it cannot be saved, it stays as it was.
    Result<> change(const std::function<void(JobRecord&)>& edit);
    /// Worked out once for each change of the record or the head.
    Result<JobState> state() const;

    QString path(const QString& name) const { return jobsFolder() + u'/' + m_record.id + u'/' + name; }
    /// Every file of the project as it was opened, references too. Never mounted.
    QString frozenFolder() const { return path("snapshot"); }
    QString referenceFolder() const { return path("references"); }
    QString runFolder(int number) const { return path(QString("runs/%1").arg(number)); }
    QString outputFolder(int number) const { return runFolder(number) + "/outputs"; }
    QString consoleFolder(int number) const { return runFolder(number) + "/console"; }
    QString logFile(int number) const { return runFolder(number) + "/log.txt"; }
    /// What a run gets in place of a workbook that it updates.
    QString blankedFile(const QString& workbook) const { return path("blanked/" + workbook); }
    QString articleFile() const { return m_record.article.isEmpty() ? QString() : path("article/" + m_record.article); }
    /// What the original held when the job began.
    QString openedCommit() const
    {
        return m_record.openedCommit.isEmpty() ? m_history.baseline() : m_record.openedCommit;
    }
    /// To be called when the head or the initial plan was changed from outside.
    Result<> readHead();

    // The head commit.
    const QString& head() const { return m_head; }
    const QString& contentId() const { return m_record.contentId; }
    const std::map<QString, QByteArray>& committedFiles() const { return m_committedFiles; }
    const Plan& plan() const { return m_plan; }
    Result<Plan> planAt(const QString& commit) const;
    Project project() const;
    /// The R code of the head commit.
    const Program& program() const { return m_program; }
    VisibleFiles visibleFiles() const;
    bool isCurrent(const RunRecord& run) const { return m_record.isCurrent(run); }

    /// Only code may be edited, and only code or an empty .gitkeep created.
    Result<> mayEdit(const QString& path) const;
    Result<> commit(const FileEdits& edits, const Attribution& attribution, const Task& task = {});
    Result<> stepBack(const QString& commit, const QString& why);

    /// With the packages that the head's code names.
    Result<Environment> environment(const Task& task);
    /// Makes the next environment() try again for packages that could not be had.
    void retryPackages()
    {
        std::erase_if(m_prepared, [](const auto& prepared) { return !prepared.environment.record.problems.isEmpty(); });
    }

    const History& history() const { return m_history; }
    WorkingCopy& workingCopy() { return m_workingCopy; }
    /// For steps that start early.
    std::span<WorkingCopy> spareCopies(int count);

private:
    /// `files` are those of the history's head.
    Result<> takeHead(std::map<QString, QByteArray> files);
    Result<Plan> planIn(const std::map<QString, QByteArray>& files) const;

    /// Until then the job has no job.json, so one that is cut off while it is made cannot be opened.
    Result<> startSaving();
    Result<JobState> workOutState() const;
    QStringList folders() const;

    JobRecord m_record;
    History m_history;
    WorkingCopy m_workingCopy;
    std::vector<WorkingCopy> m_spareCopies;
    bool m_saves = false;
    mutable std::optional<JobState> m_state;
    std::unique_ptr<FileLock> m_lock;
    QString m_head;
    std::map<QString, QByteArray> m_committedFiles;
    Program m_program;
    Plan m_plan;
    struct PreparedEnvironment {
        EnvironmentSpec spec;
        Needs needs;
        Environment environment;
        QString contentId; ///< the last one that it was found to fit
    };
    std::vector<PreparedEnvironment> m_prepared; ///< all so far, since a repair steps back to them
};

} // namespace reprise
