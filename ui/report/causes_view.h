#pragma once

#include "report/causes.h"

#include <QScrollArea>

class QPushButton;

namespace reprise
{

/// Why results differ: each that diverges first, with its suspects and the experiments that would settle them.
class CausesView : public QScrollArea
{
    Q_OBJECT

public:
    CausesView();

    void setCauses(const std::vector<Divergence>& causes);
    void setActionsEnabled(bool enabled);

Q_SIGNALS:
    /// Suspects count from 1, through all causes.
    void suspectTried(int number);
    void outputRequested(const QString& path);
    void sourceRequested(const QString& file, int line);

private:
    QWidget* cardOf(const Divergence& cause, int& number);
    QLayout* rowOf(const Suspect& suspect, int number);

    QList<QPushButton*> m_experiments;
};

} // namespace reprise
