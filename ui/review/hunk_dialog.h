#pragma once

#include "job/review/review.h"

#include <QDialog>

namespace reprise
{

class CodeEditor;

/// Lets a person rewrite the new lines of one hunk, below the lines that they replace.
class HunkDialog : public QDialog
{
    Q_OBJECT

public:
    HunkDialog(const ReviewedFile& file, size_t hunk, const std::optional<QString>& draft, QWidget* parent);

    QString text() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    CodeEditor* m_editor;
};

} // namespace reprise
