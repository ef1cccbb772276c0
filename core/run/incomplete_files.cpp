#include "run/incomplete_files.h"

namespace reprise
{

void IncompleteFiles::take(FileNotice notice, const QString& path)
{
    if (notice == FileNotice::Opened || notice == FileNotice::Arrived)
        m_openedSinceLoss << path;
    if (notice == FileNotice::Written || notice == FileNotice::Arrived) {
        m_writtenByStatement << path;
        m_files.remove(path);
        if (m_statementIsLost || (m_hasLosses && !m_openedSinceLoss.contains(path)))
            m_files << path;
    }
    if (notice != FileNotice::Signalled)
        return;
    if (path == u"lost") {
        m_hasLosses = m_statementIsLost = true;
        m_openedSinceLoss.clear();
    } else if (path == u"spoiled") {
        m_files += m_writtenByStatement;
    } else if (path.startsWith("tick-")) {
        m_statementIsLost = false;
        m_writtenByStatement.clear();
    }
}

} // namespace reprise
