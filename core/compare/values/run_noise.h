#pragma once

#include <QDateTime>
#include <QStringList>
#include <string_view>

namespace reprise
{

/// Finds what belongs to a run rather than to its results: when it happened, and in which folders.
struct RunNoise {
    QStringList projectPaths;
    QDateTime writtenAt; ///< of the output

    /// A quick test that rules out most text.
    static bool mayOccurIn(std::string_view text);

    /// Replaces such noise in both texts by the same placeholder, and names what it replaced.
    /// `column` is the name of a table's column, and unset in running text.
    QStringList mask(QString& reference, QString& actual, const std::optional<QString>& column) const;
};

/// Whether the text is a date, with or without a time, and nothing else.
bool isTimestamp(const QString& text);

} // namespace reprise
