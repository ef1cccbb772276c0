#pragma once

#include <QString>
#include <optional>

namespace reprise::documents
{

/// A whole LaTeX document that pandoc wrote, with what each of its versions writes differently set apart.
struct PandocsLatex {
    QString text;           ///< without the template's preamble, anchors and cited works
    QString restOfPreamble; ///< what of it may print something
    bool hadBibliography = false;
};

/// Nothing for any other LaTeX.
std::optional<PandocsLatex> splitPandocsLatex(const QString& source);

/// The code in pandoc's environment Highlighting, as it was typed.
QString highlightedCode(QStringView source);

} // namespace reprise::documents
