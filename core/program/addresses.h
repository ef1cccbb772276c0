#pragma once

#include "program/program.h"

namespace reprise
{

/// A place where code reads from an http or https address that can be told in full without running it.
struct Address {
    QString url;
    const Node* call = nullptr;
    const Node* argument = nullptr;
    bool isOnlyValue = true; ///< the call gets no other address
    bool takesFiles = false; ///< a path can stand in its place, with at most another name for the function
    QString target;          ///< the file that it is saved as, where that can be told
};

/// Those that the entries reach, in order.
std::vector<Address> addressesIn(const Program& program, const std::vector<EntryScript>& entries);

/// The last part of its path.
QString fileNameOf(const QString& url);
/// The one file of the project that is plainly the same, or nothing.
QString shippedCopyOf(const Address& address, const std::vector<Address>& all, const FileIndex& files);
/// The file of the project that the download would replace, or nothing.
QString shippedTargetOf(const Address& address, const FileIndex& files);
/// Whether an error or warning is what R and its packages say when there is no network.
bool isNetworkError(const QString& message);

} // namespace reprise
