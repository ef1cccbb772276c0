#include "compare/readers/rewording.h"

#include "base/files.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

struct Rewording {
    QRegularExpression context;
    QRegularExpression label;
    QString wording;
};

struct OccasionalText {
    QString name;
    size_t lines = 0; ///< 0 for a part of one
    QRegularExpression opening;
    QRegularExpression further;
};

template <typename Row>
std::vector<Row> rowsOf(const char* table, Row (*read)(const QStringList&))
{
    std::vector<Row> rows;
    for (const QString& line : QString(resource(table)).split(u'\n'))
        if (const QStringList cells = line.split(u'\t'); cells.size() >= 3)
            rows.push_back(read(cells));
    return rows;
}

const std::vector<Rewording>& rewordings()
{
    static const auto all = rowsOf<Rewording>("compare/rewordings.tsv", [](const QStringList& cells) {
        return Rewording{QRegularExpression(cells[0]), QRegularExpression(cells[1]), cells[2]};
    });
    return all;
}

const std::vector<OccasionalText>& occasionalTexts()
{
    static const auto all = rowsOf<OccasionalText>("compare/occasional.tsv", [](const QStringList& cells) {
        return OccasionalText{cells[0], cells[1].toUInt(), QRegularExpression(cells[2]),
                              QRegularExpression(cells.value(3))};
    });
    return all;
}

QStringList linesWith(const Content& content, const QRegularExpression& pattern)
{
    QStringList lines;
    for (const Section& section : content.sections | std::views::filter(&Section::isText))
        for (size_t index = 0; index < section.rows.size(); ++index)
            if (const QString line = toQString(section.rows[index][0]); line.contains(pattern))
                lines << line;
    return lines;
}

/// A line that `rewritten` leaves empty is dropped.
bool rewrite(Content& content, const QString& noise, const std::function<QString(const QString&)>& rewritten)
{
    bool changed = false;
    for (Section& section : content.sections | std::views::filter(&Section::isText)) {
        Rows rows;
        for (size_t index = 0; index < section.rows.size(); ++index) {
            const QString line = toQString(section.rows[index][0]);
            const QString text = rewritten(line);
            changed |= text != line;
            if (!text.isEmpty())
                rows.add({text}, section.rows[index].line);
        }
        if (changed)
            section.rows = std::move(rows);
    }
    if (changed)
        content.noise.insert(noise);
    return changed;
}

bool dropOccasional(const OccasionalText& text, Content& reference, Content& actual)
{
    const bool isInReference = !linesWith(reference, text.opening).isEmpty();
    if (isInReference == !linesWith(actual, text.opening).isEmpty())
        return false;
    size_t left = 0;
    return rewrite(isInReference ? reference : actual, text.name, [&](QString line) {
        if (line.contains(text.opening))
            left = text.lines;
        else if (!line.contains(text.further))
            left = 0;
        return left > 0 ? (--left, QString()) : line.remove(text.opening);
    });
}

/// glimpse() shows as many values of a column as fit, and cuts the last one short.
bool evenOutPreviews(Content& reference, Content& actual)
{
    static const QRegularExpression preview(R"(^\$ .+? <[^>]+> .*, .*(?:…|\.\.\.|~)$)");
    const std::array lines{linesWith(reference, preview), linesWith(actual, preview)};
    if (lines[0].size() != lines[1].size() || lines[0] == lines[1])
        return false;
    for (Content* content : {&reference, &actual}) {
        qsizetype at = 0;
        rewrite(*content, "values that only one preview has room for", [&](const QString& line) {
            if (!line.contains(preview))
                return line;
            const qsizetype whole = std::min(lines[0][at].count(", "), lines[1][at].count(", "));
            ++at;
            return line.section(", ", 0, whole - 1);
        });
    }
    return true;
}

QString reworded(const QString& line)
{
    QString text = line;
    for (const Rewording& rewording : rewordings()) {
        if (!line.contains(rewording.context))
            continue;
        // A heading has to end where it did, above its values.
        for (qsizetype at = 0;;) {
            const auto match = rewording.label.match(text, at);
            if (!match.hasMatch())
                break;
            const QString wording = rewording.wording.rightJustified(match.capturedLength());
            text.replace(match.capturedStart(), match.capturedLength(), wording);
            at = match.capturedStart() + wording.size();
        }
    }
    return text;
}

} // namespace

bool dropOneSided(Content& reference, Content& actual)
{
    bool changed = evenOutPreviews(reference, actual);
    for (const OccasionalText& text : occasionalTexts())
        changed |= dropOccasional(text, reference, actual);
    return changed;
}

bool rewordPrinted(Content& content)
{
    return rewrite(content, "labels that a package has reworded", reworded);
}

} // namespace reprise
