#include "job/causes/chunks.h"

#include "base/paths.h"
#include "document/document.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

const QRegularExpression chunkOpening(R"(^\s*(?:```+\s*\{r[ ,]*|<<)([^,=}>]*(?=[,}>]))?)");

QString lettersOf(QString text)
{
    return text.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
}

QString chunkLabel(const QStringList& lines, int opening)
{
    static const QRegularExpression option(R"(^#\|\s*label:\s*(.*))");
    QString label = chunkOpening.match(lines[opening]).captured(1);
    for (int at = opening + 1; lines.value(at).startsWith("#|"); ++at)
        label += option.match(lines[at]).captured(1);
    return label.remove(u'"').remove(u'\'').trimmed();
}

} // namespace

DocumentSource::DocumentSource(const Script& source) : m_source(source), m_lines(source.text().split(u'\n'))
{
    for (int line = 1; const QString& text : std::as_const(m_lines)) {
        if (!text.contains(chunkOpening) && !text.startsWith("#|"))
            m_letters += lettersOf(text);
        m_lineOfLetter.resize(m_letters.size(), line++);
    }
}

/// 0 unless the passage ends in just one place. Its start may hold a computed value, or lie in another chunk.
int DocumentSource::lineOfEnd(const QString& passage) const
{
    constexpr qsizetype shortest = 5;
    const QString letters = lettersOf(passage);
    const auto occurs = [&](qsizetype length) {
        return length <= letters.size() && m_letters.contains(letters.right(length));
    };
    const qsizetype longest =
        *std::ranges::partition_point(std::views::iota(qsizetype{0}, letters.size() + 2), occurs) - 1;
    const QString end = letters.right(longest);
    const qsizetype at = m_letters.indexOf(end);
    return longest >= shortest && m_letters.indexOf(end, at + 1) < 0 ? m_lineOfLetter[at + longest - 1] : 0;
}

std::optional<DocumentPlace> DocumentSource::placeOf(const Difference& difference) const
{
    static const QRegularExpression hidden(R"((?:include|eval)\s*=\s*F)");
    const int line = lineOfEnd(difference.after);
    if (line == 0)
        return std::nullopt;
    if (const Node* statement = m_source.statementAt(line)) {
        int opening = line - 1;
        while (opening > 0 && !m_lines[opening].contains(chunkOpening))
            --opening;
        return DocumentPlace{statement->line, chunkLabel(m_lines, opening), statement};
    }
    // After prose comes the next chunk that shows something, unless a value is computed in the prose before it.
    for (int at = line; at < m_lines.size(); ++at) {
        if (m_lines[at].contains("`r ") || m_lines[at].contains("`{r}") || m_lines[at].contains("\\Sexpr"))
            if (!m_lines[at].contains(chunkOpening))
                return DocumentPlace{at + 1};
        if (m_lines[at].contains(chunkOpening) && !m_lines[at].contains(hidden))
            return DocumentPlace{at + 1, chunkLabel(m_lines, at)};
    }
    return std::nullopt;
}

const Script* sourceOfDocument(const Program& program, const OutputComparison& output)
{
    const Script* found = nullptr;
    for (const Script& script : program.scripts())
        if (isRDocument(script.path()) && stemOfPath(script.path()) == stemOfPath(output.path) &&
            (!found || output.writtenBy.startsWith(script.path())))
            found = &script;
    return found;
}

void nameChunks(const Program& program, std::vector<OutputComparison>& outputs)
{
    for (OutputComparison& output : outputs) {
        const Script* script = sourceOfDocument(program, output);
        if (!script)
            continue;
        // The run blames the document on whichever statement came last.
        if (documentFormatOf(output.path) && output.writtenBy.startsWith(script->path() + u':'))
            output.writtenBy = script->path();
        if (output.differences.empty())
            continue;
        const DocumentSource source(*script);
        for (Difference& difference : output.differences)
            if (const auto place = source.placeOf(difference))
                difference.madeBy = QString("%1:%2").arg(script->path()).arg(place->line) +
                                    (place->chunk.isEmpty() ? QString() : QString(" (chunk %1)").arg(place->chunk));
    }
}

} // namespace reprise
