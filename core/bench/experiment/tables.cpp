#include "bench/experiment/tables.h"

#include "base/text.h"

namespace reprise::bench
{
namespace
{

QString categoryText(const Group& group)
{
    return group.category.isEmpty() ? "all" : group.category;
}

QString fixedText(double value, int digits)
{
    return QString::number(value, 'f', digits);
}

/// Drops those of the named columns that are zero or empty throughout.
void dropIdleColumns(TextTable& table, const QStringList& names)
{
    for (const QString& name : names) {
        const qsizetype column = table.header.indexOf(name);
        if (std::ranges::any_of(table.rows,
                                [&](const QStringList& row) { return !row[column].isEmpty() && row[column] != "0"; }))
            continue;
        table.header.removeAt(column);
        for (QStringList& row : table.rows)
            row.removeAt(column);
        table.textColumns -= column < table.textColumns ? 1 : 0;
    }
}

QString alignedText(const TextTable& table)
{
    const QList<QStringList> rows = QList<QStringList>{table.header} + table.rows;
    QStringList lines(rows.size());
    for (qsizetype column = 0; column < table.header.size(); ++column) {
        qsizetype width = 0;
        for (const QStringList& row : rows)
            width = std::max(width, row[column].size());
        for (qsizetype i = 0; i < rows.size(); ++i)
            lines[i] += "  " + (column + 1 == table.textColumns && column + 1 == table.header.size() ? rows[i][column]
                                : column < table.textColumns ? rows[i][column].leftJustified(width)
                                                             : rows[i][column].rightJustified(width));
    }
    return lines.join(u'\n');
}

} // namespace

QString percentText(double rate)
{
    return fixedText(qRound(rate * 1000) / 10.0, 1);
}

QString intervalText(const Estimate& estimate)
{
    return percentText(estimate.low) + " to " + percentText(estimate.high);
}

TextTable ratesTable(const Summary& summary, Origin origin, bool byStudy)
{
    TextTable table{{"Study", "Arm", "Category", "Success", "%", "95% interval", "Unedited", "Unconfirmed", "Differs",
                     "Review", "Unverified", "Failed", "No verdict", "Open", "Flagged", "Attempts", "Seconds",
                     "Tokens"},
                    {},
                    {},
                    3};
    for (const Tally& tally : summary.tallies) {
        const Group& group = tally.group;
        if (group.origin != origin || group.study.isEmpty() == byStudy)
            continue;
        QStringList row{group.study,
                        summary.design.arms[group.arm].label(),
                        categoryText(group),
                        QString("%1 of %2").arg(tally.succeeded).arg(tally.trials),
                        tally.success ? percentText(tally.success->value) : "",
                        tally.success ? intervalText(*tally.success) : ""};
        for (const int count : {tally.unedited, tally.unconfirmed, tally.differs, tally.review - tally.unconfirmed,
                                tally.unverified, tally.failed, tally.unjudged, tally.open, tally.flagged})
            row << QString::number(count);
        row << fixedText(tally.attempts, 1) << fixedText(tally.seconds, 1)
            << fixedText(tally.inputTokens + tally.outputTokens, 0);
        table.rows << row;
        table.groups.push_back(group);
    }
    dropIdleColumns(table,
                    {"Study", "Unedited", "Unconfirmed", "Review", "Unverified", "No verdict", "Open", "Tokens"});
    return table;
}

TextTable contrastsTable(const Summary& summary, Origin origin)
{
    TextTable table{{"Agent", "Prompt", "Category", "Cases", "Agent %", "Prompt %", "Points", "95% interval",
                     "Agent better", "Prompt better", "p"},
                    {},
                    {},
                    3};
    for (const Contrast& contrast : summary.contrasts) {
        if (contrast.prompt.origin != origin)
            continue;
        const Arm& agent = summary.design.arms[contrast.agentArm];
        const Arm& prompt = summary.design.arms[contrast.prompt.arm];
        table.rows << QStringList{agent.label().section(", ", 1),
                                  prompt.label().section(", ", 1, prompt.model == agent.model ? 1 : -1),
                                  categoryText(contrast.prompt),
                                  QString::number(contrast.cases),
                                  percentText(contrast.agentRate),
                                  percentText(contrast.promptRate),
                                  (contrast.difference.value > 0 ? "+" : "") + percentText(contrast.difference.value),
                                  intervalText(contrast.difference),
                                  QString::number(contrast.agentBetter),
                                  QString::number(contrast.promptBetter),
                                  contrast.p < 0.001 ? "<0.001" : fixedText(contrast.p, 3)};
        table.groups.push_back({origin, {}, contrast.prompt.category, contrast.agentArm});
    }
    return table;
}

TextTable trialsTable(const Summary& summary, const std::vector<Trial>& trials)
{
    TextTable table{{"Trial", "Case", "Arm", "Repeat", "Outcome", "Flags", "Hints", "Reason"}, {}, {}, 8};
    const Design& design = summary.design;
    const bool armsVary =
        std::ranges::any_of(trials, [&](const Trial& one) { return one.armIndex != trials[0].armIndex; });
    for (const Trial& trial : trials) {
        const TrialResult result = summary.resultOf(trial);
        const Case& one = design.cases[trial.caseIndex];
        table.rows << QStringList{QString::number(trial.number),
                                  printable(one.name).simplified(),
                                  armsVary ? design.arms[trial.armIndex].label() : "",
                                  design.conditions.repeats > 1 ? QString::number(trial.repeat) : "",
                                  result.unconfirmed ? "matches, with unconfirmed edits" : result.outcome(),
                                  result.flags.join(", "),
                                  one.hints ? QString::number(*one.hints) : "",
                                  result.succeeded() ? "" : printable(result.reason).simplified().left(400)};
    }
    dropIdleColumns(table, {"Arm", "Repeat", "Flags", "Hints"});
    return table;
}

QStringList methodNotes(const Design& design)
{
    QStringList notes{
        "Success is the verdict identical or close, from a clean run. Unedited counts the successes that needed no "
        "edit. Unconfirmed matches, with edits that no matching output depends on, and is no success. Differs ran to "
        "its end with other outputs. Flagged has a risky edit, whatever its verdict.",
        "A trial with no verdict, because its case cannot be opened or Reprise crashed, is no success. An open trial "
        "has not run, or met an outage, and counts for nothing.",
        "Attempts, seconds and tokens are means over the trials. Intervals of rates are Wilson's."};
    if (design.conditions.repeats > 1)
        notes << "Repeats of a case are not independent: each case counts once, with its share of successes.";
    if (std::ranges::count(design.arms, ArmMethod::Agent, &Arm::method) > 0 &&
        std::ranges::count(design.arms, ArmMethod::Prompt, &Arm::method) > 0)
        notes << "Points are the agent's rate less the prompt's, on the cases with results under both, with "
                 "Newcombe's interval for paired rates. p is McNemar's exact test, or the sign test with repeats, "
                 "not adjusted for the number of comparisons.";
    return notes;
}

QString summaryAsText(const Summary& summary)
{
    QStringList parts;
    for (const Origin origin : summary.origins()) {
        parts << titleOf(origin) + ". " + caveatOf(origin);
        // For a journal or a teacher, the single results are the point.
        if (origin == Origin::Package || origin == Origin::HandIn)
            parts << alignedText(trialsTable(summary, summary.trialsOf(origin)));
        parts << alignedText(ratesTable(summary, origin));
        if (const TextTable contrasts = contrastsTable(summary, origin); !contrasts.rows.isEmpty())
            parts << alignedText(contrasts);
    }
    return parts.join("\n\n");
}

} // namespace reprise::bench
