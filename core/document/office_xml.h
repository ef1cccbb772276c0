#pragma once

#include "document/emphasis.h"

#include <QXmlStreamReader>

// What the XML of Word and Excel have in common.

namespace reprise
{

/// By its name without the prefix. Empty when it is absent.
QString xmlAttribute(const QXmlStreamReader& xml, QStringView name);

/// Applies the element in hand if it is a property of a font or a shading, such as <b/>, and says whether it is.
bool applyOfficeProperty(const QXmlStreamReader& xml, Emphasis& emphasis);

/// The colour that the element in hand names, for Emphasis.
QString officeColour(const QXmlStreamReader& xml);

} // namespace reprise
