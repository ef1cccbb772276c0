#pragma once

#include "program/script_facts.h"
#include "project/project.h"

namespace reprise
{

/// A script that may become a step.
struct Candidate {
    const Script* script = nullptr;
    const std::vector<FileUse>* uses = nullptr;
    ScriptFacts facts;
    QStringList sources;
    Step step;
    std::map<QString, QString> needs; ///< earlier entries, each with why
    QStringList sessionNeeds;         ///< those whose R session it goes on in

    bool does(FileUse::Kind kind) const { return std::ranges::count(*uses, kind, &FileUse::kind) > 0; }
};

/// Every script by its path, with its working folder, its launch and the scripts that it runs.
std::map<QString, Candidate> readCandidates(const Project& project);

} // namespace reprise
