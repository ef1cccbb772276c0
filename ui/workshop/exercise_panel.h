#pragma once

#include "bench/workshop/progress.h"
#include "ui/session/page_host.h"

#include <QWidget>

class QPushButton;
class QScrollArea;

namespace reprise
{

/// Beside the editor of an exercise: Check, the hints, and the way to other fixes.
class ExercisePanel : public QWidget
{
    Q_OBJECT

public:
    explicit ExercisePanel(PageHost& host);

    static bool appliesTo(const ShownJob& shownJob) { return exerciseFolderOf(shownJob.state).has_value(); }

private:
    void refresh();
    Result<> showExercise(const JobState& state);
    void showStanding(const JobState& state);
    void showHints(const JobState& state, const Progress& progress);
    QWidget* makeHintCard(const Hint& hint);
    void compare();
    void tell(const Result<>& result);

    PageHost& m_host;
    std::optional<Exercise> m_exercise;
    QJsonValue m_shownHints;

    QLabel* m_title;
    QWidget* m_standing;
    QLabel* m_verdict;
    QLabel* m_reason;
    QPushButton* m_check;
    QPushButton* m_hint;
    QScrollArea* m_hints;
    QPushButton* m_key;
    QPushButton* m_compare;
    QPushButton* m_more;
};

} // namespace reprise
