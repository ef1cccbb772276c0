#pragma once

#include "job/job.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace reprise
{

/// Asks for a project by path, DOI or address, and for everything else that a new job can be told.
class OpenDialog : public QDialog
{
    Q_OBJECT

public:
    explicit OpenDialog(QWidget* parent = nullptr);
    JobOptions options() const;

    /// For a file dialog.
    static QString projectFilter();

private:
    QLineEdit* m_project;
    QLineEdit* m_references;
    QLineEdit* m_article;
    QPlainTextEdit* m_entries;
    QLineEdit* m_environment;
    QSpinBox* m_minutes;
};

} // namespace reprise
