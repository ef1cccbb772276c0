#pragma once

#include <QString>
#include <optional>

namespace reprise::documents
{

/// A whole LaTeX document that pandoc wrote, with what each of its versions writes differently set apart.
struct PandocsLatex {
    QString text;           ///< without the template's preamble, anchors and the colouring of code
    QString restOfPreamble; ///< what of it may print something
};

/// Nothing for any other LaTeX.
std::optional<PandocsLatex> splitPandocsLatex(const QString& source);

} // namespace reprise::documents
