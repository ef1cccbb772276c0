#pragma once

#include "bench/workshop/progress.h"
#include "ui/session/page_host.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace reprise
{

class BackgroundWork;

/// The student's pack: its exercises with how far each has come, and the hand-in.
class ExercisesPage : public QWidget
{
    Q_OBJECT

public:
    explicit ExercisesPage(PageHost& host);

    /// The pack that the page shows next.
    static void rememberPack(const QString& pack);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Listing = std::vector<std::pair<Exercise, Progress>>;

    void load(const QString& pack);
    void showListing(const Listing& listing);
    void openChosen();
    void saveHandIn(const QString& zip);

    PageHost& m_host;
    QLineEdit* m_pack;
    QTreeWidget* m_list;
    QLineEdit* m_student;
    QWidget* m_details;
    BackgroundWork* m_work;
    std::vector<Exercise> m_exercises;
};

} // namespace reprise
