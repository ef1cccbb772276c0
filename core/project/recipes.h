#pragma once

#include "project/project.h"

namespace reprise
{

/// A file that is not R, and says which scripts or documents to run.
struct Recipe {
    QString file;
    QString folder;      ///< where it is started
    QStringList scripts; ///< in its order
    /// It has to run itself. Otherwise it does no more than start each script in turn.
    bool runsAsWhole = false;
    bool listsDocuments = false; ///< of a Quarto or bookdown project
};

/// Each Quarto and bookdown project, and the Makefile or shell script that runs the most scripts.
std::vector<Recipe> findRecipes(const Project& project);

bool isMakefile(const QString& path);
bool isNamedAsMaster(const QString& path);
/// Whether this value of Step::runBy renders a book.
bool isBookRecipe(const QString& path);

} // namespace reprise
