#include "report/wording.h"
#include "rlang/script.h"

// What the report says about code that failed or did not run.

namespace reprise
{
namespace
{

QString someOf(const QStringList& names, qsizetype most = 8)
{
    return names.mid(0, most).join(", ") +
           (names.size() > most ? QString(", and %1 more").arg(names.size() - most) : QString());
}

QString describeLack(const Lack& lack)
{
    const QString place = lack.position.text();
    switch (lack.kind) {
    case Lack::Kind::Data:
        return QString("The data %1, read at %2.").arg(lack.name, place);
    case Lack::Kind::Download:
        return lack.name.isEmpty() ? QString("A copy of what %1 fetches from the network.").arg(place)
                                   : QString("A copy of %1, fetched at %2.").arg(lack.name, place);
    case Lack::Kind::Script:
        return QString("The script %1, run at %2.").arg(lack.name, place);
    case Lack::Kind::OtherLanguage:
        return QString("What %1 makes at %2.").arg(lack.name, place);
    case Lack::Kind::CodeOfResult:
        break;
    }
    return {};
}

} // namespace

QStringList lacksOf(const Report& report)
{
    QStringList sentences;
    QStringList results;
    for (const Lack& lack : report.lacks)
        lack.kind == Lack::Kind::CodeOfResult ? results << lack.name : sentences << describeLack(lack);
    if (!results.isEmpty())
        sentences << QString("The code that writes %1.").arg(someOf(results, 20));
    return sentences;
}

QStringList consequencesOf(const Report& report)
{
    constexpr qsizetype mostFailures = 15;
    QStringList sentences;
    QStringList notRun;
    bool sessionWentOn = false;
    for (const StepResult& step : report.run.steps) {
        std::vector<Failure> failures = step.laterFailures;
        if (step.failure && &*step.failure != report.run.failure())
            failures.insert(failures.begin(), *step.failure);
        for (const Failure& failure : failures)
            sentences << QString("Also failed: %1: %2").arg(failure.position.text(), failure.summary().left(300));
        if (step.state == StepState::NotRun)
            notRun << step.entry;
        sessionWentOn |= step.failure && report.run.standIns && !isRDocument(step.failure->statement.file);
    }
    if (sentences.size() > mostFailures)
        sentences = sentences.first(mostFailures)
                    << QString("%1 more failures are in report.json.").arg(sentences.size() - mostFailures);
    if (!notRun.isEmpty())
        sentences << QString("Not run: %1.").arg(someOf(notRun));
    if (sessionWentOn)
        sentences << "R went on after the failure, without what the failed statement makes. Later errors and "
                     "differences may follow from that.";
    std::map<QString, QStringList> outputsByFiles;
    for (const auto& [output, files] : report.restsOnShipped)
        outputsByFiles[someOf(files, 4)] << output;
    for (const auto& [files, outputs] : outputsByFiles)
        sentences << QString("Made from the shipped %1, which this run did not make: %2.").arg(files, someOf(outputs));
    return sentences;
}

} // namespace reprise
