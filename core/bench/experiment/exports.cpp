#include "bench/experiment/exports.h"

#include "base/text.h"
#include "bench/experiment/chart_svg.h"
#include "bench/experiment/progress.h"
#include "bench/experiment/records.h"
#include "bench/experiment/tables.h"
#include "report/html_markup.h"

namespace reprise::bench
{
namespace
{

using html::Markup;
using html::tag;

const QByteArray pageStyle = "svg { display: block; max-width: 100%; height: auto; margin: 1em 0; }\n"
                             ".numbers { font-size: .9em; font-variant-numeric: tabular-nums; }\n"
                             ".numbers td:nth-child(n+3) { white-space: nowrap; }\n";

Markup tableMarkup(const TextTable& table)
{
    std::vector<std::vector<Markup>> rows;
    for (const QStringList& row : table.rows)
        rows.emplace_back(row.begin(), row.end());
    return tag(R"(div class="scroll")",
               html::table(table.header, rows, table.textColumns < table.header.size() ? "numbers" : ""));
}

Markup headedTable(const QString& heading, const TextTable& table)
{
    return table.rows.isEmpty() ? Markup() : tag("h3", heading) + tableMarkup(table);
}

Markup originMarkup(const Summary& summary, Origin origin)
{
    Markup content = tag("p", caveatOf(origin));
    for (const Chart& chart : chartsOf(summary))
        if (chart.origin == origin)
            content += Markup::trusted(QString::fromUtf8(chartAsSvg(chart)));
    return content + headedTable("Rates", ratesTable(summary, origin)) +
           headedTable("Prompt against agent", contrastsTable(summary, origin)) +
           headedTable("Rates by study", ratesTable(summary, origin, true));
}

Markup conditionsMarkup(const Design& design)
{
    const Conditions& set = design.conditions;
    std::vector<std::vector<Markup>> rows{{"Design", design.fingerprint()},
                                          {"Time of a run", counted(set.runSeconds, "second") + " at most"}};
    if (!set.environment.isEmpty())
        rows.push_back({"Environment", set.environment});
    if (std::ranges::any_of(design.arms, [](const Arm& arm) { return !arm.model.isEmpty(); })) {
        rows.push_back(
            {"Prompts", QString("%1 at most, by %2 protocol")
                            .arg(counted(set.attempts, "attempt"), set.paperProtocol ? "the paper's" : "Reprise's")});
        rows.push_back({"Agents", counted(set.agentSeconds, "second") + " at most"});
        rows.push_back(
            {"Tokens of a trial", set.trialTokens > 0 ? QString("%1 at most").arg(set.trialTokens) : "No limit"});
        rows.push_back({"Temperature", set.temperature ? QString::number(*set.temperature) : "The provider's"});
    }
    return html::table({}, rows, "facts");
}

} // namespace

QString describeSize(const Design& design)
{
    QStringList factors{counted(std::ssize(design.cases), "case"), counted(std::ssize(design.arms), "arm")};
    if (design.conditions.repeats > 1)
        factors << counted(design.conditions.repeats, "repeat");
    return factors.join(" × ");
}

QByteArray summaryAsHtml(const Summary& summary)
{
    const std::vector<Trial> trials = summary.design.trials();
    const Progress progress = progressOf(trials, summary.results, 1);
    const QString title = "Experiment: " + describeSize(summary.design);
    Markup body =
        tag(QString(R"(header class="%1")").arg(progress.isComplete() ? "neutral" : "caution"),
            tag("h1", title) + tag("p", Progress{progress.done, progress.total}.text() +
                                            (progress.isComplete() ? "." : ". These results are not final.")));
    for (const Origin origin : summary.origins())
        body += html::section(titleOf(origin), originMarkup(summary, origin));
    body += html::section("Method", html::paragraphs(methodNotes(summary.design)) + conditionsMarkup(summary.design));
    body += html::section("Trials", tableMarkup(trialsTable(summary, trials)));
    return html::page(title, body, pageStyle);
}

Destination exportDestination(const Summary& summary, const QString& folder)
{
    QStringList names{"experiment.html", "rates.csv", "trials.csv", "paired.csv"};
    for (const Chart& chart : chartsOf(summary))
        names << chart.name + ".svg";
    return Destination::inFolder(folder, names);
}

Result<> exportResults(const Summary& summary, const QString& folder)
{
    return deliver(exportDestination(summary, folder), [&](const QString& staged) -> Result<> {
        TRY(writeFile(staged + "/experiment.html", summaryAsHtml(summary)));
        TRY(writeFile(staged + "/rates.csv", recordsAsCsv(rateRecords(summary))));
        TRY(writeFile(staged + "/trials.csv", recordsAsCsv(trialRecords(summary))));
        if (!summary.contrasts.empty())
            TRY(writeFile(staged + "/paired.csv", recordsAsCsv(contrastRecords(summary))));
        for (const Chart& chart : chartsOf(summary))
            TRY(writeFile(staged + u'/' + chart.name + ".svg", chartAsSvg(chart)));
        return {};
    });
}

QString freeResultsFolder(const Summary& summary, const QString& experimentFolder)
{
    QString folder = experimentFolder + "/results";
    for (int number = 2; stampOf(folder) && !checkDestination(exportDestination(summary, folder)); ++number)
        folder = QString("%1/results-%2").arg(experimentFolder, QString::number(number));
    return folder;
}

} // namespace reprise::bench
