#pragma once

#include "base/task.h"
#include "program/program.h"
#include "project/plan.h"

namespace reprise
{

/// What can be known of a project folder without running anything.
struct Project {
    QString root;
    QStringList files;    ///< regular files, relative and sorted, without .git and system litter
    QStringList folders;  ///< empty ones too
    Program code;         ///< every R script and R document
    QStringList warnings; ///< for the user: links that were left out, Git LFS pointers

    const Program& program() const { return code; }
    const std::vector<Script>& scripts() const { return code.scripts(); }
    /// Null when there is no such script.
    const Script* script(const QString& path) const { return code.script(path); }
};

/// Fails, with advice, when there is no such folder or no R script in it.
Result<Project> scanProject(const QString& root);

/// The files of `root` with the scripts of `codeFolder`: a job's frozen data beside its committed code.
Project scanWithCode(const QString& root, const QString& codeFolder);

/// With `entries`, exactly those scripts in that order; otherwise the entries are inferred too.
Result<Plan> inferPlan(const Project& project, const QStringList& entries = {});

/// The project's reprise.toml where it has one, else the inferred plan. `entries` replace the file's steps.
Result<Plan> loadPlan(const Project& project, const QStringList& entries = {});

/// A file's place in the job. Whatever is withheld never enters the working copy.
struct FileRole {
    QString path;
    Role role = Role::Input;
    bool withheld = false;
    bool compared = false; ///< the run is expected to write it again
    QString reason;
    bool comparedIfWritten = false; ///< no code is known to write it, but a run may

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("role", self.role);
        field("withheld", self.withheld);
        field("compared", self.compared);
        field("reason", self.reason);
        field("compared_if_written", self.comparedIfWritten);
    }
};

/// A role for every file. With a `referenceFolder`, shipped outputs are still withheld but none is compared.
Result<std::vector<FileRole>> assignRoles(const Project& project, const Plan& plan,
                                          const QString& referenceFolder = {});

} // namespace reprise
