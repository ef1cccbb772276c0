#include "document/marked_text.h"

#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

// A code is this noncharacter and two digits of base 4096 from the private use area.
constexpr QChar codeStart = u'\ufdd0';
constexpr qsizetype codeLength = 3;
constexpr int codeZero = 0xe000;
constexpr int codeBase = 4096;

} // namespace

QString TextMarker::marked(const QString& text, const Emphasis& emphasis)
{
    if (emphasis.isPlain())
        return text;
    const qsizetype index = m_indexes.value(emphasis.marks(), std::ssize(m_known));
    if (index == std::ssize(m_known)) {
        m_indexes.insert(emphasis.marks(), index);
        m_known.push_back(emphasis);
    }
    const std::array code{codeStart, QChar(codeZero + static_cast<int>(index / codeBase % codeBase)),
                          QChar(codeZero + static_cast<int>(index % codeBase))};
    QString result;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i] == codeStart) {
            result += QStringView(text).mid(i, codeLength + 1);
            i += codeLength;
            continue;
        }
        if (!text[i].isSpace() && !text[i].isLowSurrogate())
            result.append(code.data(), codeLength);
        result += text[i];
    }
    return result;
}

QStringList TextMarker::marksOfCell(const QString& text, const Emphasis& whole) const
{
    static const QRegularExpression number(R"(\d(?:[.,]?\d)*+)");
    static const QRegularExpression words(R"(\S.*+)");
    if (!text.contains(codeStart))
        return whole.marks();
    return marksOn(text, text.contains(number) ? number : words, whole);
}

QStringList TextMarker::marksOfParagraph(const QString& text) const
{
    static const QRegularExpression decimal(R"(\d*+\.\d++)");
    return text.contains(codeStart) ? marksOn(text, decimal, {}) : QStringList();
}

QStringList TextMarker::marksOn(const QString& text, const QRegularExpression& values, const Emphasis& whole) const
{
    QString plain;
    std::vector<size_t> codes;
    size_t code = m_known.size();
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i] == codeStart && i + codeLength <= text.size()) {
            code = static_cast<size_t>(text[i + 1].unicode() - codeZero) * codeBase + text[i + 2].unicode() - codeZero;
            i += codeLength - 1;
        } else {
            plain += text[i];
            codes.push_back(std::exchange(code, m_known.size()));
        }
    }
    QMap<QString, QStringList> placesByMark;
    int count = 0;
    for (const auto& value : values.globalMatch(plain)) {
        Emphasis emphasis = whole;
        for (qsizetype i = value.capturedStart(); i < value.capturedEnd(); ++i)
            if (codes[i] < m_known.size())
                emphasis.add(m_known[codes[i]]);
        ++count;
        for (const QString& mark : emphasis.marks())
            placesByMark[mark].append(QString::number(count));
    }
    QStringList marks;
    for (auto places = placesByMark.cbegin(); places != placesByMark.cend(); ++places)
        marks.append(places->size() == count ? places.key() : places.key() + " on value " + places->join(u'+'));
    // A red star or arrow.
    for (const size_t each : std::set(codes.begin(), codes.end()))
        for (const QString& mark : each < m_known.size() ? m_known[each].marks() : QStringList())
            if (count > 0 && (mark.startsWith("colour") || mark.startsWith("highlight")) &&
                !placesByMark.contains(mark))
                marks.append(mark + " beside the value");
    marks.sort();
    marks.removeDuplicates();
    return marks;
}

QString withoutMarks(QString text)
{
    static const QRegularExpression code(R"(\x{fdd0}[\x{e000}-\x{efff}]{2})");
    return text.contains(codeStart) ? text.remove(code) : text;
}

} // namespace reprise::documents
