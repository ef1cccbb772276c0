#include "base/delimited_parser.h"
#include "support/testing.h"

using namespace reprise;
using testing::ElementsAre;

TEST(Delimited, QuotesHoldSeparatorsAndLineEnds)
{
    EXPECT_THAT(must(delimitedRows("a, \"b,\n\"\"c\"\"\"\r\n\r\n1,\n", ',')),
                ElementsAre(QStringList{"a", "b,\n\"c\""}, QStringList{"1", ""}));
    EXPECT_THAT(errorOf(delimitedRows("a\n\"b", ',')), Holds("line 2"));
}

TEST(Delimited, AHeaderIsSplitWithRegardToQuotes)
{
    for (const char* text : {"id,\"age, in years\"\n1,\"cut", "id;\"age, in years\"", "id\t\"age, in years\"\r\n",
                             "\"id\" \"age, in years\"\n"})
        EXPECT_THAT(delimitedHeader(text), ElementsAre("id", "age, in years")) << text;
    EXPECT_THAT(delimitedHeader("\"a,b,c\";d"), ElementsAre("a,b,c", "d"));
    EXPECT_THAT(delimitedHeader(""), ElementsAre());
}
