#include "base/stored_json.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

enum class Shade { Light, Dark };
constexpr auto enumNames(Shade)
{
    return std::array{"light", "dark"};
}

struct Swatch {
    int format = 2;
    int count = 7;
    double share = 0;
    bool kept = false;
    std::optional<Shade> shade;
    QStringList names;
    std::map<QString, std::vector<int>> sizes;

    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("count", self.count);
        field("share", self.share);
        field("kept", self.kept);
        field("shade", self.shade);
        field("names", self.names);
        field("sizes", self.sizes);
    }
};

Result<Swatch> swatchIn(const QByteArray& text)
{
    const TempFolder folder{{"s.json", text}};
    return readStoredJson<Swatch>(folder.path("s.json"), {2, "a swatch"});
}

TEST(StoredJson, ReadsWhatItWroteAndOlderFormatsWithOtherKeys)
{
    const TempFolder folder;
    must(writeStoredJson(folder.path("s"), toJson(Swatch{.share = qQNaN(), .sizes = {{"a", {1, -2}}}})));
    EXPECT_THAT(must(swatchIn(folder.read("s"))).sizes.at("a"), testing::ElementsAre(1, -2));
    const Swatch older = must(swatchIn("\xEF\xBB\xBF{\"format\": 1, \"shade\": \"dark\", \"unknown\": []}"));
    EXPECT_EQ(older.count, 7);
    EXPECT_EQ(older.shade, Shade::Dark);
}

TEST(StoredJson, NamesTheFieldOfTheWrongType)
{
    for (const auto& [field, message] :
         std::map<QByteArray, const char*>{{R"("count": "3")", R"("count" is not a whole number)"},
                                           {R"("count": 1.5)", R"("count" is not a whole number)"},
                                           {R"("count": null)", R"("count" is not a whole number)"},
                                           {R"("count": 4294967297)", R"("count" is not a whole number)"},
                                           {R"("share": "1")", R"("share" is not a number)"},
                                           {R"("kept": 1)", R"("kept" is not true or false)"},
                                           {R"("shade": "grey")", R"("shade" is not one of light, dark)"},
                                           {R"("names": "a")", R"("names" is not a list)"},
                                           {R"("names": ["a", 2])", R"("names[1]" is not text)"},
                                           {R"("sizes": [])", R"("sizes" is not an object)"},
                                           {R"("sizes": {"a": [1, {}]})", R"("sizes.a[1]" is not a whole number)"}})
        EXPECT_THAT(errorOf(swatchIn(R"({"format": 2, )" + field + '}')), Holds(message));
}

TEST(StoredJson, RefusesNewerAndDamagedFiles)
{
    EXPECT_THAT(errorOf(swatchIn(R"({"format": 3, "count": "many"})")), Holds("newer Reprise"));
    for (const char* text : {"", "[]", R"({"format": "2"})", R"({"format": 2, "cou)"})
        EXPECT_THAT(errorOf(swatchIn(text)), Holds("damaged, or is not a swatch"));
    EXPECT_THAT(errorOf(swatchIn(R"({"format": "2"})")), Holds(R"("format" is not)"));
    EXPECT_THAT(errorOf(swatchIn("{\"format\": 2,\n\"count\": NA}")), Holds("in line 2"));
}

} // namespace
} // namespace reprise
