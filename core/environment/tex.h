#pragma once

#include "environment/conda_prefix.h"

// conda-forge has TeX's programs without its packages. Debian's are the same files on every system, have checksums,
// and unpack without root.

namespace reprise
{

struct TexPackage {
    QString name;
    QString url;
    qint64 size = 0;
    QString sha256;
};

/// LaTeX with what R Markdown, Quarto, papaja and the journals' templates use.
Result<std::vector<TexPackage>> findTexPackages(const Task& task);
/// Unpacks them into the prefix that holds the programs, makes the formats, and typesets a page as a trial.
Result<> installTexTree(const Sandbox& sandbox, const CondaPrefix& prefix, const std::vector<TexPackage>& packages,
                        const Task& task);
bool hasTexTree(const CondaPrefix& prefix);
/// The folder for the PATH, as a container sees it.
QString texPrograms(const CondaPrefix& prefix);

} // namespace reprise
