#include "base/text.h"
#include "report/html_markup.h"

namespace reprise
{
namespace
{

using namespace html;
using Rows = std::vector<std::vector<Markup>>;

constexpr qint64 differenceLimit = 1000;
constexpr qsizetype logLimit = 200'000;
const QString quiet = "p class=\"quiet\"";

Markup code(const QString& text)
{
    return text.isEmpty() ? Markup() : tag("code", text);
}

Markup bannerOf(const Report& report)
{
    Markup points;
    for (const Flag& flag : report.flags)
        points +=
            tag("li", badge("flag", flag.accepted ? Standing::Neutral : Standing::Caution) + " " + describe(flag));
    for (const Doubt& doubt : report.doubts)
        points += tag("li", badge("unchecked", doubt.waits() ? Standing::Caution : Standing::Neutral) + " " +
                                describe(doubt));
    points += paragraphs(caveatsOf(report), "li");
    const Standing standing = standingOf(report.verdict);
    return tag(QString("header class=\"%1\"").arg(nameOf(standing)),
               badge(nameOf(report.verdict), standing) + tag("h1", headline(report)) +
                   paragraphs(explanationOf(report) << valueCountsOf(report)) +
                   (points.source().isEmpty() ? Markup() : tag("ul", points)));
}

Markup failuresOf(const Report& report)
{
    Markup markup;
    for (const StepResult& step : report.run.steps) {
        if (!step.failure)
            continue;
        const Failure& failure = *step.failure;
        QStringList lines{failure.call.isEmpty() ? failure.message : "In " + failure.call + ": " + failure.message};
        for (const QString& warning : failure.warnings)
            lines << "Warning: " + warning;
        if (!failure.stack.isEmpty())
            lines << "Calls: " + failure.stack.join(" → ");
        markup += tag("h3", failure.position.file.isEmpty() ? step.entry : failure.position.text()) +
                  tag("pre", lines.join(u'\n'));
    }
    return markup;
}

Markup causesOf(const Report& report)
{
    Markup markup;
    for (const Divergence& cause : report.causes) {
        Markup suspects;
        for (const Suspect& suspect : cause.suspects)
            suspects += tag("li", describe(suspect));
        const QStringList others = cause.followers + cause.alike;
        markup += tag("p", tag("strong", cause.summary)) +
                  paragraphs({cause.madeBy.isEmpty() ? QString() : "Made by " + cause.madeBy + u'.',
                              others.isEmpty() ? QString() : "With it: " + others.join(", ") + u'.'},
                             quiet) +
                  (cause.suspects.empty() ? Markup() : tag("ol", suspects));
    }
    return markup;
}

Markup differencesOf(const Report& report)
{
    const auto ranked = rankedDifferences(report);
    Rows rows;
    for (const auto& [output, difference] : ranked | std::views::take(differenceLimit))
        rows.push_back({changeOf(difference), report.outputs[output].path + tag(quiet, placeOf(difference)),
                        code(difference.reference), code(difference.actual)});
    qint64 more = std::ssize(ranked) - std::ssize(rows);
    for (const OutputComparison& output : report.outputs)
        more += output.moreDifferences;
    return table({"Change", "Where", "Reference", "Output"}, rows) +
           (more > 0 ? tag(quiet, "and " + counted(more, "more", "more")) : Markup());
}

Markup outputsOf(const Report& report)
{
    Rows rows;
    for (const size_t index : outputsByImportance(report)) {
        const OutputComparison& output = report.outputs[index];
        rows.push_back({badge(nameOf(output.verdict), standingOf(output.verdict)),
                        output.path + paragraphs({output.format}, quiet),
                        summaryOf(output) + paragraphs({shortCauseOf(output, report.causes)}) +
                            paragraphs({remarksOf(output).join(u' ')}, quiet)});
    }
    return table({"Verdict", "Output", "Result"}, rows, "outputs") + paragraphs(tolerancesOf(report), quiet);
}

Markup uncomparedOf(const Report& report)
{
    Rows rows;
    for (const UncomparedFile& file : report.uncompared)
        rows.push_back({file.path, file.reason});
    return table({"File", "Why"}, rows);
}

Markup detailsOf(const Report& report, const ReportAttachments& attachments)
{
    Markup markup;
    for (const size_t index : outputsByImportance(report))
        markup += outputDetails(report.outputs[index], attachments);
    if (std::ranges::all_of(report.outputs, [](const auto& output) { return output.excerpts.empty(); }))
        return markup;
    return tag(quiet, "A changed cell shows the reference (ref.) above the output (out.).") + markup;
}

Markup articleOf(const ArticleComparison& article)
{
    Rows rows;
    for (const Finding finding : {Finding::Partly, Finding::NotFound, Finding::Found, Finding::Unspecific}) {
        for (const ArticleResult& result : article.results) {
            if (result.finding != finding)
                continue;
            const QString lacking = numbersNotFound(result).join(", ");
            rows.push_back({result.dismissed ? badge("dismissed", Standing::Neutral)
                                             : badge(describe(finding), standingOf(finding)),
                            result.quote + tag(quiet, placeOf(result)) +
                                (lacking.isEmpty() ? Markup() : tag("p", tag("strong", "Not found: " + lacking))),
                            code(result.sourceText) + tag(quiet, result.source)});
        }
    }
    return tag("p", summaryOf(article)) + paragraphs(article.notes, quiet) +
           table({"Finding", "In the article", "In the outputs"}, rows, "article");
}

Markup changesOf(const Report& report)
{
    Rows rows;
    for (const auto& [file, commit, attribution] : report.changes)
        rows.push_back({file + tag(quiet, commit.left(8)), describe(attribution),
                        attribution.why + paragraphs({attribution.answers}, quiet)});
    return table({"File", "By", "Why"}, rows);
}

Markup triedOf(const Report& report)
{
    Rows rows;
    for (const auto& [commit, outcome] : report.tried)
        rows.push_back({commit.files.join(", "), describe(commit.attribution), commit.attribution.why, outcome});
    return table({"Files", "By", "Change", "Outcome"}, rows);
}

Markup stepsOf(const Report& report)
{
    constexpr std::array standings{Standing::Neutral, Standing::Good, Standing::Bad, Standing::Caution};
    Rows rows;
    for (const StepResult& step : report.run.steps) {
        const bool ran = step.state == StepState::Succeeded || step.state == StepState::Failed;
        const QString effort =
            QString("%1 s, %2").arg(step.seconds, 0, 'f', 1).arg(counted(std::ssize(step.warnings), "warning"));
        rows.push_back({badge(nameOf(step.state).replace(u'-', u' '), standings.at(static_cast<size_t>(step.state))),
                        step.entry, ran ? effort : step.skipped});
    }
    return table({"State", "Script", "Details"}, rows, "outputs");
}

Markup environmentOf(const Report& report)
{
    Rows rows;
    for (const auto& [name, value] : factsOf(report))
        rows.push_back({name, value});
    QStringList packages;
    for (const auto& [name, version] : report.environment.packages)
        packages << name + u'\u00a0' + version;
    if (!packages.isEmpty())
        rows.push_back({"Packages", packages.join(", ")});
    return table({}, rows, "facts");
}

Markup patchOf(const QString& patch)
{
    Markup lines;
    for (const QString& line : patch.split(u'\n')) {
        const bool isHeader = line.startsWith("diff ") || line.startsWith("+++ ") || line.startsWith("--- ");
        const QString opening = isHeader                ? "b"
                                : line.startsWith(u'+') ? "span class=\"added\""
                                : line.startsWith(u'-') ? "span class=\"removed\""
                                                        : "";
        lines += (opening.isEmpty() ? Markup(line) : tag(opening, line)) + "\n";
    }
    return patch.isEmpty() ? Markup() : tag("pre", lines);
}

Markup logOf(const QString& log)
{
    if (log.size() <= logLimit)
        return log.trimmed().isEmpty() ? Markup() : tag("pre", log);
    return tag("pre", log.left(logLimit / 2)) +
           tag(quiet, counted(log.size() - logLimit, "character") + " are left out here.") +
           tag("pre", log.right(logLimit / 2));
}

} // namespace

QByteArray reportAsHtml(const Report& report, const ReportAttachments& attachments)
{
    const QString project = QFileInfo(QDir::cleanPath(report.project)).fileName();
    const QString title = project.isEmpty() ? "Equality report" : "Equality report: " + project;
    Markup body = tag(quiet, title) + bannerOf(report);
    body += section("Failure", failuresOf(report));
    body += section("Causes", causesOf(report));
    body += section(lacksTitle, paragraphs(lacksOf(report)));
    body += section("Differences, most important first", differencesOf(report));
    body += section("Outputs", outputsOf(report));
    body += section("Shipped files that do not count for the verdict", uncomparedOf(report));
    body += section("Changed tables and figures", detailsOf(report, attachments));
    body += section("Against the paper", report.article ? articleOf(*report.article) : Markup());
    body += section("Changes", changesOf(report));
    body += section("Tried and dropped", triedOf(report));
    body += section("Steps", stepsOf(report));
    body += section("Environment", environmentOf(report));
    body += section("Patch", patchOf(attachments.patch));
    body += section("Log", logOf(attachments.log));
    body += tag("footer class=\"quiet\"", "Made by Reprise " REPRISE_VERSION);
    return page(title, body);
}

} // namespace reprise
