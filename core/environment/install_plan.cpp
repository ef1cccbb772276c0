#include "base/text.h"
#include "environment/installer.h"

namespace reprise
{
namespace
{

QStringList rPackagesOf(const InstallPlan& plan)
{
    QStringList lines;
    for (const SourcePackage& package : plan.selection.sources)
        lines
            << (package.request.github.isEmpty()
                    ? QString("%1 %2 from %3").arg(package.request.name, package.version, QUrl(package.urls[0]).host())
                    : package.request.text() + " from GitHub");
    if (plan.conda)
        for (const CondaRecord& record : plan.conda->added)
            if (record.name.startsWith("r-") && record.name != u"r-base")
                lines << QString("%1 %2 from conda-forge").arg(record.name.mid(2), record.version);
    return lines;
}

} // namespace

bool InstallPlan::hasWork() const
{
    return !selection.sources.empty() || (conda && !conda->added.empty()) || !tools.programs.empty();
}

bool InstallPlan::compiles() const
{
    return std::ranges::any_of(selection.sources, &SourcePackage::compiles);
}

qint64 InstallPlan::downloadBytes() const
{
    qint64 bytes = tools.downloadBytes() + (conda ? conda->downloadBytes() : 0);
    for (const SourcePackage& package : selection.sources)
        bytes += package.size;
    return bytes;
}

QString InstallPlan::summary() const
{
    QStringList parts;
    if (conda && std::ranges::count(conda->added, "r-base", &CondaRecord::name) > 0)
        parts << "R " + rVersion;
    if (const qsizetype count = rPackagesOf(*this).size(); count > 0)
        parts << counted(count, "R package");
    for (const auto& [tool, growth] : tools.programs)
        parts << nameOf(tool);
    if (parts.isEmpty())
        parts << "the libraries that R's packages need";
    const QString last = parts.takeLast();
    return parts.isEmpty() ? last : parts.join(", ") + " and " + last;
}

Question InstallPlan::question() const
{
    const bool isExact = std::ranges::all_of(selection.sources, &SourcePackage::needsAreKnown);
    const qint64 bytes = downloadBytes();
    const auto compiled = std::ranges::count(selection.sources, true, &SourcePackage::compiles);
    return {
        Question::Kind::Consent,
        QString("Install %1 into Reprise's own folder? %2%3%4")
            .arg(summary(),
                 bytes == 0 && isExact ? "Nothing has to be downloaded" : "The download is " + sizeInWords(bytes),
                 isExact ? "." : ", and whatever the archived and GitHub packages turn out to need.",
                 compiled == 0 ? "" : QString(" Compiling %1 takes some minutes.").arg(counted(compiled, "package"))),
        rPackagesOf(*this).join(u'\n')};
}

QStringList InstallPlan::problems() const
{
    QStringList sentences = selection.problems();
    for (const auto& [tool, why] : lackingTools)
        sentences << QString("The program %1 is not installed. %2").arg(nameOf(tool), why.text());
    return sentences;
}

} // namespace reprise
