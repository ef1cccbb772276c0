#pragma once

#include "bench/inject/case_folder.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace reprise
{

/// One of the studies that come with Reprise, or a project of the user's.
class StudyChooser : public QWidget
{
    Q_OBJECT

public:
    /// With `offersAll`, the first choice is all five studies.
    explicit StudyChooser(bool offersAll);

    Result<std::vector<JobOptions>> projects() const;

private:
    QComboBox* m_study;
    QLineEdit* m_path;
};

/// Starts at a random value, so that each visit brings other cases.
QSpinBox* makeSeedField();
/// What a user meets in the category, as a sentence.
QString faultsOfCategory(FaultCategory category);

} // namespace reprise
