#include "document/latex_source.h"

#include <QRegularExpression>

namespace reprise::documents
{

bool LatexSource::skip(QStringView text)
{
    const bool found = m_text.mid(m_at).startsWith(text);
    m_at += found ? text.size() : 0;
    return found;
}

void LatexSource::skipSpaces()
{
    while (peek().isSpace())
        ++m_at;
}

std::optional<QStringView> LatexSource::comment()
{
    const QStringView before = m_text.first(m_at - 1);
    const QStringView unspaced = before.endsWith(u' ') ? before.chopped(1) : before;
    if (!unspaced.isEmpty() && unspaced.back().isDigit() && peek() != u'%')
        return std::nullopt;
    const qsizetype lineEnd = m_text.indexOf(u'\n', m_at);
    const QStringView rest = m_text.mid(m_at, lineEnd < 0 ? -1 : lineEnd - m_at);
    const QStringView line = before.mid(before.lastIndexOf(u'\n') + 1).trimmed();
    const bool endsRow = rest.trimmed().endsWith(u"\\\\") || rest.contains(u"\\tabularnewline") ||
                         (rest.contains(u'&') && rest.contains(u"\\\\"));
    if (endsRow && !line.isEmpty() && !line.endsWith(u"\\\\"))
        return std::nullopt;
    m_at += rest.size();
    skip(u"\n");
    return rest;
}

QString LatexSource::commandName()
{
    const qsizetype start = m_at;
    while (peek().isLetter() && peek().unicode() < 0x80)
        ++m_at;
    if (m_at == start)
        next();
    return m_text.mid(start, m_at - start).toString();
}

QStringView LatexSource::group(QChar close)
{
    const qsizetype start = m_at;
    for (int depth = 0; !atEnd();) {
        const QChar letter = next();
        if (letter == close && depth <= 0)
            return m_text.mid(start, m_at - 1 - start);
        if (letter == u'\\')
            next();
        else if (letter == u'%')
            comment();
        else if (letter == u'{' || letter == u'}')
            depth += letter == u'{' ? 1 : -1;
    }
    m_cutOff = true;
    return {};
}

QStringView LatexSource::argument()
{
    skipSpaces();
    while (skip(u"%") && comment())
        skipSpaces();
    m_cutOff |= atEnd();
    const qsizetype start = m_at;
    const QChar first = next();
    if (first == u'{')
        return group(u'}');
    if (first == u'\\')
        commandName();
    return m_text.mid(start, m_at - start);
}

std::optional<QStringView> LatexSource::optionalArgument(QChar open, QChar close)
{
    const qsizetype start = m_at;
    while (peek() == u' ')
        ++m_at;
    if (next() == open)
        return group(close);
    m_at = start;
    return std::nullopt;
}

QStringView LatexSource::keyValue()
{
    const qsizetype start = m_at;
    while (!atEnd() && peek() != u',')
        if (next() == u'{')
            group(u'}');
    return m_text.mid(start, m_at - start);
}

QStringView LatexSource::skipArguments(const QString& pattern)
{
    // A row may well begin with an interval in brackets, right after \\ or a rule.
    static const QRegularExpression length(R"(^\[\s*[-+]?[\d.]*\s*(?:pt|ex|em|mm|cm|in|bp|\\[a-zA-Z]+)\s*\])");
    static const QString size =
        R"(\s*[-+]?(?:[\d.]+\s*(?:pt|ex|em|mm|cm|in|bp|fil+)|[\d.]*\\[a-z]*(?:skip|width|sep|amount|space)\b))";
    static const QRegularExpression sizes(
        QString(R"(^(?:\s*=?%1)?(?:\s*(?:height|width|depth|plus|minus)%1)*)").arg(size));
    const qsizetype start = m_at;
    for (const QChar kind : pattern) {
        if (kind == u'd')
            argument();
        else if (kind == u'g')
            m_at += sizes.match(m_text.mid(m_at, 100).toString()).capturedLength();
        else if (kind == u'p')
            optionalArgument(u'(', u')');
        else if (kind == u'o' || length.match(m_text.mid(m_at, 40).trimmed().toString()).hasMatch())
            optionalArgument();
    }
    return m_text.mid(start, m_at - start);
}

QStringView LatexSource::until(const QString& end)
{
    const qsizetype found = m_text.indexOf(end, m_at);
    m_cutOff |= found < 0;
    const QStringView text = m_text.mid(m_at, found < 0 ? -1 : found - m_at);
    m_at = found < 0 ? m_text.size() : found + end.size();
    return text;
}

} // namespace reprise::documents
