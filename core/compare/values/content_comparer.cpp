#include "compare/values/content_comparer.h"

#include "base/text.h"
#include "compare/values/alignment.h"
#include "compare/values/section_comparer.h"
#include "compare/values/table_layout.h"

namespace reprise
{
namespace
{

Result<Ignored> ignoredBy(const OutputRule& rule)
{
    Ignored ignored{.columns = rule.ignoreColumns};
    for (const QString& pattern : rule.ignoreLines) {
        const QRegularExpression& expression = ignored.lines.emplace_back(pattern);
        if (!expression.isValid())
            return fail(QString("The rule's pattern \"%1\" is not a regular expression: %2.")
                            .arg(pattern, expression.errorString()),
                        "Correct ignore_lines in reprise.toml.");
    }
    return ignored;
}

Sequence sequenceOf(const std::vector<Section>& sections)
{
    return {sections.size(), [&sections](size_t index, int level) {
                const Section& section = sections[index];
                const size_t kind = qHashMulti(0, section.isText, section.isHeading);
                if (level > 0)
                    return level == 1 ? qHash(section.title, kind) : kind;
                const QString opening = section.rows.size() > 0 ? toQString(section.rows[0].bytes()) : QString();
                return qHashMulti(kind, section.title, opening);
            }};
}

// A title that a person typed is noise, unless it may state a result.
bool isMereTitle(const Section& section)
{
    static const QRegularExpression result(R"(\d[.,]\d|[=<>:]\s*-?[\d.]+(?![\d-])|\d\s*%|\b(?:n|obs\w*)\.?\s+\d)"
                                           R"(|(?<!table )\b\d+\s+(?:obs|cases|respondents|participants|subjects|rows))"
                                           R"(|significan|converge|warning|failed|reject)",
                                           QRegularExpression::CaseInsensitiveOption);
    for (size_t i = 0; section.isHeading && i < section.rows.size(); ++i)
        if (toQString(section.rows[i][0]).contains(result))
            return false;
    return section.isHeading;
}

/// Whether numbers are written as 0,41 or 12.345,67, and none as 0.41.
bool hasDecimalCommas(const Content& content)
{
    bool found = false;
    for (const Section& section : content.sections)
        for (size_t row = 0; row < section.rows.size(); ++row) {
            const std::string_view text = section.rows[row].bytes();
            for (size_t i = 0; i + 2 < text.size(); ++i) {
                found = found || (text[i] == ',' && i > 4 && text[i - 4] == '.' && isDigit(text[i + 1]) &&
                                  std::ranges::all_of(text.substr(i - 3, 3), isDigit));
                if (text[i] != '0' || (i > 0 && isDigit(text[i - 1])) || !isDigit(text[i + 2]))
                    continue;
                if (text[i + 1] == '.')
                    return false;
                found = found || (text[i + 1] == ',' && i + 3 < text.size() && isDigit(text[i + 3]));
            }
        }
    return found;
}

/// Whether one of the two went through another program, such as a spreadsheet.
bool wasSavedAgain(const Content& reference, const Content& actual)
{
    const auto savedAs = [](const Content& content) {
        std::map<QString, QString> traits = content.traits;
        return std::tuple(traits["file format"], traits["separators"], traits["encoding"], traits["quoting"] == u"0",
                          content.sections.size());
    };
    return savedAs(reference) != savedAs(actual);
}

void compareUnreadParts(std::map<QString, QByteArray> reference, std::map<QString, QByteArray> actual,
                        OutputComparison& output)
{
    for (const auto& [name, bytes] : actual)
        reference.try_emplace(name);
    for (const auto& [name, bytes] : reference) {
        const QByteArray& other = actual[name];
        if (bytes == other)
            continue;
        // From the line in which they part, where they are text.
        const qsizetype start =
            bytes.left(std::ranges::mismatch(bytes, other).in1 - bytes.begin()).lastIndexOf('\n') + 1;
        const auto shown = [&](const QByteArray& part) {
            const QByteArray line = part.mid(start, part.indexOf('\n', start) - start);
            const bool isShort = line.size() < 200 && line.isValidUtf8() && !part.contains('\0');
            return isShort ? QString::fromUtf8(line) : counted(part.size(), "byte");
        };
        askForLook(output, {{name, shown(bytes), shown(other), DifferenceKind::Bytes}},
                   QString("The two files differ in their %1. Reprise cannot tell whether that matters: open both.")
                       .arg(name));
    }
}

class ContentComparer
{
public:
    ContentComparer(Ignored ignored, CellComparer cells, std::stop_token stop)
        : m_ignored(std::move(ignored)), m_cells(std::move(cells)), m_stop(std::move(stop))
    {
    }

