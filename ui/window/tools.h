#pragma once

#include "ui/session/page_host.h"

namespace reprise
{

using WidgetMaker = std::function<QWidget*(PageHost&)>;

/// A page that fills the window. It is made on first use and kept. It may ignore a QCloseEvent to keep the window open.
struct WindowTool {
    QString name; ///< also that of its action
    QString icon;
    QString title;
    QString description;
    WidgetMaker make;
    bool onWelcomePage = true;
};

/// A widget beside the tabs of those jobs to which it applies.
struct JobPanel {
    QString title;
    std::function<bool(const ShownJob&)> applies;
    WidgetMaker make;
};

std::vector<WindowTool> tools();
std::vector<JobPanel> jobPanels();

} // namespace reprise
