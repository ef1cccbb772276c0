#include "base/text.h"
#include "report/wording.h"

namespace reprise
{
namespace
{

constexpr qint64 listLimit = 20;
constexpr qsizetype valueLimit = 160;

/// Each entry is one line, so that a project's text cannot pose as a line of the report.
class Lines
{
public:
    void add(const QString& line) { m_text += printable(QString(line).replace(u'\n', u' ')) + u'\n'; }
    void addAll(const QString& indent, const QStringList& lines)
    {
        for (const QString& line : lines)
            add(indent + line);
    }
    void section(const QString& title)
    {
        add({});
        add(title);
    }
    QString text() const { return m_text; }

private:
    QString m_text;
};

/// Long values are cut around `focus`, so that the place where two of them part stays in view.
QString shortened(const QString& value, qsizetype focus = 0)
{
    if (value.isEmpty())
        return "(nothing)";
    const qsizetype start = value.size() > valueLimit ? std::max<qsizetype>(focus - valueLimit / 2, 0) : 0;
    return (start > 0 ? "…" : "") + value.mid(start, valueLimit) + (value.size() > start + valueLimit ? "…" : "");
}

void addCauses(Lines& lines, const Report& report)
{
    constexpr qint64 causeLimit = 8;
    if (!report.causes.empty())
        lines.section("Causes");
    int number = 0;
    for (const Divergence& cause : report.causes | std::views::take(causeLimit)) {
        lines.add("  " + cause.summary + (cause.madeBy.isEmpty() ? QString() : " Made by " + cause.madeBy + u'.'));
        for (const Suspect& suspect : cause.suspects) {
            lines.add(QString("    Suspect %1. ").arg(++number) + describe(suspect));
            if (const QString offer = offerOf(suspect); !offer.isEmpty())
                lines.add(
                    QString("      %1: reprise review %2 --try %3").arg(offer, report.job, QString::number(number)));
        }
    }
    if (const qint64 more = std::ssize(report.causes) - causeLimit; more > 0)
        lines.add("  and " + counted(more, "more", "more"));
}

void addDifferences(Lines& lines, const Report& report)
{
    const auto ranked = rankedDifferences(report);
    if (ranked.empty())
        return;
    lines.section("Differences, most important first (reference → output)");
    for (const auto& [output, difference] : ranked | std::views::take(listLimit)) {
        lines.add(QString("  %1: %2, %3").arg(changeOf(difference), report.outputs[output].path, placeOf(difference)));
        const qsizetype focus =
            std::ranges::mismatch(difference.reference, difference.actual).in1 - difference.reference.begin();
        if (!difference.reference.isEmpty() || !difference.actual.isEmpty())
            lines.add("      " + shortened(difference.reference, focus) + "  →  " +
                      shortened(difference.actual, focus));
    }
    qint64 more = std::max<qint64>(std::ssize(ranked) - listLimit, 0);
    for (const OutputComparison& output : report.outputs)
        more += output.moreDifferences;
    if (more > 0)
        lines.add("  and " + counted(more, "more", "more"));
}

void addOutputs(Lines& lines, const Report& report)
{
    if (!report.outputs.empty())
        lines.section("Outputs");
    for (const size_t index : outputsByImportance(report)) {
        const OutputComparison& output = report.outputs[index];
        lines.add(
            QString("  %1  %2: %3").arg(nameOf(output.verdict).leftJustified(10), output.path, summaryOf(output)));
        lines.addAll(QString(14, u' '), remarksOf(output));
    }
    lines.addAll("  ", tolerancesOf(report));
    if (!report.uncompared.empty())
        lines.section("Shipped files that do not count for the verdict");
    for (const UncomparedFile& file : report.uncompared | std::views::take(listLimit))
        lines.add("  " + file.path + ": " + file.reason);
    if (const qint64 more = std::ssize(report.uncompared) - listLimit; more > 0)
        lines.add("  and " + counted(more, "more", "more"));
}

void addArticle(Lines& lines, const ArticleComparison& article)
{
    lines.section("Against the paper");
    lines.add("  " + summaryOf(article));
    lines.addAll("  ", article.notes);
    for (const Finding finding : {Finding::Partly, Finding::NotFound, Finding::Found}) {
        qint64 count = 0;
        for (int number = 0; const ArticleResult& result : article.results) {
            if (++number; result.finding != finding || result.dismissed || ++count > listLimit)
                continue;
            lines.add(QString("  %1  %2: %3 [%4]")
                          .arg(describe(finding).leftJustified(12), placeOf(result), shortened(result.quote),
                               QString::number(number)));
            const QString lacking = numbersNotFound(result).join(", ");
            if (!result.source.isEmpty())
                lines.add(QString(16, u' ') + "in " + result.source +
                          (lacking.isEmpty() ? QString() : ", without " + lacking));
        }
        if (count > listLimit)
            lines.add(QString("  and %1 more %2").arg(count - listLimit).arg(describe(finding)));
    }
}

void addChanges(Lines& lines, const Report& report)
{
    if (!report.changes.empty())
        lines.section("Changes");
    for (const ReportedChange& change : report.changes)
        lines.add(QString("  %1, by %2: %3").arg(change.file, describe(change.attribution), change.attribution.why));
    if (!report.tried.empty())
        lines.section("Tried and dropped");
    for (const auto& [commit, outcome] : report.tried) {
        lines.add(QString("  %1, by %2: %3")
                      .arg(commit.files.join(", "), describe(commit.attribution), commit.attribution.why));
        lines.add("      " + outcome);
    }
}

} // namespace

QString reportAsText(const Report& report)
{
    Lines lines;
    lines.add(nameOf(report.verdict).toUpper() + "  " + headline(report));
    for (const QString& sentence : explanationOf(report))
        lines.addAll("  ", sentence.split(u'\n'));
    if (const QString counts = valueCountsOf(report); !counts.isEmpty())
        lines.add("  " + counts);
    for (int number = 1; const Flag& flag : report.flags)
        lines.add(QString("  Flag %1: ").arg(number++) + describe(flag));
    for (const Doubt& doubt : report.doubts)
        lines.add((doubt.waits() ? "  Unchecked: " : "  Note: ") + describe(doubt));
    addCauses(lines, report);
    if (!report.causes.empty() && !caveatsOf(report).isEmpty())
        lines.section("About this run");
    lines.addAll("  Note: ", caveatsOf(report));
    addDifferences(lines, report);
    addOutputs(lines, report);
    if (report.article)
        addArticle(lines, *report.article);
    addChanges(lines, report);
    if (!report.lacks.empty())
        lines.section(lacksTitle);
    lines.addAll("  ", lacksOf(report));
    if (const EnvironmentRecord& environment = report.environment; !environment.rVersion.isEmpty())
        lines.section(QString("Run %1%2, with R %3 (%4, %5).")
                          .arg(QString::number(report.runNumber),
                               report.job.isEmpty() ? QString() : " of job " + report.job, environment.rVersion,
                               environment.kind, environment.engine));
    return lines.text();
}

} // namespace reprise
