#include "ui/storage/storage_page.h"

#include "ui/common/banner.h"
#include "ui/common/parts.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

constexpr int storedNameRole = Qt::UserRole;

QString diskSize(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace

StoragePage::StoragePage(QWidget* parent)
    : QWidget(parent),
      m_banner(new Banner),
      m_total(makeLabel({}, TextStyle::Strong)),
      m_list(makeList(tr("Stored jobs and environments"), 4)),
      m_delete(new QPushButton(tr("&Delete…")))
{
    m_list->setHeaderLabels({tr("What"), tr("Kind"), tr("Last changed"), tr("Size")});
    m_list->setHeaderHidden(false);
    m_list->setRootIsDecorated(false);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_delete->setObjectName("delete");
    m_delete->setEnabled(false);
    QLabel* explanation = makeLabel(tr("Your own projects are never deleted. A deleted job loses its history and "
                                       "report; an environment is downloaded again when a job needs it."),
                                    TextStyle::Muted);
    setLayout(column({m_banner, row({{m_total, 1}, m_delete}), explanation, {m_list, 1}}, 8, {16, 12, 16, 12}));
    connect(m_list, &QTreeWidget::itemSelectionChanged, this,
            [this] { m_delete->setEnabled(!m_list->selectedItems().isEmpty()); });
    connect(m_delete, &QPushButton::clicked, this, &StoragePage::confirmDeleting);
    connect(&m_worker, &Worker::failed, this,
            [this](const Error& error) { m_banner->showMessage(Tone::Warning, error.message, error.advice); });
}

void StoragePage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_list->isEnabled() && !event->spontaneous())
        deleteAndMeasure({});
}

void StoragePage::confirmDeleting()
{
    QStringList names;
    for (const QTreeWidgetItem* item : m_list->selectedItems())
        names << item->data(0, storedNameRole).toString();
    QMessageBox* box = makeMessageBox(this, tr("Delete for good?"),
                                      tr("Selected items: %1. Deleting them cannot be undone.").arg(names.size()));
    QPushButton* agree = box->addButton(tr("Delete"), QMessageBox::DestructiveRole);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    connect(agree, &QPushButton::clicked, this, [this, names] { deleteAndMeasure(names); });
    box->open();
}

void StoragePage::deleteAndMeasure(const QStringList& names)
{
    m_banner->hide();
    m_list->clearSelection();
    m_list->setEnabled(false);
    m_total->setText(names.isEmpty() ? tr("Measuring…") : tr("Deleting…"));
    for (const QString& name : names)
        m_worker.start([name](const Task& task) { return task.stopped() ? cancelled() : removeStored(name); });
    m_worker.start([this](const Task& task) {
        return listStored(task).map(
            [this](const auto& items) { m_worker.toWindow([this, items] { showItems(items); }); });
    });
}

void StoragePage::showItems(const std::vector<StoredItem>& items)
{
    const std::array kinds{tr("Job"), tr("Environment"), tr("Unpacked project"), tr("Download")};
    m_list->clear();
    qint64 total = 0;
    for (const StoredItem& item : items) {
        total += item.bytes;
        auto* line = new QTreeWidgetItem(m_list, {item.description, kinds.at(static_cast<size_t>(item.kind)),
                                                  item.changed.date().toString(Qt::ISODate), diskSize(item.bytes)});
        line->setData(0, storedNameRole, item.name);
        line->setTextAlignment(3, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setEnabled(true);
    m_total->setText(items.empty() ? tr("Nothing is stored.") : tr("Reprise keeps %1 on disk.").arg(diskSize(total)));
}

} // namespace reprise
