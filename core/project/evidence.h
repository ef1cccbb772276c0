#pragma once

#include "project/project.h"

namespace reprise
{

/// One use of a shipped file, at its place in the run.
struct Touch {
    const FileUse* use = nullptr;
    Fit fit = Fit::Exact;
    int order = 0;        ///< later uses have higher numbers; scripts outside the plan come last
    bool planned = false; ///< a step that runs gets here

    QString place() const { return QString("%1:%2").arg(use->script).arg(use->line); }
};

/// What the code does to one shipped file.
struct Evidence {
    std::vector<Touch> reads;
    std::vector<Touch> writes;
    std::vector<Touch> mentions;
    bool isDownloaded = false;
    bool isSourced = false;        ///< by a step that runs
    bool isCache = false;          ///< a script tests whether it exists, and computes it if not
    bool isTestedFor = false;      ///< a script tests whether it exists, or catches the error of reading it
    bool isReadOrComputed = false; ///< where the code does not read it, it computes something instead
    bool namesakeOfOutput = false; ///< the code writes a file of this name, here or elsewhere
};

/// By file. The result points into `uses`.
std::map<QString, Evidence> gatherEvidence(const Project& project, const Plan& plan, const FileUses& uses);

/// The names of the files that R code writes in comments and in chunks that are not run, each with its script.
std::map<QString, QString> namesWrittenInDeadCode(const Project& project);

/// Whether the code computes with what this use reads, rather than only copying, printing or saving it.
bool feedsAnalysis(const Project& project, const FileUse& use);

} // namespace reprise
