#include "ui/review/contrast_page.h"

#include "ui/common/parts.h"
#include "ui/review/repair_comparison.h"

#include <QtWidgets>

namespace reprise
{

ContrastPage::ContrastPage(QWidget* parent)
    : QWidget(parent),
      m_start(new QPushButton(icon("repair"), tr("Repair both ways"))),
      m_origin(new ElidedLabel(TextStyle::Muted)),
      m_empty(
          makeEmptyState(tr("Repair the same failure in two ways, and see their edits, verdicts, time and tokens side "
                            "by side.\nEach works on a copy, so this job stays as it is."))),
      m_comparison(new RepairComparison)
{
    for (const int side : {0, 1}) {
        QComboBox* box = m_methods.at(side) = new QComboBox;
        box->setAccessibleName(side == 0 ? tr("First method") : tr("Second method"));
        box->addItems({tr("Automatic"), tr("Rules"), tr("Prompts"), tr("Agent")});
        box->setCurrentIndex(static_cast<int>(side == 0 ? Method::Prompt : Method::Agent));
    }
    m_origin->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_comparison->offerJobs();
    m_comparison->hide();
    QWidget* bar = makeBar({m_methods[0], new QLabel(tr("against")), m_methods[1], m_start, {m_origin, 1}});
    bar->layout()->setContentsMargins(10, 6, 10, 6);
    setLayout(column({bar, {m_empty, 1}, {m_comparison, 1}}, 0));
    setFocusProxy(m_methods[0]);
    connect(m_comparison, &RepairComparison::jobChosen, this, &ContrastPage::jobChosen);
    connect(m_start, &QPushButton::clicked, this, [this] {
        Q_EMIT startRequested(
            {static_cast<Method>(m_methods[0]->currentIndex()), static_cast<Method>(m_methods[1]->currentIndex())});
    });
}

void ContrastPage::showJob(const ShownJobPtr& shownJob)
{
    const RepairContrast& contrast = shownJob->contrast;
    QStringList jobs;
    for (const RepairOutcome& repair : contrast.repairs)
        jobs << repair.job;
    m_origin->setFullText(jobs.isEmpty()      ? QString()
                          : contrast.fromHead ? tr("They began with the code as it is in this job.")
                                              : tr("They began with an earlier state of this job."));
    m_empty->setVisible(jobs.isEmpty());
    m_comparison->setVisible(!jobs.isEmpty());
    if (std::exchange(m_shownJobs, jobs) != jobs)
        m_comparison->setRepairs(contrast.repairs);
}

void ContrastPage::setBusy(bool busy)
{
    for (QWidget* control : std::initializer_list<QWidget*>{m_methods[0], m_methods[1], m_start})
        control->setEnabled(!busy);
}

} // namespace reprise
