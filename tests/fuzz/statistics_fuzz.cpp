#include "compare/readers/statistics_file.h"
#include "fuzzing.h"

void reprise::fuzz(const QByteArray& input)
{
    readAndCompare(input, input.startsWith("$FL") ? parseSpss : input.startsWith("HEADER") ? parseSas : parseStata);
}
