#pragma once

#include "base/process.h"
#include "job/job.h"
#include "job/review/review.h"
#include "support/testing.h"

namespace reprise
{

/// Runs the real git in `folder`, blind to this machine's settings, and returns what it printed.
inline QByteArray gitIn(const QString& folder, const QStringList& arguments)
{
    const std::map<QString, QString> variables{{"PATH", qEnvironmentVariable("PATH")}, {"GIT_CONFIG_NOSYSTEM", "1"}};
    const ProcessResult result = must(
        runProcess({"git", QStringList{"-c", "user.name=Coding agent", "-c", "user.email=agent@localhost"} + arguments,
                    folder, variables}));
    if (!result.succeeded())
        throw std::runtime_error(result.output.toStdString());
    return result.output;
}

inline void commitAll(const TempFolder& folder, const QString& message)
{
    if (!QFile::exists(folder.path(".git")))
        gitIn(folder.path(), {"init", "-qb", "main"});
    gitIn(folder.path(), {"add", "-A"});
    gitIn(folder.path(), {"commit", "-qm", message});
}

/// One letter for each hunk: u, a or r.
inline QString decisionsOf(const Job& job)
{
    QString letters;
    for (const ReviewedFile& file : must(job.review()).files)
        for (const ReviewedHunk& hunk : file.hunks)
            letters += nameOf(hunk.decision).front();
    return letters;
}

inline QByteArray codeOf(const Job& job, const QString& path)
{
    return readFile(must(job.state()).codeFolder + u'/' + path).value_or("(absent)");
}

} // namespace reprise
