#pragma once

#include "report/wording.h"

namespace reprise::html
{

/// Markup. Any string that is put into it is escaped, so a project's text stays text.
class Markup
{
public:
    Markup() = default;
    Markup(const QString& text);
    Markup(const char* text) : Markup(QString::fromUtf8(text)) {}
    /// Only for markup written in our own source.
    static Markup trusted(const QString& markup);

    Markup& operator+=(const Markup& more);
    friend Markup operator+(Markup first, const Markup& second) { return first += second; }
    const QString& source() const { return m_source; }

private:
    QString m_source;
};

/// `opening` is a name with attributes, such as `td class="value"`, and never holds a project's text.
Markup tag(const QString& opening, const Markup& content);
Markup badge(const QString& word, Standing standing);
Markup paragraphs(const QStringList& sentences, const QString& opening = "p");
/// Each row is a list of cells' contents. Nothing when there are no rows.
Markup table(const QStringList& header, const std::vector<std::vector<Markup>>& rows, const QString& className = {});
/// Nothing when there is no content.
Markup section(const QString& title, const Markup& content);

/// A whole file in the report's style, with no scripts and no links to other files.
QByteArray page(const QString& title, const Markup& body, const QByteArray& moreStyle = {});

/// The changed cells and figures of one output.
Markup outputDetails(const OutputComparison& output, const ReportAttachments& attachments);

} // namespace reprise::html
