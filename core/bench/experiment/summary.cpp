#include "bench/experiment/summary.h"

#include <set>

namespace reprise::bench
{
namespace
{

/// Each case's share of successes, by its index.
std::map<size_t, double> scoresOf(const Summary& summary, const Group& group)
{
    std::map<size_t, std::pair<int, int>> counts;
    for (const Trial& trial : summary.trialsOf(group)) {
        if (const TrialResult result = summary.resultOf(trial); result.counts()) {
            counts[trial.caseIndex].first += result.succeeded();
            ++counts[trial.caseIndex].second;
        }
    }
    std::map<size_t, double> scores;
    for (const auto& [index, count] : counts)
        scores[index] = static_cast<double>(count.first) / count.second;
    return scores;
}

void addTo(Tally& tally, const TrialResult& result)
{
    ++tally.trials;
    tally.succeeded += result.succeeded();
    tally.unedited += result.succeeded() && result.edits == 0;
    tally.differs += result.has(Verdict::Different);
    tally.review += result.has(Verdict::Review);
    tally.unconfirmed += result.unconfirmed;
    tally.unverified += result.has(Verdict::Unverified);
    tally.failed += result.has(Verdict::Failed);
    tally.unjudged += result.state != TrialResult::State::Judged;
    tally.flagged += !result.flags.isEmpty();
    tally.attempts += result.attempts;
    tally.modelCalls += result.modelCalls;
    tally.seconds += result.seconds;
    tally.inputTokens += result.inputTokens;
    tally.outputTokens += result.outputTokens;
}

Tally countGroup(const Summary& summary, const Group& group)
{
    Tally tally{group};
    for (const Trial& trial : summary.trialsOf(group)) {
        if (const TrialResult result = summary.resultOf(trial); result.counts())
            addTo(tally, result);
        else
            ++tally.open;
    }
    if (tally.trials == 0)
        return tally;
    for (double* mean : {&tally.attempts, &tally.modelCalls, &tally.seconds, &tally.inputTokens, &tally.outputTokens})
        *mean /= tally.trials;
    double successes = 0;
    for (const auto& [index, score] : scoresOf(summary, group)) {
        successes += score;
        ++tally.cases;
    }
    tally.success = wilsonInterval(successes, tally.cases);
    return tally;
}

std::optional<Contrast> contrastOf(const Summary& summary, const Group& prompt, size_t agentArm)
{
    Contrast contrast{prompt, agentArm};
    const std::map<size_t, double> agent = scoresOf(summary, {prompt.origin, prompt.study, prompt.category, agentArm});
    std::vector<PairedScore> pairs;
    for (const auto& [index, score] : scoresOf(summary, prompt))
        if (agent.contains(index))
            pairs.push_back({score, agent.at(index)});
    if (pairs.empty())
        return std::nullopt;
    contrast.cases = static_cast<int>(pairs.size());
    for (const PairedScore& pair : pairs) {
        contrast.promptRate += pair.first;
        contrast.agentRate += pair.second;
        contrast.agentBetter += pair.second > pair.first;
        contrast.promptBetter += pair.first > pair.second;
    }
    contrast.promptRate /= contrast.cases;
    contrast.agentRate /= contrast.cases;
    contrast.difference = pairedDifference(pairs);
    contrast.p = signTest(contrast.agentBetter, contrast.promptBetter);
    return contrast;
}

void addContrasts(Summary& summary, Origin origin)
{
    const std::vector<Arm>& arms = summary.design.arms;
    for (size_t agent = 0; agent < arms.size(); ++agent)
        for (const size_t prompt : promptArmsAgainst(summary.design, agent))
            for (const QString& category : summary.categoriesOf(origin))
                if (const auto contrast = contrastOf(summary, {origin, {}, category, prompt}, agent))
                    summary.contrasts.push_back(*contrast);
}

/// The empty one, for all, comes first; single studies follow where there are several.
QStringList studiesOf(const Design& design, Origin origin)
{
    std::set<QString> studies;
    for (const Case& one : design.cases)
        if (one.origin == origin && !one.study.isEmpty())
            studies.insert(one.study);
    return QStringList{QString()} + (studies.size() > 1 ? QStringList(studies.begin(), studies.end()) : QStringList());
}

} // namespace

bool Group::holds(const Design& design, const Trial& trial) const
{
    const Case& one = design.cases[trial.caseIndex];
    return trial.armIndex == arm && one.origin == origin && (study.isEmpty() || one.study == study) &&
           (category.isEmpty() || one.category == category);
}

std::vector<Origin> Summary::origins() const
{
    std::set<Origin> found;
    for (const Case& one : design.cases)
        found.insert(one.origin);
    return {found.begin(), found.end()};
}

QStringList Summary::categoriesOf(Origin origin) const
{
    std::set<QString> found;
    for (const Case& one : design.cases)
        if (one.origin == origin)
            found.insert(one.category);
    QStringList categories(found.begin(), found.end());
    if (categories.size() > 1) {
        categories.removeAll(QString());
        categories << QString();
    }
    return categories;
}

Tally Summary::tallyOf(const Group& group) const
{
    const auto found = std::ranges::find(tallies, group, &Tally::group);
    return found == tallies.end() ? Tally{group} : *found;
}

std::vector<Trial> Summary::trialsOf(const Group& group) const
{
    std::vector<Trial> trials = design.trials();
    std::erase_if(trials, [&](const Trial& trial) { return !group.holds(design, trial); });
    return trials;
}

std::vector<Trial> Summary::trialsOf(Origin origin) const
{
    std::vector<Trial> trials = design.trials();
    std::erase_if(trials, [&](const Trial& trial) { return design.cases[trial.caseIndex].origin != origin; });
    return trials;
}

std::vector<size_t> promptArmsAgainst(const Design& design, size_t agentArm)
{
    std::vector<size_t> all;
    std::vector<size_t> sameModel;
    for (size_t i = 0; i < design.arms.size() && design.arms[agentArm].method == ArmMethod::Agent; ++i) {
        if (design.arms[i].method != ArmMethod::Prompt)
            continue;
        all.push_back(i);
        if (design.arms[i].model == design.arms[agentArm].model)
            sameModel.push_back(i);
    }
    return sameModel.empty() ? all : sameModel;
}

Summary summarise(const Design& design, TrialResults results)
{
    Summary summary{design, std::move(results)};
    for (const Origin origin : summary.origins()) {
        for (const QString& study : studiesOf(design, origin))
            for (size_t arm = 0; arm < design.arms.size(); ++arm)
                for (const QString& category : summary.categoriesOf(origin))
                    if (const Tally tally = countGroup(summary, {origin, study, category, arm});
                        tally.trials + tally.open > 0)
                        summary.tallies.push_back(tally);
        addContrasts(summary, origin);
    }
    return summary;
}

QString titleOf(Origin origin)
{
    return std::array{"Reprise's own cases", "Outside cases", "Real packages", "Hand-ins"}.at(
        static_cast<size_t>(origin));
}

QString caveatOf(Origin origin)
{
    return std::array{"Reprise's own injector broke these, so they may flatter its rules. They are never pooled with "
                      "other cases.",
                      "From the benchmark of Shah, Hopfgartner and Bleier. In their code a model judges success and "
                      "agents can read the references, so these rates are stricter and not directly comparable.",
                      "Each is compared with its folder reference/, or else with the outputs that it ships.",
                      "Only the students' code counts; data and references are the teacher's. An exercise that was "
                      "not handed in, or cannot be read, is no success."}
        .at(static_cast<size_t>(origin));
}

} // namespace reprise::bench