    Result<OutputComparison> run(Content& reference, Content& actual)
    {
        // A sheet or an object has a name, and the same table in a file of its own has none.
        const bool sameFormat = reference.traits["file format"] == actual.traits["file format"];
        if (!reference.name.isEmpty() && !actual.name.isEmpty())
            compareTitles(reference.name, actual.name);
        const bool savedAgain = wasSavedAgain(reference, actual);
        if (!reference.holdsEmphasis || !actual.holdsEmphasis)
            for (Content* content : {&reference, &actual})
                for (Section& section : content->sections)
                    if (!std::exchange(section.marks, {}).empty())
                        m_findings.noise.insert("emphasis, which the other file's format cannot hold");
        for (const Pairing& pair : align(sequenceOf(reference.sections), sequenceOf(actual.sections), 3)) {
            Section* first = pair.reference ? &reference.sections[*pair.reference] : nullptr;
            Section* second = pair.actual ? &actual.sections[*pair.actual] : nullptr;
            if (first != nullptr && second != nullptr && first->isText == second->isText) {
                if (sameFormat || (!first->title.isEmpty() && !second->title.isEmpty()))
                    compareTitles(first->title, second->title);
                if (dropSpacerRows(*first, *second, savedAgain))
                    m_findings.noise.insert("empty rows");
                if (dropLayoutMarks(*first, *second))
                    m_findings.noise.insert("the style of headings and whole tables");
                TRY(compareSections(*first, *second, m_ignored, m_cells, m_findings, m_stop));
                continue;
            }
            if (first != nullptr)
                TRY(addLone(*first, DifferenceKind::Missing));
            if (second != nullptr)
                TRY(addLone(*second, DifferenceKind::Extra));
        }
        if (reference.opaqueParts != actual.opaqueParts)
            m_findings.add({.where = "embedded data, compared by bytes",
                            .reference = counted(std::ssize(reference.opaqueParts), "part"),
                            .actual = counted(std::ssize(actual.opaqueParts), "part") + ", with other bytes",
                            .kind = DifferenceKind::Bytes});
        m_findings.sawContent = m_findings.sawContent || !reference.opaqueParts.empty() || !reference.pictures.empty();
        listNoise(reference, actual);
        OutputComparison output;
        m_findings.writeTo(output);
        if (!reference.terminalColours.isEmpty() && !actual.terminalColours.isEmpty())
            compareUnreadParts({{"terminal colours", reference.terminalColours}},
                               {{"terminal colours", actual.terminalColours}}, output);
        compareUnreadParts(reference.unreadParts, actual.unreadParts, output);
        return output;
    }

private:
    void compareTitles(const QString& reference, const QString& actual)
    {
        if (reference == actual)
            return;
        const Section none;
        Surroundings around(none, none);
        m_cells.setSurroundings(around);
        m_cells.startRow();
        if (const auto change = m_cells.compareCells(reference.toStdString(), actual.toStdString(), {})) {
            m_findings.addPattern("has another title",
                                  change->kind == DifferenceKind::Label ? Impact::Wording : Impact::Numbers);
            m_findings.add({.where = QString("the title of \"%1\"").arg(reference.isEmpty() ? actual : reference),
                            .reference = reference,
                            .actual = actual,
                            .kind = change->kind,
                            .section = reference});
        }
    }

    Result<> addLone(Section& section, DifferenceKind kind)
    {
        const bool missing = kind == DifferenceKind::Missing;
        if (isMereTitle(section)) {
            m_findings.noise.insert(QString("a title above the table (%1)").arg(clipped(section.rows[0][0])));
        } else if (section.isText) {
            Section none{.title = section.title, .isText = true, .hasLines = section.hasLines};
            return compareSections(missing ? section : none, missing ? none : section, m_ignored, m_cells, m_findings,
                                   m_stop);
        } else {
            const QString size =
                QString("a table of %1%2")
                    .arg(section.readMore ? "more than " : "",
                         counted(static_cast<qint64>(section.rows.size() - section.headerRows), "row"));
            m_findings.addPattern((missing ? "lacks " : "also has ") + size, Impact::Numbers);
            m_findings.add({.where = section.title.isEmpty() ? QString("the whole table") : section.title,
                            .reference = missing ? size : QString(),
                            .actual = missing ? QString() : size,
                            .kind = kind,
                            .section = section.title});
        }
        return {};
    }

    void listNoise(const Content& reference, const Content& actual)
    {
        for (const auto& [name, value] : reference.traits)
            if (const auto other = actual.traits.find(name); other != actual.traits.end() && other->second != value)
                m_findings.noise.insert(name);
        m_findings.noise.insert(reference.noise.begin(), reference.noise.end());
        m_findings.noise.insert(actual.noise.begin(), actual.noise.end());
        for (const QString& name : m_cells.noise())
            m_findings.noise.insert(name);
    }

    Ignored m_ignored;
    CellComparer m_cells;
    std::stop_token m_stop;
    Findings m_findings;
};

} // namespace

Result<OutputComparison> compareContents(Content& reference, Content& actual, const OutputRule& rule,
                                         const RunNoise& runNoise, const std::stop_token& stop)
{
    const bool pointsGroupThousands =
        (reference.commasMayGroup && actual.commasMayGroup) || hasDecimalCommas(reference);
    const Tolerance tolerance{rule.relativeTolerance, rule.absoluteTolerance, pointsGroupThousands};
    ContentComparer comparer(TRY(ignoredBy(rule)), CellComparer(tolerance, runNoise), stop);
    OutputComparison output = TRY(comparer.run(reference, actual));
    output.comparedBy = ComparedBy::Values;
    output.tolerance = tolerance.describe();
    return output;
}

} // namespace reprise
