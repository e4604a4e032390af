#include "import/report.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "core/error.h"

namespace farfield {
namespace {

// The JSON has all of a long list.
std::string FirstFew(const std::vector<std::string>& items, size_t most) {
  const size_t shown = std::min(items.size(), most);
  return fmt::format("{}{}", fmt::join(std::span(items).first(shown), ", "),
                     shown < items.size() ? fmt::format(" and {} more", items.size() - shown) : "");
}

std::vector<std::string> AllQuoted(std::vector<std::string> items) {
  for (std::string& item : items) item = Quoted(item);
  return items;
}

}  // namespace

std::vector<std::string> DescribeReading(const CatalogueReport& report) {
  std::vector<std::string> uses;
  for (size_t i = 0; i < report.used.size(); ++i) {
    const auto& [field, header, unit] = report.used[i];
    if (i > 0 && field == report.used[i - 1].field) {
      uses.back() += " or " + Quoted(header);
    } else {
      uses.push_back(
          fmt::format("{} from {}{}{}", field, Quoted(header), unit.empty() ? "" : " in ", unit));
    }
  }
  std::vector<std::string> lines = {fmt::format("read {}", fmt::join(uses, ", "))};
  if (!report.ignored.empty())
    lines.push_back("ignored the columns " + FirstFew(AllQuoted(report.ignored), 40));
  if (report.inferred_types + report.inferred_luminosities > 0) {
    lines.push_back(fmt::format("inferred {} of the types and {} of the luminosities",
                                report.inferred_types, report.inferred_luminosities));
  }
  if (!report.unread_types.empty()) {
    lines.push_back("inferred a type in place of each that is none: " +
                    FirstFew(AllQuoted(report.unread_types), 10));
  }
  return lines;
}

std::vector<std::string> DescribeLeftOut(const std::vector<LeftOut>& rows) {
  std::vector<std::string> lines;
  std::map<std::string, std::vector<std::string>> sources_by_reason;
  for (const LeftOut& row : rows) {
    if (row.faulty) {
      lines.push_back(fmt::format("left out {}: {}", row.source, row.why));
      continue;
    }
    // Only the first names the file.
    std::vector<std::string>& sources = sources_by_reason[row.why];
    sources.push_back(row.source.substr(sources.empty() ? 0 : row.source.rfind("row ")));
  }
  for (const auto& [why, sources] : sources_by_reason)
    lines.push_back(fmt::format("left out {}: {}", FirstFew(sources, 10), why));
  return lines;
}

std::string ImportJson(const ImportPlan& plan, const CatalogueReport& report,
                       uint64_t first_sequence) {
  using Json = nlohmann::ordered_json;
  Json columns = Json::array();
  for (const auto& [field, header, unit] : report.used)
    columns.push_back({{"field", field}, {"header", header}, {"unit", unit}});
  Json left_out = Json::array();
  for (const std::vector<LeftOut>* rows : {&report.left_out, &plan.left_out}) {
    for (const LeftOut& row : *rows) left_out.push_back({{"source", row.source}, {"why", row.why}});
  }
  const Json json = {{"created", plan.created},
                     {"replaced", plan.replaced},
                     {"unchanged", plan.unchanged},
                     {"cleared", plan.cleared.size()},
                     {"first_sequence", std::to_string(first_sequence)},
                     {"origin", FormatPosition(plan.origin)},
                     {"columns", columns},
                     {"ignored_columns", report.ignored},
                     {"left_out", left_out}};
  // A file's name need not be UTF-8.
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace farfield
