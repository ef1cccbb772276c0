#include "base/text.h"
#include "rlang/calls.h"
#include "support/testing.h"

#include <random>

using namespace reprise;

TEST(Text, DecodesFilesAsPeopleSaveThem)
{
    EXPECT_EQ(decodeText("S\xfc"
                         "d \x80")
                  .text,
              "Süd €");
    EXPECT_EQ(decodeText("\xef\xbb\xbfSüd").text, "Süd");
    EXPECT_EQ(decodeText(QByteArray("\xff\xfeS\0\xfc\0", 6)).text, "Sü");
    EXPECT_EQ(decodeText(QByteArray("\0a\0b", 4)).text, "ab");
}

TEST(Text, EachEncodingIsReadAndWrittenBackAsItWas)
{
    const QString western = "x <- \"año, Tromsø, élève\"\r\n";
    for (const DecodedText& written : {DecodedText{western, "WINDOWS-1252"},
                                       {western, "UTF-16LE", true},
                                       {western, "UTF-16BE", true},
                                       {western, "UTF-16LE"},
                                       {"# возраст респондента в годах и его доход\n", "WINDOWS-1251"},
                                       {"# データを読み込んで、回帰分析の結果を表にまとめる\n", "SHIFT_JIS"}}) {
        const QByteArray bytes = must(encodeText(written));
        EXPECT_EQ(decodeText(bytes).text, written.text) << written.encoding.constData();
        EXPECT_EQ(must(encodeText(decodeText(bytes))), bytes);
        EXPECT_FALSE(looksBinary(bytes));
    }
    EXPECT_TRUE(looksBinary(QByteArray("a\0b\0\0\0", 6)));
}

TEST(Text, AnyBytesSurviveDecodingAndEncoding)
{
    std::mt19937 random(1);
    const QByteArrayList starts{"", "\xef\xbb\xbf", "\xef\xbb\xbf\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    for (int round = 0; round < 500; ++round) {
        QByteArray bytes = starts[round % starts.size()];
        for (auto length = random() % 40; length > 0; --length)
            bytes += static_cast<char>(random() % (round % 2 == 0 ? 256 : 128));
        EXPECT_EQ(must(encodeText(decodeText(bytes))), bytes);
    }
}

TEST(Text, TerminalEscapesAreDropped)
{
    EXPECT_EQ(printable("a\x1b[31mb\x1b]0;title\ac\r\n\td"), "abc\n\td");
    EXPECT_THAT(printable(QChar(0xd800) + QString("a\x1b[31mb")), Holds("ab"));
}

TEST(Paths, CannotLeaveTheirRoot)
{
    const TempFolder root({{"a/b", ""}});
    ASSERT_TRUE(QFile::link("/", root.path("link")));
    EXPECT_EQ(must(pathInside(root.path(), "a/../a/new")), root.path("a/new"));
    for (const char* path : {"../x", "a/../../x", "/etc/x", "link/x", ".git/config", ""})
        EXPECT_FALSE(pathInside(root.path(), path)) << path;
}

TEST(Script, AnEditKeepsEncodingAndLineEnds)
{
    const Script script("a.R", "x <- \"S\xfc"
                               "d\"\r\nread.csv('a.csv')\r\n");
    const Node* path = callsIn(script.root()).at(0).bound("file", {"file"});
    EXPECT_EQ(path->line, 2);
    EXPECT_EQ(must(script.edited({{path->begin, path->end, "\n'b'"}})), "x <- \"S\xfc"
                                                                        "d\"\r\nread.csv(\r\n'b')\r\n");
}

TEST(Script, BindsArgumentsAsRDoes)
{
    const Script script("a.R", R"-(d |> utils::write.csv("a\\b\u00e9"); write.csv(x = d, r"(c\d)"))-");
    const auto calls = callsIn(script.root());
    EXPECT_EQ(calls.at(0).package, "utils");
    EXPECT_EQ(stringValue(calls.at(0).bound("file", {"x", "file"})), "a\\bé");
    EXPECT_EQ(stringValue(calls.at(1).bound("file", {"x", "file"})), "c\\d");
}

TEST(Script, ABraceBelongsOnlyToAnEscapeThatOpenedOne)
{
    const Script script("a.R", R"("{caf\u00e9}\u{e9}\U{e9}\101\n")");
    EXPECT_EQ(stringValue(script.statements().at(0)), "{café}ééA\n");
}

TEST(Script, ReadsOnlyTheChunksThatRun)
{
    const Script script("a.Rmd", "Text f(1)\n```{r a}\ng(2)\n```\n```{r, eval=FALSE}\nh(3)\n```\n");
    const auto calls = callsIn(script.root());
    ASSERT_EQ(calls.size(), 1U);
    EXPECT_EQ(calls[0].name, "g");
    EXPECT_EQ(calls[0].node->line, 3);
}
