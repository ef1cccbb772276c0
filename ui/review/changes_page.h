#pragma once

#include "ui/session/shown_job.h"

#include <QStackedWidget>

class QLabel;
class QListWidget;
class QTreeWidget;

namespace reprise
{

class ReviewPane;

/// The job's commits, and the diff of one of them or the review of all together.
class ChangesPage : public QStackedWidget
{
    Q_OBJECT

public:
    explicit ChangesPage(QWidget* parent = nullptr);

    void showJob(const ShownJobPtr& shownJob);
    /// `deciding` says that the work is only the recording of decisions.
    void setBusy(bool busy, bool deciding);
    /// An empty id is the whole job.
    void selectCommit(const QString& id);
    /// Marks the change that holds a flag of this line, if there is one.
    bool showFlag(const SourcePosition& position);
    ReviewPane* pane() const { return m_pane; }

Q_SIGNALS:
    void undoRequested(const QString& commit);

private:
    QWidget* makeLists();
    QString selectedCommit() const;
    void fillCommits();
    void fillFiles();
    void showFile();
    void stepToFile(int direction);

    ShownJobPtr m_shownJob;
    /// Of the selection: the review's, or a commit's with no numbers.
    std::shared_ptr<const std::vector<ReviewedFile>> m_shown;
    QString m_path;
    bool m_busy = false;

    QListWidget* m_commits;
    QTreeWidget* m_files;
    QLabel* m_otherFlags;
    ReviewPane* m_pane;
    QAction* m_undo = nullptr;
};

} // namespace reprise
