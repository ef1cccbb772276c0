#include "ui/window/tool_pages.h"

#include "ui/common/parts.h"

#include <QtWidgets>

namespace reprise
{

ToolPages::ToolPages(PageHost& host)
    : m_host(host), m_title(makeLabel({}, TextStyle::Heading)), m_stack(new QStackedWidget)
{
    QAction* back = addPageAction(this, "back", tr("Back"), tr("Leave this page"), QKeySequence("Alt+Left"));
    connect(back, &QAction::triggered, this, [this] { m_host.leaveTool(); });
    QWidget* bar = makeBar({makeActionButton(back), {m_title, 1}});
    bar->layout()->setContentsMargins(10, 6, 10, 6);
    setLayout(column({bar, {m_stack, 1}}, 0));
}

void ToolPages::showTool(const QString& name)
{
    for (const WindowTool& tool : tools()) {
        if (tool.name != name)
            continue;
        QWidget*& page = m_made[name];
        if (!page)
            m_stack->addWidget(page = tool.make(m_host));
        m_stack->setCurrentWidget(page);
        m_title->setText(QAction(tool.title).iconText().remove(u'…'));
        setFocusProxy(page);
    }
}

bool ToolPages::agreeToClose()
{
    return std::ranges::all_of(m_made, [](const auto& page) {
        QCloseEvent event;
        QCoreApplication::sendEvent(page.second, &event);
        return event.isAccepted();
    });
}

JobPanels::JobPanels(PageHost& host) : m_host(host)
{
    setLayout(column({}, 0));
    hide();
}

void JobPanels::showJob(const ShownJob& shownJob)
{
    bool any = false;
    for (const JobPanel& panel : jobPanels()) {
        const bool applies = panel.applies(shownJob);
        QWidget*& widget = m_made[panel.title];
        if (applies && !widget) {
            widget = panel.make(m_host);
            widget->setAccessibleName(panel.title);
            layout()->addWidget(widget);
        }
        if (widget)
            widget->setVisible(applies);
        any = any || applies;
    }
    setVisible(any);
}

} // namespace reprise
