#pragma once

#include "run/trace.h"

namespace reprise
{

/// How one R process ended.
struct ProcessOutcome {
    const Trace& trace;
    ProcessResult process;
    Limits limits;
    QString log;
    QString projectFolder;
    QStringList scriptsRead;
};

/// In order. None only when the runner saw no part fail and the last statement finish, and R then exited with status 0.
std::vector<Failure> diagnose(const ProcessOutcome& outcome);

} // namespace reprise
