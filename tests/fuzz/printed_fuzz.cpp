#include "compare/readers/printed.h"
#include "compare/readers/rewording.h"
#include "compare/readers/transcript.h"
#include "compare/readers/unwrap.h"
#include "fuzzing.h"

void reprise::fuzz(const QByteArray& input)
{
    readAndCompare(input, [](const QByteArray& bytes) {
        auto content = parsePrinted(bytes, isTranscript(bytes) || bytes.startsWith('>'));
        if (auto narrower = parsePrinted(QByteArray(bytes).replace("7, ", ""), false); content && narrower)
            dropOneSided(*content, *narrower);
        if (content)
            unwrapPrinted(*content);
        return content;
    });
}
