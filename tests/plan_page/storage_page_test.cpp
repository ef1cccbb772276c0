#include "job/job.h"
#include "support/testing.h"
#include "ui/storage/storage_page.h"

#include <QTest>
#include <QtWidgets>

namespace reprise
{
namespace
{

TEST(DiskSpace, AJobIsDeletedOnlyWhenThatIsConfirmedAndItIsClosed)
{
    const TempFolder project{{"main.R", "1\n"}};
    auto job = must(Job::create({project.path()}, {}));
    const QString id = job->id();
    StoragePage page;
    page.show();
    auto* list = page.findChild<QTreeWidget*>();
    const auto rows = [&] {
        EXPECT_TRUE(QTest::qWaitFor([&] { return list->isEnabled(); }, 60'000));
        return list->findItems(project.path(), Qt::MatchExactly);
    };
    const auto deleteAndAnswer = [&](QMessageBox::ButtonRole role) {
        ASSERT_EQ(rows().size(), 1);
        list->setCurrentItem(rows().first(), 0, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        page.findChild<QPushButton*>("delete")->click();
        const QMessageBox* box = page.findChildren<QMessageBox*>().last();
        for (QAbstractButton* button : box->buttons())
            if (box->buttonRole(button) == role)
                return button->click();
    };
    deleteAndAnswer(QMessageBox::DestructiveRole);
    EXPECT_EQ(rows().size(), 1);
    job.reset();
    deleteAndAnswer(QMessageBox::RejectRole);
    deleteAndAnswer(QMessageBox::DestructiveRole);
    EXPECT_TRUE(rows().isEmpty());
    EXPECT_THAT(errorOf(Job::open(id)), Holds("no job"));
    EXPECT_EQ(project.read("main.R"), "1\n");
}

} // namespace
} // namespace reprise
