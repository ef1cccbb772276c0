#include "bench/experiment/records.h"

#include "base/text.h"

#include <QRegularExpression>

namespace reprise::bench
{
namespace
{

using Fields = std::vector<std::pair<QString, QJsonValue>>;

void addRecord(Records& records, const std::vector<Fields>& parts)
{
    records.columns.clear();
    records.rows.emplace_back();
    for (const Fields& part : parts) {
        for (const auto& [name, value] : part) {
            records.columns << name;
            records.rows.back().append(value);
        }
    }
}

QJsonValue roundedValue(double value)
{
    return qRound64(value * 1e4) / 1e4;
}

Fields estimateFields(const QString& name, const std::optional<Estimate>& estimate)
{
    const auto part = [&](double Estimate::* which) {
        return estimate ? roundedValue((*estimate).*which * 100) : QJsonValue();
    };
    return {
        {name, part(&Estimate::value)}, {name + "_low", part(&Estimate::low)}, {name + "_high", part(&Estimate::high)}};
}

Fields armFields(const Arm& arm)
{
    return {
        {"method", nameOf(arm.method)}, {"model", arm.model}, {"context", toJson(arm.context)}, {"agent", arm.agent}};
}

QString orAll(const QString& name)
{
    return name.isEmpty() ? "all" : name;
}

QString csvCell(const QJsonValue& value)
{
    if (value.isDouble())
        return QString::number(value.toDouble(), 'g', 15);
    // Where the list separator is the semicolon, a cell also starts after each of those.
    static const QRegularExpression formula(R"((^|;)(?=[\s"]*[-=+@＝＋－＠]))");
    QString text = printable(value.toString()).simplified().replace(formula, R"(\1')");
    return text.isEmpty() ? text : u'"' + text.replace(u'"', R"("")") + u'"';
}

} // namespace

Records rateRecords(const Summary& summary)
{
    Records records;
    for (const Tally& tally : summary.tallies) {
        const Group& group = tally.group;
        const auto mean = [&](double value) { return tally.trials > 0 ? roundedValue(value) : QJsonValue(); };
        addRecord(
            records,
            {{{"origin", nameOf(group.origin)}, {"study", orAll(group.study)}, {"category", orAll(group.category)}},
             armFields(summary.design.arms[group.arm]),
             {{"cases", tally.cases}, {"trials", tally.trials}, {"succeeded", tally.succeeded}},
             estimateFields("percent", tally.success),
             {{"unedited", tally.unedited},
              {"differs", tally.differs},
              {"review", tally.review},
              {"unconfirmed", tally.unconfirmed},
              {"unverified", tally.unverified},
              {"failed", tally.failed},
              {"no_verdict", tally.unjudged},
              {"open", tally.open},
              {"flagged", tally.flagged},
              {"mean_attempts", mean(tally.attempts)},
              {"mean_model_calls", mean(tally.modelCalls)},
              {"mean_input_tokens", mean(tally.inputTokens)},
              {"mean_output_tokens", mean(tally.outputTokens)},
              {"mean_seconds", mean(tally.seconds)}}});
    }
    return records;
}

Records contrastRecords(const Summary& summary)
{
    Records records;
    for (const Contrast& contrast : summary.contrasts) {
        const Arm& agent = summary.design.arms[contrast.agentArm];
        const Arm& prompt = summary.design.arms[contrast.prompt.arm];
        addRecord(
            records,
            {{{"origin", nameOf(contrast.prompt.origin)},
              {"category", orAll(contrast.prompt.category)},
              {"agent", agent.agent},
              {"agent_model", agent.model},
              {"context", toJson(prompt.context)},
              {"prompt_model", prompt.model},
              {"cases", contrast.cases},
              {"agent_percent", roundedValue(contrast.agentRate * 100)},
              {"prompt_percent", roundedValue(contrast.promptRate * 100)}},
             estimateFields("points", contrast.difference),
             {{"agent_better", contrast.agentBetter}, {"prompt_better", contrast.promptBetter}, {"p", contrast.p}}});
    }
    return records;
}

Records trialRecords(const Summary& summary)
{
    Records records;
    for (const Trial& trial : summary.design.trials()) {
        const Case& one = summary.design.cases[trial.caseIndex];
        const TrialResult result = summary.resultOf(trial);
        const auto measured = [&](double value) { return result.counts() ? QJsonValue(value) : QJsonValue(); };
        addRecord(records, {{{"trial", trial.number},
                             {"case", one.name},
                             {"origin", nameOf(one.origin)},
                             {"study", one.study},
                             {"category", one.category}},
                            armFields(summary.design.arms[trial.armIndex]),
                            {{"repetition", trial.repeat},
                             {"outcome", result.outcome()},
                             {"success", measured(result.succeeded())},
                             {"unconfirmed", measured(result.unconfirmed)},
                             {"cause", result.counts() ? nameOf(result.cause) : QString()},
                             {"flags", result.flags.join(u' ')},
                             {"hints", toJson(one.hints)},
                             {"edits", measured(result.edits)},
                             {"attempts", measured(result.attempts)},
                             {"model_calls", measured(result.modelCalls)},
                             {"input_tokens", measured(result.inputTokens)},
                             {"output_tokens", measured(result.outputTokens)},
                             {"seconds", measured(result.seconds)},
                             {"r_version", result.rVersion},
                             {"reprise_version", result.repriseVersion},
                             {"reason", result.reason}}});
    }
    return records;
}

QJsonArray recordsAsJson(const Records& records)
{
    QJsonArray list;
    for (const QJsonArray& row : records.rows) {
        QJsonObject object;
        for (qsizetype i = 0; i < row.size(); ++i)
            object[records.columns[i]] = row[i];
        list.append(object);
    }
    return list;
}

QByteArray recordsAsCsv(const Records& records)
{
    QStringList lines{records.columns.join(u',')};
    for (const QJsonArray& row : records.rows) {
        QStringList cells;
        for (const auto& value : row)
            cells << csvCell(value);
        lines << cells.join(u',');
    }
    return "\xEF\xBB\xBF" + lines.join("\r\n").toUtf8() + "\r\n";
}

} // namespace reprise::bench
