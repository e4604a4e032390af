#include "http/origins.h"

#include <algorithm>
#include <boost/url/authority_view.hpp>
#include <boost/url/parse.hpp>

#include "core/error.h"
#include "core/text.h"

namespace farfield {

namespace urls = boost::urls;

void OriginRule::AllowOrigin(std::string_view origin) {
  const auto url = urls::parse_uri(origin);
  if (!url || url->encoded_host().empty() || url->has_userinfo() || url->has_query() ||
      url->encoded_path().size() > 1 || origin.find('*') != std::string_view::npos) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is not an origin, such as https://game.example or http://localhost:5173",
                Quoted(origin));
  }
  const std::string scheme = Lowered(url->scheme());
  hosts_.push_back(Lowered(url->host()));
  const bool usual_port = !url->has_port() || (scheme == "http" && url->port_number() == 80) ||
                          (scheme == "https" && url->port_number() == 443);
  origins_.push_back(scheme + "://" + hosts_.back() +
                     (usual_port ? "" : fmt::format(":{}", url->port_number())));
}

void OriginRule::AllowHost(std::string_view host) {
  const auto authority = urls::parse_authority(host);
  if (!authority || authority->encoded_host().empty() || host.find('*') != std::string_view::npos) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a host name, such as world.example",
                Quoted(host));
  }
  hosts_.push_back(Lowered(authority->host()));
}

std::string OriginRule::Objection(std::string_view host, std::string_view origin) const {
  const auto authority = urls::parse_authority(host);
  // Nobody can point an address elsewhere.
  if (!authority || authority->has_userinfo() ||
      (authority->host_type() == urls::host_type::name &&
       std::ranges::count(hosts_, Lowered(authority->host())) == 0)) {
    return fmt::format(
        "a request to the host {} may only read, unless it has a token or --allow-host names that",
        Quoted(host));
  }
  const std::string page = Lowered(origin);
  if (page.empty() || page == "http://" + Lowered(host) || std::ranges::count(origins_, page) > 0)
    return "";
  return fmt::format(
      "a page from {} may only read, unless it has a token or --allow-origin names it",
      Quoted(origin));
}

}  // namespace farfield
