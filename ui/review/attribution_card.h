#pragma once

#include "job/review/review.h"

#include <QScrollArea>

class QLabel;

namespace reprise
{

/// "Rule setwd", "You".
QString makerOf(const Attribution& attribution);
QIcon iconOf(Author author);

/// Says of the change in view who made it, what it answers and why, what was flagged in it, and whether it is needed.
class AttributionCard : public QScrollArea
{
    Q_OBJECT

public:
    explicit AttributionCard(QWidget* parent = nullptr);
    void describe(const ReviewedHunk& hunk, bool canAcceptFlags);

Q_SIGNALS:
    void flagAccepted(const reprise::Flag& flag);
};

} // namespace reprise
