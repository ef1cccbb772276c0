#pragma once

#include "base/task.h"
#include "model/chat.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QProgressBar;
class QSplitter;

namespace reprise
{

/// Tokens and time of a job's use of models, live, with each request and its reply.
class ModelActivity : public QWidget
{
    Q_OBJECT

public:
    explicit ModelActivity(QWidget* parent = nullptr);

    /// Takes any event of the job, and ignores those that do not concern a model.
    void addEvent(const Event& event);
    /// Shows what a job has kept; an empty folder name clears the view.
    void showRecord(const QString& recordFolder);

protected:
    void changeEvent(QEvent* event) override;

private:
    /// Without its long texts, which are read again when it is selected.
    struct Entry {
        QString file;
        double seconds = 0;
        Usage usage;
    };

    /// Adds the row if the file has none.
    int rowOf(const QString& file);
    void load(const QString& file);
    void showTotals();
    void showSelected();

    std::vector<Entry> m_entries;
    QString m_streamed;      ///< of the reply that is awaited
    QElapsedTimer m_waiting; ///< valid while one is
    QTimer m_ticker;
    QStringList m_unread;
    QTimer m_reader; ///< takes one file at a turn of the event loop, since an agent's record can be very large
    QLabel* m_totals;
    QProgressBar* m_budget;
    QCheckBox* m_raw;
    QLabel* m_empty;
    QSplitter* m_splitter;
    QListWidget* m_list;
    QPlainTextEdit* m_request;
    QPlainTextEdit* m_reply;
    QLabel* m_fault;
};

} // namespace reprise
