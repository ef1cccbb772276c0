#pragma once

#include "environment/runtime.h"

namespace reprise
{

/// The full name of the image for image:NAME. A bare version stands for rocker/r-ver.
QString imageNamed(const QString& name);

/// The system packages in an answer of Package Manager's sysreqs endpoint. Its shell commands are never taken.
QStringList systemPackagesIn(const QByteArray& answer);

/// Builds an image with the system libraries that the packages need, and moves the runtime onto it, now and whenever it
/// is opened again. Does nothing for a repository that does not list them.
Result<> addSystemLibraries(Runtime& runtime, const std::vector<PackageRequest>& requests, const QString& repository,
                            const Task& task);

/// Lines for a Containerfile that let apt work in an image whose Debian release has moved to the archive.
QString aptPreamble();

} // namespace reprise
