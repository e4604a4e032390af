#include "text/csv.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <limits>

namespace farfield {
namespace {

TEST(CsvCell, LeavesPlainTextAlone) {
  EXPECT_EQ(CsvCell(""), "");
  EXPECT_EQ(CsvCell("Tau-Ceti 天狼 ©"), "Tau-Ceti 天狼 ©");
}

TEST(CsvCell, QuotesSeparatorsAndDoublesQuotes) {
  EXPECT_EQ(CsvCell("a,b"), "\"a,b\"");
  EXPECT_EQ(CsvCell("a\nb"), "\"a\nb\"");
  EXPECT_EQ(CsvCell("the \"Sun\""), "\"the \"\"Sun\"\"\"");
}

TEST(CsvCell, MakesFormulasInert) {
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "  =1"}) {
    EXPECT_EQ(CsvCell(formula), "'" + formula);
  }
  EXPECT_EQ(CsvCell("=SUM(1,2)"), "\"'=SUM(1,2)\"");
}

TEST(CsvCell, ReplacesWhatATerminalWouldObey) {
  EXPECT_EQ(CsvCell("a\x1b[2J\u009bz"), "a\uFFFD[2J\uFFFDz");
}

TEST(CsvNumber, IsShortAndHasNoExponent) {
  EXPECT_EQ(CsvNumber(1), "1");
  EXPECT_EQ(CsvNumber(1.234e-6), "0.000001234");
  EXPECT_EQ(CsvNumber(2.5e6), "2500000");
}

TEST(CsvNumber, ReadsBackAtTheExtremes) {
  using Limits = std::numeric_limits<double>;
  for (const double value : {Limits::lowest(), Limits::min(), -Limits::denorm_min()}) {
    EXPECT_EQ(std::strtod(CsvNumber(value).c_str(), nullptr), value);
  }
}

}  // namespace
}  // namespace farfield
