#include "bench/experiment/charts.h"

#include "bench/experiment/tables.h"

namespace reprise::bench
{
namespace
{

struct ChartPlan {
    QString kind;
    QString title;
    std::vector<std::pair<size_t, QString>> arms; ///< each with its label
};

void addArm(std::vector<ChartPlan>& plans, const QString& kind, const QString& title, size_t arm, const QString& label)
{
    auto plan = std::ranges::find_if(
        plans, [&](const ChartPlan& known) { return known.title == title && known.arms.size() < mostSeries; });
    if (plan == plans.end())
        plan = plans.insert(plans.end(), {kind, title});
    if (std::ranges::count(plan->arms, std::pair(arm, label)) == 0)
        plan->arms.emplace_back(arm, label);
}

std::vector<ChartPlan> plansFor(const Design& design)
{
    std::vector<ChartPlan> plans;
    for (size_t i = 0; i < design.arms.size(); ++i) {
        const Arm& arm = design.arms[i];
        const std::vector<size_t> prompts = promptArmsAgainst(design, i);
        if (arm.method == ArmMethod::Prompt && arm.context) {
            addArm(plans, "context", "Prompts by context level: " + arm.model, i, nameOf(*arm.context) + " context");
        } else if (prompts.empty()) {
            addArm(plans, "category", "Success by category", i, arm.label());
        } else {
            // Prompts stand with the most context that they were given, which is the last level of a model.
            const QString title = "Prompt against agent: " + arm.model;
            for (const size_t prompt : prompts) {
                const Arm& rival = design.arms[prompt];
                if (prompt == prompts.back() || design.arms[prompt + 1].model != rival.model)
                    addArm(plans, "agent", title, prompt,
                           rival.model == arm.model ? Arm{rival.method, {}, rival.context}.label() : rival.label());
            }
            addArm(plans, "agent", title, i, Arm{arm.method, {}, {}, arm.agent}.label());
        }
    }
    return plans;
}

QString axisLabelOf(const QString& category)
{
    static const std::map<QString, QString> labels{
        {"", "All"}, {"A", "A: execution"}, {"B", "B: contextual"}, {"C", "C: structural"}, {"silent", "Silent"}};
    const auto found = labels.find(category);
    return found == labels.end() ? category : found->second;
}

} // namespace

std::vector<Chart> chartsOf(const Summary& summary)
{
    std::vector<Chart> charts;
    for (const Origin origin : summary.origins()) {
        const QStringList categories = summary.categoriesOf(origin);
        std::map<QString, int> made;
        for (const ChartPlan& plan : plansFor(summary.design)) {
            Chart chart{QString("%1-%2-%3").arg(nameOf(origin), plan.kind).arg(++made[plan.kind]), plan.title, origin};
            std::ranges::transform(categories, std::back_inserter(chart.categories), axisLabelOf);
            for (const auto& [arm, label] : plan.arms) {
                chart.series.push_back({label});
                for (const QString& category : categories)
                    chart.series.back().bars.push_back(summary.tallyOf({origin, {}, category, arm}));
            }
            charts.push_back(std::move(chart));
        }
    }
    return charts;
}

QString describeBar(const Tally& tally)
{
    if (!tally.success)
        return "no result yet";
    return QString("%1 of %2 succeeded: %3% (%4)")
        .arg(tally.succeeded)
        .arg(tally.trials)
        .arg(percentText(tally.success->value), intervalText(*tally.success));
}

QString describeBar(const Chart& chart, size_t series, size_t category)
{
    const Chart::Series& shown = chart.series[series];
    return QStringList{chart.categories[category], shown.label, describeBar(shown.bars[category])}.join("; ");
}

} // namespace reprise::bench
