#pragma once

#include "document/emphasis.h"
#include "document/latex_source.h"

#include <QHash>
#include <vector>

namespace reprise::documents
{

/// Reads LaTeX's ways to emphasise. Each call that returns true has taken the command's own arguments from `source`.
class LatexEmphasis
{
public:
    /// A command such as \bfseries or \color, which holds to the end of its group.
    bool declare(const QString& command, LatexSource& source, Emphasis& emphasis) const;
    /// A command such as \textbf or \textcolor, which holds for the argument that is next.
    bool wrap(const QString& command, LatexSource& source, Emphasis& emphasis) const;
    /// The colour argument of \cellcolor or \rowcolor, as CSS writes it.
    QString colour(LatexSource& source) const;
    void defineColour(LatexSource& source);

    /// Of all such commands in a piece of source.
    Emphasis ofCommands(QStringView text) const;
    /// Of tabularray's keys: "bg=red, font=\bfseries".
    Emphasis ofKeys(QStringView keys) const;
    /// Of each column of a tabular: "l>{\bfseries}rS[round-precision=2]".
    std::vector<Emphasis> ofColumns(QStringView definition) const;

private:
    QString namedColour(const QString& name) const;

    QHash<QString, QString> m_colours;
};

/// The options of siunitx that change how a number reads, and not only where it stands.
QString siunitxOptions(QStringView options);

} // namespace reprise::documents
