#include "access/download.h"

#include <curl/curl.h>

#include <memory>

#include "core/error.h"

namespace farfield {
namespace {

constexpr size_t kMostBytes = size_t{1} << 20;
constexpr long kPatienceMs = 5000;

std::string PartOf(const std::string& url, CURLUPart part) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  char* text = nullptr;
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      curl_url_get(parsed.get(), part, &text, 0) != CURLUE_OK)
    return "";
  return std::unique_ptr<char, void (*)(void*)>(text, curl_free).get();
}

bool IsLocal(const std::string& url) {
  const std::string host = PartOf(url, CURLUPART_HOST);
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

size_t Append(char* bytes, size_t /*one*/, size_t count, void* body) {
  return static_cast<std::string*>(body)->append(bytes, count).size() > kMostBytes ? 0 : count;
}

int IsStopped(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

}  // namespace

void CheckTrustworthy(const std::string& url) {
  const std::string scheme = PartOf(url, CURLUPART_SCHEME);
  if (scheme == "https" || (scheme == "http" && IsLocal(url))) return;
  throw Error(ErrorCode::kInvalidArgument,
              "keys are fetched only by https, or by http from this machine, and not from {}",
              Quoted(url));
}

std::string Download(const std::string& url, const std::stop_token& stop) {
  CheckTrustworthy(url);
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  std::string body;
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  if (IsLocal(url)) curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT_MS, kPatienceMs);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, Append);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
  curl_easy_setopt(curl.get(), CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFOFUNCTION, IsStopped);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFODATA, &stop);
  const CURLcode result = curl_easy_perform(curl.get());
  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  if (result == CURLE_OK && status == 200) return body;
  throw Error(
      ErrorCode::kBusy, "{}: {}", Quoted(url),
      result == CURLE_OK ? fmt::format("the status is {}", status) : curl_easy_strerror(result));
}

}  // namespace farfield
