#pragma once

#include "compare/figures/drawing.h"

#include <QImage>
#include <memory>
#include <stop_token>

namespace reprise
{

/// An opened figure of any format.
class PictureSource
{
public:
    virtual ~PictureSource() = default;
    virtual int pageCount() const { return 1; }
    /// On white, in Format_RGB32. Drawings fill `longSide`; images keep their own pixels. Pages count from 0.
    virtual Result<QImage> draw(int page, int longSide) const = 0;
    /// The text on the page, where the format keeps it. It tells labels apart even where a font is lacking.
    virtual QString text(int /*page*/) const { return {}; }
    /// Whether some of it is left out of the drawing. R may draw points as characters of a font.
    virtual bool lacksFont() const { return false; }
    /// What the page draws. Null for a raster, and where that cannot be told.
    const Drawing* drawing(int page) const;
    /// Of all pages, or none.
    const std::vector<Drawing>& drawings() const;

protected:
    /// The figure as a PDF; empty for a raster.
    virtual QByteArray asPdf() const { return {}; }

private:
    mutable std::optional<std::vector<Drawing>> m_drawings;
};

/// Goes by content. Null for a format that cannot be drawn here; an Error for a corrupt file or one past a limit.
Result<std::unique_ptr<PictureSource>> openPicture(const QByteArray& bytes, const QString& suffix,
                                                   const std::stop_token& stop = {});

} // namespace reprise
