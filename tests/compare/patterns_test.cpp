#include "comparing.h"
#include "report/causes.h"

namespace reprise
{
namespace
{

const QByteArray estimates = "term,estimate,std.error,p.value\n"
                             "(Intercept),1.5021,0.21,0.001\n"
                             "age,0.0413,0.011,0.02\n"
                             "regionSouth,0.3305,0.14,0.04\n";

OutputComparison estimatesWith(std::initializer_list<std::pair<const char*, const char*>> changes)
{
    QByteArray actual = estimates;
    for (const auto& [from, to] : changes)
        actual.replace(from, to);
    return compared("csv", estimates, actual);
}

QString patternWith(std::initializer_list<std::pair<const char*, const char*>> changes)
{
    return estimatesWith(changes).patterns.join("; ");
}

TEST(Patterns, AreSaidInWords)
{
    EXPECT_THAT(patternWith({{"age,0.0413,0.011,0.02\n", ""}}), Holds("1 fewer row"));
    EXPECT_THAT(patternWith({{"age,0.0413,0.011,0.02\n", ""}, {"0.04\n", "0.04\nage,0.0413,0.011,0.02\n"}}),
                Holds("the same rows in another order"));
    EXPECT_THAT(patternWith({{"1.5021", "15.021"}, {"0.0413", "0.413"}, {"0.3305", "3.305"}}),
                Holds(R"(column "estimate" multiplied by 10)"));
    EXPECT_THAT(patternWith({{"1.5021", "-1.5021"}, {"0.0413", "-0.0413"}, {"0.3305", "-0.3305"}}),
                Holds("sign turned"));
    EXPECT_THAT(patternWith({{"1.5021", "1.8326"}, {"regionSouth,0.3305", "regionNorth,-0.3305"}}),
                Holds("reference level"));
    EXPECT_THAT(patternWith({{"0.21", "0.25"}, {"0.14", "0.15"}}), Holds("only in standard errors"));
    EXPECT_THAT(patternWith({{"1.5021", "1.5049"}}), Holds("only in the last digits"));
    EXPECT_THAT(compared("txt", "Mean of trust: 4.2\n", "Average trust: 4.2\n").patterns.value(0), Holds("wording"));
}

TEST(Patterns, TellAFindingFromNumbersThatMoveAndFromWording)
{
    EXPECT_THAT(estimatesWith({{"0.0413", "-0.0413"}}).finding, Holds("a sign"));
    EXPECT_THAT(estimatesWith({{"0.04\n", "0.06\n"}}).finding, Holds("significance"));
    EXPECT_THAT(compared("csv", "what,value\nN,1204\n", "what,value\nN,1198\n").finding, Holds("number of cases"));
    EXPECT_THAT(compared("txt", "t = 2.1, df = 80, p-value = 0.039\n", "t = 1.8, df = 80, p-value = 0.076\n").finding,
                Holds("significance"));
    for (const QByteArray name : {"pv_fit2", "model.p", "qval"})
        EXPECT_THAT(compared("csv", "term," + name + "\nage,0.004\n", "term," + name + "\nage,0.097\n").finding,
                    Holds("significance"));
    EXPECT_EQ(compared("csv", "term,slope\nage,0.004\n", "term,slope\nage,0.097\n").impact, Impact::Numbers);
    EXPECT_THAT(compared("csv", "term,test\nage,≤0.001\n", "term,test\nage,0.062\n").finding, Holds("significance"));
    EXPECT_EQ(estimatesWith({{"0.04\n", "0.03\n"}}).impact, Impact::Numbers);
    EXPECT_EQ(compared("txt", "Mean: 4.2\n", "Average: 4.2\n").impact, Impact::Wording);
}

QString causeOf(const char* suffix, const QByteArray& reference, const QByteArray& actual)
{
    return divergencesOf({compared(suffix, reference, actual)}).at(0).summary;
}

TEST(Patterns, ClaimNoMoreThanIsKnown)
{
    const QString reassurance = "no change of sign, significance or N";
    const QByteArray table = "term,b\nage,0.41\nincome,0.52\n";
    EXPECT_THAT(causeOf("csv", table, "term,b\nage,0.47\nincome,0.52\n"),
                testing::AllOf(Holds(reassurance), Holds(R"(as in line 2, row "age", column "b": 0.41 → 0.47)")));
    EXPECT_THAT(causeOf("csv", table, "term,b\nage,0.41\n"), testing::Not(Holds(reassurance)));
    const auto two = [](const QByteArray& first, const QByteArray& second) -> QByteArray {
        return "| a | b |\n|---|---|\n| x | " + first + " |\n\nAnd\n\n| a | se |\n|---|---|\n| y | " + second + " |\n";
    };
    EXPECT_THAT(causeOf("md", two("0.41234", "0.10"), two("0.41239", "0.20")),
                testing::AllOf(Holds("differs in standard errors"), testing::Not(Holds("only"))));
}

TEST(Patterns, AMovedNumberLeadsBeforeALostSentence)
{
    std::vector outputs{compared("txt", "Results\nSee the report of 2019\n", "Results\n"),
                        compared("txt", "b = 0.41\n", "b = 0.47\n")};
    outputs[1].path = "estimate.txt";
    EXPECT_EQ(divergencesOf(outputs).at(0).output, "estimate.txt");
}

} // namespace
} // namespace reprise
