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
    QString recipe;                   ///< the file, not R, that lists it

    bool isPipeline() const { return step.launch == Launch::Targets || step.launch == Launch::Drake; }
    bool does(FileUse::Kind kind) const { return std::ranges::count(*uses, kind, &FileUse::kind) > 0; }
};

/// How a script is run, as far as its name tells.
Launch launchByName(const QString& path);

/// Every script by its path, with its working folder, its launch and the scripts that it runs.
std::map<QString, Candidate> readCandidates(const Project& project);

} // namespace reprise
