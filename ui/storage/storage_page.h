#pragma once

#include "job/store/storage.h"
#include "ui/session/worker.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace reprise
{

class Banner;

/// Lists what Reprise keeps on disk and deletes the chosen items.
class StoragePage : public QWidget
{
    Q_OBJECT

public:
    explicit StoragePage(QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void confirmDeleting();
    void deleteAndMeasure(const QStringList& names);
    void showItems(const std::vector<StoredItem>& items);

    Banner* m_banner;
    QLabel* m_total;
    QTreeWidget* m_list;
    QPushButton* m_delete;
    Worker m_worker{this};
};

} // namespace reprise
