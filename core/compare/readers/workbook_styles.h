#pragma once

#include "document/office_xml.h"

namespace reprise
{

struct CellStyle {
    Emphasis emphasis;
    QString format; ///< of numbers; empty for most of those that are built in
    bool isDate = false;
};

/// What a workbook's styles.xml says about how its cells look.
class WorkbookStyles
{
public:
    /// To be called at the start of each element.
    void read(QXmlStreamReader& xml);

    CellStyle styleAt(int index) const { return m_styles.value(index); }
    /// Takes a <conditionalFormatting>, and gives its range, conditions and looks as text.
    QString readRules(QXmlStreamReader& xml) const;

private:
    QList<Emphasis> m_fonts;
    QList<Emphasis> m_fills;
    QList<Emphasis> m_conditional;
    QHash<int, QString> m_formats{{9, "0%"}, {10, "0.00%"}};
    QList<CellStyle> m_styles;
};

/// What a number format adds to a value: returns its stars, and notes other text and colour in `emphasis`.
QString applyNumberFormat(const QString& format, const QString& value, Emphasis& emphasis);

} // namespace reprise
