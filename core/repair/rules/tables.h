#pragma once

#include <QStringList>

namespace reprise::rules
{

/// The rows of a table in resources/rules, each with `columns` cells. Lines that start with # are comments.
QList<QStringList> rowsOfTable(const QString& name, int columns);

} // namespace reprise::rules
