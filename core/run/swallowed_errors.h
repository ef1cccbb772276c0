#pragma once

#include "run/run.h"

namespace reprise
{

/// What an R process, its forks and its children have left.
struct EndedProcess {
    QString exchangeFolder;
    QString projectFolder;
    QStringList scriptsRead;
    std::function<SourcePosition(int tick)> statementAt;
};

/// One for each line of project code, with the tick of the statement that was in progress.
std::vector<std::pair<int, SwallowedError>> readSwallowedErrors(const EndedProcess& process);

} // namespace reprise
