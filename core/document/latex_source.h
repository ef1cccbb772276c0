#pragma once

#include <QString>
#include <optional>

namespace reprise::documents
{

/// A position in LaTeX source. Reading past the end gives null characters.
class LatexSource
{
public:
    explicit LatexSource(QStringView text) : m_text(text) {}

    bool atEnd() const { return m_at >= m_text.size(); }
    QChar peek() const { return atEnd() ? QChar() : m_text[m_at]; }
    QChar next() { return atEnd() ? QChar() : m_text[m_at++]; }
    QStringView rest() const { return m_text.mid(m_at); }
    bool skip(QStringView text);
    void skipSpaces();
    /// The rest of the line after a `%`. Nothing, and no move, for a percent sign that R left unescaped.
    std::optional<QStringView> comment();

    /// The name after a backslash.
    QString commandName();
    /// What is between the braces, or else the next command or character.
    QStringView argument();
    std::optional<QStringView> optionalArgument(QChar open = u'[', QChar close = u']');
    /// The text up to the next comma outside braces, or to the end.
    QStringView keyValue();
    /// Drops the arguments of a pattern of latex_words.h, and returns them as written.
    QStringView skipArguments(const QString& pattern);
    QStringView until(const QString& end);

    /// Set when a brace, bracket or verbatim text was still open at the end.
    bool cutOff() const { return m_cutOff; }

private:
    QStringView group(QChar close);

    QStringView m_text;
    qsizetype m_at = 0;
    bool m_cutOff = false;
};

} // namespace reprise::documents
