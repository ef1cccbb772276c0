#pragma once

#include "../job/jobs.h"

namespace reprise
{

using StudyFiles = std::map<QString, QByteArray>;

inline Report ran(const StudyFiles& files)
{
    return must(jobOn(TempFolder(files).path())->run({}));
}

inline Report repaired(const StudyFiles& files)
{
    return must(jobOn(TempFolder(files).path())->repair(byRules(), {}));
}

/// Such as "a.R:succeeded b.R:not-run".
inline QString statesOf(const Report& report)
{
    QStringList states;
    for (const StepResult& step : report.run.steps)
        states << step.entry + u':' + nameOf(step.state);
    return states.join(u' ');
}

inline std::string told(const Report& report)
{
    QString text = reportAsText(report);
    for (const StepResult& step : report.run.steps)
        text += step.log;
    return text.toStdString();
}

} // namespace reprise
