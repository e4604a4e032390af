#pragma once

#include <stop_token>
#include <string>

namespace farfield {

// Throws kInvalidArgument unless it is https, or http to this machine: what comes from it is
// trusted.
void CheckTrustworthy(const std::string& url);

// A small document from such a URL, with no redirection. Throws kBusy with the cause.
std::string Download(const std::string& url, const std::stop_token& stop);

}  // namespace farfield
