#pragma once

#include "run/run.h"

namespace reprise
{

/// Where the runner's files and a generated main script appear in the container.
inline const QString runnerMount = QStringLiteral("/reprise/runner");
inline const QString exchangeMount = QStringLiteral("/reprise/exchange");

/// A container path as a path of the project; one outside it stays absolute.
QString projectPath(const QString& pathInContainer);

/// What the runner inside one R process has reported so far. Statements are numbered by `tick`, from 1, as they start.
/// Project code can write to the same file, so nothing here may be trusted with more than the story of its own run.
class Trace
{
public:
    /// `mainScript` is the container path that Rscript was given. `entries` are those of a recipe, if one runs.
    explicit Trace(QString mainScript, QStringList entries = {});

    /// Takes in the next bytes of the events.
    void feed(const QByteArray& bytes);

    SourcePosition positionAt(int tick) const;
    /// The position that an event's "where" names.
    SourcePosition positionOf(const QJsonObject& event) const;
    /// The number of the main script's statement that was in progress, from 1.
    int topStatementAt(int tick) const;

    /// The index of the recipe's entry that was last begun.
    int entryAt(int tick) const;

    std::map<int, int> firstTickOfEntry; ///< by index, for those that were begun
    int lastTick = 0;
    bool reachedEnd = false;
    bool resumeFailed = false;
    std::optional<QJsonObject> quit;
    std::optional<QJsonObject> error; ///< the one that ended the run, unless it reached its end after all
    std::vector<QJsonObject>
        failedParts; ///< errors that ended a statement, script or target, and maybe not the process
    std::vector<QJsonObject> unfinishedScripts; ///< R waits for what stands in for their products
    std::vector<QJsonObject> warnings;
    std::vector<QJsonObject> checkpoints;
    QStringList consoleAnswers;

private:
    /// From its tick on, statements of this file follow one another.
    struct Stretch {
        QString file;
        int firstIndex = 0;
        std::shared_ptr<const std::vector<int>> lines;
        int topStatement = 0;
        int entry = 0;
    };

    void take(const QJsonObject& event);
    QJsonObject withLine(QJsonObject event) const;

    QString m_mainScript;
    QStringList m_entries;
    QByteArray m_unfinishedLine;
    std::map<QString, std::shared_ptr<const std::vector<int>>> m_linesByFile;
    std::map<int, Stretch> m_stretches;
};

} // namespace reprise
