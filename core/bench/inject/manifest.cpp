#include "bench/inject/manifest.h"

#include "base/delimited_parser.h"
#include "base/files.h"
#include "bench/inject/injector.h"
#include "bench/inject/scratch.h"

namespace reprise
{
namespace
{

/// The fingerprint of a case that an earlier call made, unless someone has edited it since.
Result<QString> fingerprintOfStoredCase(const CaseFolder& stored)
{
    const AnswerKey key = TRY(readKey(stored.keyFolder()));
    if (fingerprintOf(filesIn(stored.projectFolder(), pathsOf(key.unbroken))) != key.fingerprint)
        return fail(QString("%1 was edited after it was made.").arg(stored.path),
                    "Remove that folder, and the case is made again.");
    return key.fingerprint;
}

} // namespace

std::vector<ManifestEntry> benchmarkManifest()
{
    std::vector<ManifestEntry> entries;
    const auto rows = delimitedRows(QString::fromUtf8(resource("bench/manifest.tsv")), '\t');
    for (const QStringList& cells : rows.value_or(QList<QStringList>())) {
        if (const auto category = enumNamed<FaultCategory>(cells.value(1)))
            entries.push_back({cells[0], *category, cells.value(2).toInt(), cells.value(3)});
    }
    return entries;
}

QStringList benchmarkStudies()
{
    QStringList studies;
    for (const ManifestEntry& entry : benchmarkManifest())
        studies << entry.study;
    studies.removeDuplicates();
    return studies;
}

std::vector<ManifestEntry> selectCases(const CaseSelection& selection)
{
    std::vector<ManifestEntry> entries = benchmarkManifest();
    if (selection.sample <= 0)
        return entries;
    std::map<FaultCategory, QStringList> byCategory;
    for (const ManifestEntry& entry : entries)
        byCategory[entry.category] << entry.id();
    Dice dice(selection.seed, "sample");
    for (auto& [category, ids] : byCategory)
        dice.shuffle(ids);
    QStringList chosen;
    for (qsizetype round = 0; round < std::ssize(entries); ++round)
        for (const auto& [category, ids] : byCategory)
            if (round < ids.size() && chosen.size() < selection.sample)
                chosen << ids[round];
    std::erase_if(entries, [&](const ManifestEntry& entry) { return !chosen.contains(entry.id()); });
    return entries;
}

Result<std::vector<CaseFolder>> generateBenchmark(const QString& folder, const CaseSelection& selection,
                                                  const Task& task)
{
    const std::vector<ManifestEntry> entries = selectCases(selection);
    for (const ManifestEntry& entry : entries)
        if (const QString path = folder + u'/' + entry.id(); !isCaseFolder(path))
            TRY(checkVacant(path));
    std::vector<CaseFolder> cases;
    std::optional<Injector> injector;
    std::set<QString> fingerprints;
    QStringList wrong;
    for (const ManifestEntry& entry : entries) {
        const QString path = folder + u'/' + entry.id();
        if (!isCaseFolder(path)) {
            if (!injector || injector->study() != entry.study)
                injector.emplace(TRY(Injector::open({examplePrefix + entry.study}, task)));
            task.progress(
                QString("Making case %1 of %2: %3.").arg(cases.size() + 1).arg(entries.size()).arg(entry.id()));
            TRY(injector->inject({entry.category, entry.seed}, path, task));
        }
        cases.push_back(TRY(readCaseFolder(path)));
        const QString fingerprint = TRY(fingerprintOfStoredCase(cases.back()));
        if (!fingerprints.insert(fingerprint).second)
            wrong << entry.id() + " repeats another case";
        else if (!entry.fingerprint.isEmpty() && fingerprint != entry.fingerprint)
            wrong << QString("%1 is %2, not %3").arg(entry.id(), fingerprint, entry.fingerprint);
    }
    if (!wrong.isEmpty())
        return fail(QString("Not all cases in %1 are those of the manifest: %2.").arg(folder, wrong.join("; ")),
                    "If another version of Reprise made them, use a new folder. Otherwise a fault acts differently "
                    "with this computer's R, and results on these cases are not comparable.");
    return cases;
}

} // namespace reprise
