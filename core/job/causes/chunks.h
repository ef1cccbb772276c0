#pragma once

#include "compare/comparison.h"
#include "program/program.h"

namespace reprise
{

/// Where in its source a knitted document got a value.
struct DocumentPlace {
    int line = 0;
    QString chunk;                   ///< its label, if it has one
    const Node* statement = nullptr; ///< known only where the code was echoed
};

/// Finds the places in the source of a knitted document, by the code or prose that the output repeats.
class DocumentSource
{
public:
    explicit DocumentSource(const Script& source);
    std::optional<DocumentPlace> placeOf(const Difference& difference) const;

private:
    int lineOfEnd(const QString& passage) const;

    const Script& m_source;
    QStringList m_lines;
    QString m_letters; ///< all its letters and digits, which knitting leaves as they are
    std::vector<int> m_lineOfLetter;
};

/// The R Markdown, Quarto or Sweave file that was knitted to this output, or null.
const Script* sourceOfDocument(const Program& program, const OutputComparison& output);

/// Sets Difference::madeBy in each knitted document.
void nameChunks(const Program& program, std::vector<OutputComparison>& outputs);

} // namespace reprise
