#pragma once

#include "sandbox/sandbox.h"

#include <QSet>

namespace reprise
{

/// The files that were being written when a statement failed, in a run that goes on. resources/runner/losses.R signals.
class IncompleteFiles
{
public:
    void take(FileNotice notice, const QString& path);
    void forget(const QString& path) { m_files.remove(path); }
    const QSet<QString>& files() const { return m_files; }

private:
    QSet<QString> m_files;
    QSet<QString> m_openedSinceLoss;
    QSet<QString> m_writtenByStatement;
    bool m_hasLosses = false;
    bool m_statementIsLost = false;
};

} // namespace reprise
