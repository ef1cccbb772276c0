#include "ui/report/accept_dialog.h"

#include "base/text.h"
#include "report/wording.h"
#include "ui/common/parts.h"

#include <QtWidgets>

namespace reprise
{

AcceptDialog::AcceptDialog(const Report& report, const QStringList& chosen, QWidget* parent)
    : QDialog(parent), m_items(new QListWidget), m_reason(new QLineEdit)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Accept with a reason"));
    m_items->setAccessibleName(tr("What differs or is unchecked"));
    m_items->setWordWrap(true);
    m_items->setSpacing(2);
    const auto addItem = [&](const QString& name, const QString& why) {
        auto* item = new QListWidgetItem(printable(name + ": " + why), m_items);
        item->setData(Qt::UserRole, name);
        item->setCheckState(chosen.contains(name) ? Qt::Checked : Qt::Unchecked);
    };
    for (const OutputComparison& output : report.outputs)
        if (output.isAcceptable() && output.acceptedBecause.isEmpty())
            addItem(output.path, output.unchecked ? output.notes.value(0) : shortCauseOf(output, {}));
    for (const Doubt& doubt : report.doubts)
        if (doubt.waits())
            addItem(doubt.name(), doubt.message);

    m_reason->setObjectName("reason");
    m_reason->setPlaceholderText(tr("For example: drawn by hand in Inkscape"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton(tr("Accept"), QDialogButtonBox::AcceptRole);
    accept->setObjectName("acceptWithReason");
    accept->setDefault(true);
    setPrimary(accept);
    QPushButton* tickAll = buttons->addButton(tr("Tick all"), QDialogButtonBox::ResetRole);
    tickAll->setObjectName("tickAll");
    auto* form = new QFormLayout;
    addField(form, tr("&Reason:"), m_reason);
    setLayout(column({makeLabel(tr("The report gives your reason. What is unchecked then no longer holds the verdict. "
                                   "What differs counts as explained, and stays different.")),
                      {m_items, 1},
                      form,
                      buttons},
                     8, {12, 12, 12, 12}));
    resize(620, 380);

    const auto updateAccept = [this, accept] { accept->setEnabled(!names().isEmpty() && !reason().isEmpty()); };
    connect(m_items, &QListWidget::itemChanged, this, updateAccept);
    connect(m_reason, &QLineEdit::textChanged, this, updateAccept);
    connect(tickAll, &QPushButton::clicked, this, [this] {
        for (int row = 0; row < m_items->count(); ++row)
            m_items->item(row)->setCheckState(Qt::Checked);
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    updateAccept();
    m_reason->setFocus();
}

QStringList AcceptDialog::names() const
{
    QStringList ticked;
    for (int row = 0; row < m_items->count(); ++row)
        if (m_items->item(row)->checkState() == Qt::Checked)
            ticked << m_items->item(row)->data(Qt::UserRole).toString();
    return ticked;
}

QString AcceptDialog::reason() const
{
    return m_reason->text().simplified();
}

} // namespace reprise
