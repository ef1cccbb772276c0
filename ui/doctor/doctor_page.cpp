#include "ui/doctor/doctor_page.h"

#include "ui/theme/theme.h"

#include <QtWidgets>

namespace reprise
{

DoctorPage::DoctorPage(QWidget* parent)
    : QWidget(parent),
      m_headline(makeLabel(tr("This computer"), TextStyle::Title)),
      m_progress(new QProgressBar),
      m_rows(new QGridLayout),
      m_again(new QPushButton(tr("Check &again"))),
      m_continue(new QPushButton(tr("&Continue")))
{
    m_progress->setRange(0, 0);
    m_progress->setMaximumHeight(6);
    m_progress->hide();
    m_rows->setColumnStretch(3, 1);
    m_rows->setHorizontalSpacing(12);
    m_rows->setVerticalSpacing(8);
    auto* content = new QWidget;
    auto* contentLayout = new QVBoxLayout(content);
    contentLayout->addLayout(m_rows);
    contentLayout->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(m_again);
    buttons->addWidget(m_continue);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_headline);
    layout->addWidget(makeLabel(tr("Reprise runs other people's code in a container, away from your files and the "
                                   "network. Each line here was tried just now."),
                                TextStyle::Muted));
    layout->addWidget(m_progress);
    layout->addWidget(scroll, 1);
    layout->addLayout(buttons);
    connect(m_again, &QPushButton::clicked, this, [this] { start(); });
    connect(m_continue, &QPushButton::clicked, this, &DoctorPage::continueRequested);
}

void DoctorPage::start(Engines engines)
{
    if (!m_again->isEnabled())
        return;
    while (const QLayoutItem* item = m_rows->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    m_rowCount = 0;
    m_headline->setText(tr("Checking this computer…"));
    m_again->setEnabled(false);
    m_progress->show();
    const auto show = [this](const Checkup& checkup) { m_worker.toWindow([this, checkup] { addRow(checkup); }); };
    m_worker.findLatest(
        [show, engines](const Task& task) {
            return canRunProjects(examineMachine("auto", {task.stop}, show, engines));
        },
        [this](bool canRun) { conclude(canRun); });
}

void DoctorPage::addRow(const Checkup& checkup)
{
    const std::array<std::tuple<QString, QString, Tone>, 4> looks{{{"check", tr("Works"), Tone::Good},
                                                                   {"skipped", tr("Optional"), Tone::Muted},
                                                                   {"warning", tr("Weak"), Tone::Warning},
                                                                   {"cross", tr("Broken"), Tone::Bad}}};
    const auto& [iconName, word, tone] = looks.at(static_cast<size_t>(checkup.state));
    auto* mark = new QLabel;
    mark->setPixmap(icon(iconName, tone).pixmap(fontMetrics().height()));
    QLabel* state = makeLabel(word);
    setTone(state, tone);
    QLabel* topic = makeLabel(checkup.topic, TextStyle::Strong);
    int column = 0;
    for (QLabel* label : {mark, state, topic}) {
        label->setWordWrap(false);
        m_rows->addWidget(label, m_rowCount, column++, Qt::AlignTop);
    }
    m_rows->addWidget(makeLabel(QString(checkup.finding + u'\n' + checkup.advice).trimmed()), m_rowCount++, column);
}

void DoctorPage::conclude(bool canRun)
{
    m_headline->setText(canRun ? tr("This computer is ready")
                               : tr("Something must be mended before a project can run"));
    m_progress->hide();
    m_again->setEnabled(true);
    setPrimary(m_continue, canRun);
    setPrimary(m_again, !canRun);
    Q_EMIT finished(canRun);
}

} // namespace reprise
