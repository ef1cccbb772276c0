#pragma once

#include "bench/experiment/trial_result.h"

namespace reprise::bench
{

bool isExperimentFolder(const QString& folder);
/// A new place among the user's data.
QString newExperimentFolder();

/// An experiment's folder. Each trial has files of its own, written whole or not at all, so any number of processes
/// on any number of machines may share the folder, and a kill loses only the trials under way.
class Experiment
{
public:
    /// Starts an experiment in a new folder, or goes on with the same one there. Refuses any other.
    static Result<Experiment> create(const QString& folder, const Design& design);
    static Result<Experiment> open(const QString& folder);
    /// Whether create() could use the folder without mixing with the user's files.
    static Result<> checkFolder(const QString& folder);

    const QString& folder() const { return m_folder; }
    const Design& design() const { return m_design; }

    /// A damaged file counts as absent, so that its trial is run again.
    Result<TrialResults> results() const;
    Result<std::optional<TrialResult>> resultOf(int trial) const;
    Result<> record(TrialResult result) const;

    /// By all runs so far, with what trials spent before they were killed or left open.
    qint64 tokensSpent() const;
    Result<> recordTokens(const QString& run, qint64 tokens) const;

    /// For all runs together; 0 for none. It is stored, so that going on never lifts it by oversight.
    qint64 tokenBudget() const;
    Result<> setTokenBudget(qint64 tokens) const;

    /// Takes over the results that this experiment lacks, and returns their number.
    Result<int> merge(const Experiment& other) const;

    /// Where a trial's job is kept; see job_archive.h.
    QString archiveOf(int trial) const;
    QString sharedFiles() const { return m_folder + "/jobs/shared"; }

private:
    Experiment(QString folder, Design design);
    QString resultFile(int trial) const;

    QString m_folder;
    Design m_design;
    QString m_fingerprint;
};

} // namespace reprise::bench
