#include "repair/gaps.h"

#include "repair/rules/rule.h"

#include <QRegularExpression>

namespace reprise
{

QStringList gapsIn(Workbench& workbench)
{
    const rules::CommittedProject committed(workbench, nullptr);
    rules::RFacts facts(workbench, {});
    return rules::findPlaceholders({committed, workbench, facts});
}

SourcePosition placeOfGap(const QString& gap)
{
    static const QRegularExpression place(R"(^(.*?):(\d+): )");
    const auto match = place.match(gap);
    return {match.captured(1), match.captured(2).toInt()};
}

QStringList gapsLeft(const Attempt& attempt, Workbench& workbench)
{
    return attempt.solved() && attempt.outputs.empty() ? gapsIn(workbench) : QStringList();
}

} // namespace reprise
