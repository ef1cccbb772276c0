#pragma once

#include "program/dependence.h"
#include "run/run.h"

namespace reprise
{

inline RunOutline outlineOfRun(const std::vector<EntryScript>& entries, const RunResult& run)
{
    RunOutline outline{entries};
    for (const auto& [file, position] : run.filesWritten)
        outline.writers[file] = {position.file, position.line};
    for (const auto& [file, positions] : run.readers)
        for (const SourcePosition& position : positions)
            outline.readers[file].push_back({position.file, position.line});
    return outline;
}

} // namespace reprise
