#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

#include "cli/allocator.h"
#include "tests/bench/ratios.h"

namespace farfield {
namespace {

std::vector<std::pair<std::string, std::string>>& Ratios() {
  static std::vector<std::pair<std::string, std::string>> ratios;
  return ratios;
}

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> shown;
    for (const Run& run : runs) {
      const auto rate = run.counters.find("items_per_second");
      if (run.run_type == Run::RT_Iteration && rate != run.counters.end()) {
        const auto& name = run.run_name;
        rates_[name.function_name + (name.args.empty() ? "" : "/" + name.args)].push_back(
            rate->second);
      }
      if (run.repetitions <= 1 || run.aggregate_name == "median") shown.push_back(run);
    }
    if (!shown.empty()) ConsoleReporter::ReportRuns(shown);
  }

  void Finalize() override {
    for (const auto& [name, against] : Ratios()) {
      if (rates_.contains(name) && rates_.contains(against)) {
        fmt::print("{:>8.2f} x   {} over {}\n", Median(name) / Median(against), name, against);
      }
    }
  }

 private:
  double Median(const std::string& name) {
    std::vector<double>& rates = rates_[name];
    std::ranges::sort(rates);
    return rates[rates.size() / 2];
  }

  std::map<std::string, std::vector<double>> rates_;
};

}  // namespace

bool ReportRatio(const std::string& benchmark, const std::string& against) {
  Ratios().emplace_back(benchmark, against);
  return true;
}

}  // namespace farfield

int main(int argc, char** argv) {
  farfield::KeepFreedMemory();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  farfield::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
}
