#pragma once

#include "job/review/edit_audit.h"

#include <QDialog>

class QButtonGroup;
class QLabel;
class QLineEdit;

namespace reprise
{

/// Asks for a project, and for where someone's edits to it are.
class AuditDialog : public QDialog
{
    Q_OBJECT

public:
    /// `project` is filled in.
    AuditDialog(const JobOptions& project, QWidget* parent);

    JobOptions options() const;
    EditSource source() const;
    void reopen(const Error& problem);

private:
    QLineEdit* m_project;
    QLineEdit* m_references;
    QLineEdit* m_article;
    QButtonGroup* m_kinds;
    std::array<QLineEdit*, 4> m_names; ///< by EditSource::Kind
    QLabel* m_problem;
};

} // namespace reprise
