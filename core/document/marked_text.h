#pragma once

#include "document/emphasis.h"

#include <QHash>
#include <QRegularExpression>
#include <vector>

namespace reprise::documents
{

/// Lets text carry its emphasis while readers cut and join it: each emphasised character follows a code for it.
class TextMarker
{
public:
    /// Characters that have a code already keep it.
    QString marked(const QString& text, const Emphasis& emphasis);

    /// The marks on the numbers of a cell, or on its words if it has no number. `whole` lies under all of it.
    QStringList marksOfCell(const QString& text, const Emphasis& whole) const;
    /// The marks on the decimal numbers of running text.
    QStringList marksOfParagraph(const QString& text) const;

private:
    QStringList marksOn(const QString& text, const QRegularExpression& values, const Emphasis& whole) const;

    std::vector<Emphasis> m_known;
    QHash<QStringList, qsizetype> m_indexes;
};

QString withoutMarks(QString text);

} // namespace reprise::documents
