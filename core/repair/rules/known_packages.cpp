#include "repair/rules/known_packages.h"

#include "base/files.h"

namespace reprise::rules
{

const std::map<QString, QSet<QString>>& wellKnownFunctions()
{
    static const auto packages = [] {
        std::map<QString, QSet<QString>> sections;
        QString heading;
        for (const QString& line : QString::fromUtf8(resource("rules/packages.txt")).split(u'\n')) {
            for (const QString& word : line.section(u'#', 0, 0).split(u' ', Qt::SkipEmptyParts)) {
                if (word.startsWith(u'['))
                    heading = word.sliced(1, word.size() - 2);
                else
                    sections[heading].insert(word);
            }
        }
        return sections;
    }();
    return packages;
}

} // namespace reprise::rules
