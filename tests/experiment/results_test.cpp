#include "bench/experiment/chart_svg.h"
#include "bench/experiment/exports.h"
#include "bench/experiment/progress.h"
#include "bench/experiment/records.h"
#include "support/rscript.h"

#include <QXmlStreamReader>

namespace reprise::bench
{
namespace
{

using testing::AllOf;
using testing::Not;

/// One letter for each trial in order: identical, close, different, review, failed, crashed (x) or open.
TrialResults resultsLike(QString letters)
{
    const std::map<QChar, Verdict> verdicts{{u'i', Verdict::Identical},
                                            {u'c', Verdict::Close},
                                            {u'd', Verdict::Different},
                                            {u'r', Verdict::Review},
                                            {u'f', Verdict::Failed}};
    TrialResults results;
    for (const QChar letter : letters.remove(u' ')) {
        const int number = static_cast<int>(results.size()) + 1;
        // A verdict that is left over in a trial which does not count must never pass for a success.
        results[number] = {.trial = number,
                           .state = letter == u'o'   ? TrialResult::State::Open
                                    : letter == u'x' ? TrialResult::State::Crashed
                                                     : TrialResult::State::Judged,
                           .verdict = verdicts.contains(letter) ? verdicts.at(letter) : Verdict::Identical,
                           .flags = letter == u'r' ? QStringList{"typed-result"} : QStringList(),
                           .attempts = number,
                           .seconds = number % 2 == 1 ? 10.0 : 100.0};
    }
    return results;
}

Design promptAndAgent(std::vector<Case> cases, int repeats = 1)
{
    Design design = must(designFor({{ArmMethod::Prompt, ArmMethod::Agent}, {"openai/m"}}, {.repeats = repeats}));
    design.cases = std::move(cases);
    return design;
}

TEST(Results, KeepOutcomesAndOriginsApart)
{
    const Case own{.origin = Origin::Own, .category = "A"};
    const Case structural{.origin = Origin::Own, .category = "C"};
    const Case outside{.origin = Origin::Outside, .category = "A"};
    const Summary summary =
        summarise(promptAndAgent({own, own, own, own, own, structural, outside}), resultsLike("ic di ri xo oi ff if"));

    const Tally prompt = summary.tallyOf({Origin::Own, {}, "A", 0});
    EXPECT_EQ(std::tuple(prompt.trials, prompt.succeeded, prompt.differs, prompt.review, prompt.unjudged, prompt.open,
                         prompt.flagged),
              std::tuple(4, 1, 1, 1, 1, 1, 1));
    EXPECT_EQ(prompt.success->value, 0.25);
    EXPECT_EQ(prompt.attempts, (1 + 3 + 5 + 7) / 4.0);
    EXPECT_EQ(summary.tallyOf({Origin::Own, {}, {}, 0}).success->value, 0.2);
    EXPECT_EQ(summary.tallyOf({Origin::Outside, {}, "A", 0}).success->value, 1);

    // Only the three cases with a result under both arms are pairs.
    const QJsonObject paired = recordsAsJson(contrastRecords(summary))[0].toObject();
    EXPECT_EQ(paired["cases"], 3);
    EXPECT_EQ(paired["points"], 66.6667);
    EXPECT_EQ(paired["agent_better"], 2);
    EXPECT_EQ(summary.contrasts.back().difference.value, -1);
    EXPECT_THAT(chartAsSvg(chartsOf(summary).front()), Holds("not final"));
    EXPECT_THAT(chartAsSvg(chartsOf(summary).back()), Not(Holds("not final")));
}

TEST(Results, RepeatsDoNotNarrowTheInterval)
{
    const Case one{.origin = Origin::Own, .category = "A"};
    const Group group{Origin::Own, {}, "A", 0};
    const Tally once = summarise(promptAndAgent({one, one}), resultsLike("ii fi")).tallyOf(group);
    const Tally thrice = summarise(promptAndAgent({one, one}, 3), resultsLike("ii fi ii fi oi fi")).tallyOf(group);
    EXPECT_EQ(thrice.trials, 5);
    EXPECT_EQ(toJson(thrice.success), toJson(once.success));
}

TEST(Results, TimeLeftGoesByEachArmsPace)
{
    const Design design = promptAndAgent(std::vector<Case>(4));
    EXPECT_EQ(progressOf(design.trials(), resultsLike("ii io io"), 2).text(), "4 of 8 trials done, about 3 min left");
    EXPECT_EQ(progressOf(design.trials(), {}, 2).text(), "0 of 8 trials done");
}

TEST(Results, ThePapersDesignGivesThePapersCharts)
{
    Design design = must(designFor(paperMatrix(), {}));
    design.cases = {{.origin = Origin::Own, .category = "A"}, {.origin = Origin::Own, .category = "B"}};
    const Summary summary = summarise(design, resultsLike("fffffffffii fffffffiifi"));
    const std::vector<Chart> charts = chartsOf(summary);
    ASSERT_EQ(charts.size(), 4U);
    const auto bars = [](const Chart& chart) {
        QStringList series;
        for (const Chart::Series& one : chart.series)
            series << QString("%1: %2").arg(one.label).arg(one.bars.back().succeeded);
        return series.join("; ");
    };
    EXPECT_EQ(bars(charts[2]), "minimal context: 0; medium context: 1; full context: 1");
    EXPECT_EQ(bars(charts[3]), "prompt, full context: 1; agent, opencode: 1; agent, claude-code: 2");
    EXPECT_EQ(summary.contrasts.size(), 2U * 3 * 3);
}

TEST(Exports, KeepUsersTextAsText)
{
    const QString hostile = "=HYPERLINK(\"x\");@SUM(1),\n<script>é";
    Design design = promptAndAgent({{.name = hostile, .origin = Origin::Own, .study = " +1", .category = "<b>"}});
    design.arms[0].model = design.arms[1].model = "openai/<img>&";
    const TempFolder out;
    must(exportResults(summarise(design, resultsLike("if")), out.path()));

    EXPECT_THAT(out.read("trials.csv"), Holds(R"csv("'=HYPERLINK(""x"");'@SUM(1), <script>é","own","'+1")csv"));
    EXPECT_THAT(out.read("paired.csv"), Holds(",-100,"));
    makeWithR("tests/experiment/read_csv.R", out);
    EXPECT_EQ(out.read("read.txt"), "trial\n2\n1\n'=HYPERLINK(\"x\");'@SUM(1), <script>é\n");
    EXPECT_THAT(out.read("experiment.html"), AllOf(Holds("&lt;script&gt;"), Holds("<svg"), Not(Holds("<script")),
                                                   Not(Holds("<img")), Not(Holds("<b>"))));

    QXmlStreamReader svg(out.read("own-agent-1.svg"));
    QStringList heights;
    while (!svg.atEnd())
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"rect" &&
            svg.attributes().hasAttribute("stroke"))
            heights << svg.attributes().value("height").toString();
    EXPECT_FALSE(svg.hasError());
    EXPECT_EQ(heights.join(u' '), "290 16 0 16") << "each bar, then its key";
}

} // namespace
} // namespace reprise::bench
