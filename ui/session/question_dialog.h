#pragma once

#include "base/task.h"

#include <QDialog>

class QButtonGroup;
class QPlainTextEdit;

namespace reprise
{

class Worker;

/// Asks one Question. No choice is made in advance, and Enter alone never consents.
class QuestionDialog : public QDialog
{
    Q_OBJECT

public:
    explicit QuestionDialog(const Question& question, QWidget* parent = nullptr);

    /// Nothing unless the dialog was accepted.
    std::optional<QString> answer() const;

private:
    QWidget* makeChoices(QPushButton* accept);

    Question m_question;
    QButtonGroup* m_choices = nullptr;
    QPlainTextEdit* m_reply = nullptr;
};

/// Puts each question of `worker` to the user, and withdraws it when the work stops.
void askInDialogs(Worker& worker, QWidget* parent);

} // namespace reprise
