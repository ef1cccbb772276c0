#include "report/html_markup.h"

#include "base/files.h"
#include "base/text.h"

namespace reprise::html
{

Markup::Markup(const QString& text) : m_source(printable(text).toHtmlEscaped()) {}

Markup Markup::trusted(const QString& markup)
{
    Markup result;
    result.m_source = markup;
    return result;
}

Markup& Markup::operator+=(const Markup& more)
{
    m_source += more.m_source;
    return *this;
}

Markup tag(const QString& opening, const Markup& content)
{
    return Markup::trusted(u'<' + opening + u'>' + content.source() + "</" + opening.section(u' ', 0, 0) + u'>');
}

Markup badge(const QString& word, Standing standing)
{
    return tag(QString("span class=\"badge %1\"").arg(nameOf(standing)), word);
}

Markup paragraphs(const QStringList& sentences, const QString& opening)
{
    Markup markup;
    for (const QString& sentence : sentences)
        if (!sentence.isEmpty())
            markup += tag(opening, sentence);
    return markup;
}

Markup table(const QStringList& header, const std::vector<std::vector<Markup>>& rows, const QString& className)
{
    if (rows.empty())
        return {};
    Markup names;
    for (const QString& name : header)
        names += tag("th", name);
    Markup body;
    for (const auto& row : rows) {
        Markup cells;
        for (const Markup& cell : row)
            cells += tag("td", cell);
        body += tag("tr", cells) + "\n";
    }
    return tag(QString("table class=\"%1\"").arg(className),
               (header.isEmpty() ? Markup() : tag("thead", tag("tr", names))) + tag("tbody", body));
}

Markup section(const QString& title, const Markup& content)
{
    return content.source().isEmpty() ? Markup() : tag("section", tag("h2", title) + content) + "\n";
}

QByteArray page(const QString& title, const Markup& body, const QByteArray& moreStyle)
{
    const Markup head =
        Markup::trusted(R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)"
                        R"(<meta http-equiv="Content-Security-Policy" )"
                        R"(content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">)") +
        tag("title", title) +
        tag("style", Markup::trusted(QString::fromUtf8(resource("report/report.css") + moreStyle)));
    return "<!DOCTYPE html>\n" + tag("html lang=\"en\"", tag("head", head) + tag("body", body)).source().toUtf8() +
           '\n';
}

} // namespace reprise::html
