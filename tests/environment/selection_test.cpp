#include "environment/selection.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

TEST(Selecting, APinGivesWayWhenABinaryThatStandsInNeedsANewerVersion)
{
    const std::map<QString, QString> own{{"upper", "2.0"}, {"middle", "1.0"}, {"lower", "1.1"}, {"other", "1.1"}};
    const std::map<QString, std::vector<Dependency>> needs{{"upper", {{"middle"}, {"other", "1.0"}}},
                                                           {"middle", {{"lower", "1.1"}}}};
    const PackageStore store("selecting", {});
    const Suppliers suppliers{
        "4.2.2",
        [&](const QString& name) { return own.at(name); },
        [](const PackageRequest&) { return true; },
        store,
        [](const Dependency&) { return false; },
        [](const PackageRequest& request, const QString&) -> Result<SourcePackage> {
            if (request.name == u"upper")
                return fail("It is not in the archive.");
            return SourcePackage{.request = request, .version = request.version};
        },
        [&](const QString& name) { return needs.contains(name) ? needs.at(name) : std::vector<Dependency>(); }};
    const Selection selection = must(selectPackages({{"lower", "1.0"}, {"other", "1.0"}, {"upper", "1.0"}}, suppliers));
    ASSERT_EQ(selection.sources.size(), 1);
    EXPECT_EQ(selection.sources[0].request.name, "other");
    EXPECT_THAT(selection.problems().join(u' '), Holds("lower has version 1.1 here, not 1.0"));
}

} // namespace
} // namespace reprise
