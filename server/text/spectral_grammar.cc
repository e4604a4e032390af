#include "text/spectral_grammar.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

constexpr std::string_view kClasses = "OBAFGKM";
constexpr std::string_view kPunctuation = " :?()[].,*/-";
// Such as emission, metallic lines, nebulous lines and peculiar.
constexpr std::string_view kMarks = "emnpsvwkfqhEMNPS";

struct Meaning {
  std::string_view text, means;
};

// Whole texts, in lower case and with only their letters.
constexpr auto kNames = std::to_array<Meaning>({{"bh", kBlackHoleType},
                                                {"blackhole", kBlackHoleType},
                                                {"ns", "NS"},
                                                {"neutronstar", "NS"},
                                                {"psr", "NS"},
                                                {"pulsar", "NS"},
                                                {"wd", "D"},
                                                {"whitedwarf", "D"},
                                                {"browndwarf", "T"}});
// Mount Wilson's, and those for subdwarfs.
constexpr auto kPrefixes = std::to_array<Meaning>({{"d/sd", "V"},
                                                   {"esd", "VI"},
                                                   {"usd", "VI"},
                                                   {"sd", "VI"},
                                                   {"sg", "IV"},
                                                   {"d", "V"},
                                                   {"g", "III"},
                                                   {"c", "I"}});
constexpr auto kClassWords = std::to_array<Meaning>({{"supergiant", "I"},
                                                     {"bright giant", "II"},
                                                     {"subgiant", "IV"},
                                                     {"giant", "III"},
                                                     {"subdwarf", "VI"},
                                                     {"dwarf", "V"},
                                                     {"main sequence", "V"}});
constexpr auto kNumerals = std::to_array<std::string_view>({"I", "II", "III", "IV", "V", "VI"});
constexpr auto kNotes = std::to_array<std::string_view>(
    {"var", "va", "comp", "pec", "shell", "sh", "nova", "wl", "metalweak"});
// After one of these a numeral is the strength of a line, as in "K1CNIII", and no class.
constexpr auto kLastNotes = std::to_array<std::string_view>(
    {"CN",  "CH", "Ba", "Ca", "Cr", "Eu", "Fe", "He", "Hg",  "Li",  "Mn", "MN", "Si",
     "SIC", "Sr", "Tc", "Ti", "Zr", "SB", "VB", "EA", "Del", "del", "dD", "J"});

bool Has(std::string_view letters, char c) { return letters.find(c) != std::string_view::npos; }

// Reads one text from left to right. Each Take moves on only if it finds what it looks for.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  std::optional<SpectralReading> Read() {
    Skip(" >=<~(");
    TakePrefix();
    if (Has(kClasses, At(0))) return Ordinary();
    if (Take("D")) return WhiteDwarf();
    if (Has("LTY", At(0))) return Rare(TakeLetter());
    if (Take("WR")) return Rare("WN");
    for (const char* letters : {"WN", "WC", "WO"}) {
      if (Take(letters)) return Rare(letters);
    }
    // "SN" is a supernova.
    if (Take("SC") || Take("S")) return At(0) == 'N' ? std::nullopt : Rare("S");
    return Has("CRN", At(0)) ? Carbon() : std::nullopt;
  }

 private:
  char At(size_t index) const { return index < rest_.size() ? rest_[index] : '\0'; }
  bool DigitAt(size_t index) const { return absl::ascii_isdigit(At(index)); }
  void Skip(std::string_view marks) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(marks), rest_.size()));
  }
  bool Take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }
  bool TakeInAnyCase(std::string_view lower) {
    if (Lowered(rest_.substr(0, lower.size())) != lower) return false;
    rest_.remove_prefix(lower.size());
    return true;
  }
  std::string TakeText(size_t length) {
    const std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return text;
  }
  std::string TakeLetter() { return TakeText(1); }

  void TakePrefix() {
    for (const auto& [prefix, numeral] : kPrefixes) {
      const size_t letter = rest_.find_first_not_of(": ", prefix.size());
      if (!rest_.starts_with(prefix) || !absl::ascii_isupper(At(letter))) continue;
      rest_.remove_prefix(letter);
      numeral_ = numeral;
      return;
    }
    // The Ca II K line's type comes first in "kA5hF0mF2", and hydrogen's gives the temperature.
    if (At(0) != 'k' || !Has(kClasses, At(1))) return;
    const size_t hydrogen = rest_.find('h');
    rest_.remove_prefix(hydrogen != rest_.npos && Has(kClasses, At(hydrogen + 1)) ? hydrogen + 1
                                                                                  : 1);
  }

  // Keeps at most one decimal.
  void TakeSubtype(size_t most_digits) {
    if (Has("( ", At(0)) && DigitAt(1)) rest_.remove_prefix(1);
    while (DigitAt(0) && subtype_.size() < most_digits) subtype_ += TakeLetter();
    if (subtype_.empty() || !Has(".,", At(0)) || !DigitAt(1)) return;
    subtype_ += {'.', TakeText(2)[1]};
    Skip("0123456789");
  }

  std::optional<SpectralReading> Ordinary() {
    const std::string letter = TakeLetter();
    // Harvard's steps.
    if (letter == "M" && Has("abcd", At(0)) && !absl::ascii_isalpha(At(1)))
      subtype_ = std::string(1, "0366"[TakeLetter()[0] - 'a']);
    if (letter == "M" && Take("10")) subtype_ = "9.5";
    // Such as "ON9" and "BC0.7", which are rich in nitrogen and in carbon.
    if (Has("OB", letter[0]) && Has("CN", At(0)) && DigitAt(1)) rest_.remove_prefix(1);
    if (subtype_.empty()) TakeSubtype(1);
    // The class above Ia is a zero.
    const bool hypergiant =
        !subtype_.empty() &&
        ((rest_.starts_with(" 0") && !DigitAt(2) && At(2) != '.') || rest_.starts_with("0-I"));
    if (hypergiant) rest_ = "Ia";
    if (!TakeTail()) return std::nullopt;
    if (numeral_ == "VI" && Has("OB", letter[0])) return SpectralReading{"sd" + letter, letter};
    return SpectralReading{letter + subtype_ + numeral_ + refinement_, letter + subtype_,
                           !subtype_.empty(), !numeral_.empty()};
  }

  std::optional<SpectralReading> WhiteDwarf() {
    std::string letters = "D";
    // These were the classes of cool ones with the lines of metals.
    if (Has("FGKM", At(0))) {
      rest_.remove_prefix(1);
      letters += 'Z';
    }
    while (Has("ABCOQZXPHEV", At(0))) letters += TakeLetter();
    TakeSubtype(2);
    if (!TakeTail()) return std::nullopt;
    if (subtype_ == "0") subtype_ = "0.5";
    return SpectralReading{letters + subtype_, letters + subtype_, !subtype_.empty()};
  }

  // R0 to R9 run beside C0 to C4, and N0 to N9 beside C6 to C9.
  std::optional<SpectralReading> Carbon() {
    const char letter = TakeLetter()[0];
    if (letter == 'C') {
      if (!Take("-Hd") && At(0) == '-' && Has("RNJH", At(1))) rest_.remove_prefix(2);
      if (!Take("H")) Take("(R)");
      return Rare("C");
    }
    TakeSubtype(1);
    const int step = subtype_.empty() ? 4 : subtype_[0] - '0';
    if (!TakeTail()) return std::nullopt;
    const std::string type = "C" + std::to_string(letter == 'R' ? step / 2 : 6 + step / 3);
    return SpectralReading{type, type};
  }

  std::optional<SpectralReading> Rare(const std::string& letters) {
    // A dwarf carbon star is a K dwarf that a companion has polluted.
    const bool dwarf_carbon = letters == "C" && numeral_ == "V";
    TakeSubtype(letters[0] == 'W' ? 2 : 1);
    // Of a carbon or an S star, "5,4" is a subtype and an abundance.
    if (letters == "C" || letters == "S") subtype_ = subtype_.substr(0, 1);
    // What follows a subtype here is a range or a note.
    if (DigitAt(0) || (subtype_.empty() && !TakeTail())) return std::nullopt;
    if (dwarf_carbon) return SpectralReading{"KV", "K", false};
    return SpectralReading{letters + subtype_, letters + subtype_};
  }

  // Looks for the first star's luminosity class. Returns false at something that is not known.
  bool TakeTail() {
    for (char previous = '\0'; !rest_.empty();) {
      const char next = At(0);
      if (TakeLuminosityClass()) {
        // With no subtype, "Giant" must not pass for a G supergiant.
        if (!subtype_.empty()) return !Has("IV", At(0));
      } else if (AtLastNote() || (next == '+' && !Has("IV", At(1)))) {
        return true;
      } else if (!TakeOtherType(previous) && !TakeMark()) {
        return false;
      }
      previous = next;
    }
    return true;
  }

  bool TakeLuminosityClass() {
    for (const auto& [word, numeral] : kClassWords) {
      if (TakeInAnyCase(word)) return Found(numeral);
    }
    // A lone "v" means variable.
    const size_t length =
        std::min(rest_.find_first_not_of(At(0) == 'i' ? "iv" : "IV"), rest_.size());
    const std::string numeral = absl::AsciiStrToUpper(std::string(rest_.substr(0, length)));
    if (std::ranges::count(kNumerals, numeral) == 0 || rest_.starts_with("VB")) return false;
    rest_.remove_prefix(length);
    for (const char* refinement : {"ab", "a", "b"}) {
      if (subtype_.empty() && absl::ascii_isalpha(At(2))) break;
      if (!TakeInAnyCase(refinement)) continue;
      if (numeral_.empty() && numeral == "I") refinement_ = refinement;
      break;
    }
    return Found(numeral);
  }

  bool Found(std::string_view numeral) {
    if (numeral_.empty()) numeral_ = numeral;
    return true;
  }

  bool AtLastNote() const {
    return std::ranges::any_of(kLastNotes, [&](std::string_view note) {
      // "Bad" and "Till" are words, and "Delta" a note.
      return rest_.starts_with(note) && (note.size() == 3 || !absl::ascii_islower(At(note.size())));
    });
  }

  // The other end of a range, or the type that other lines give.
  bool TakeOtherType(char previous) {
    const bool joined = Has("/-", previous);
    const bool lettered = Has(kClasses, At(0)) && (joined || DigitAt(1) || Has("mw(", previous));
    if (!lettered && !(joined && DigitAt(0))) return false;
    rest_.remove_prefix(lettered ? 1 : 0);
    Skip("0123456789.");
    return true;
  }

  bool TakeMark() {
    if (std::ranges::any_of(kNotes, [&](std::string_view note) { return TakeInAnyCase(note); }))
      return true;
    const char next = At(0);
    if (!Has(kPunctuation, next) && !Has(kMarks, next) && next != '+' &&
        (subtype_.empty() || !Has("ab", next))) {
      return false;
    }
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view rest_;
  std::string subtype_;
  std::string numeral_;
  // Of a supergiant: "a", "ab" or "b".
  std::string refinement_;
};

// Case tells the dwarf "dA6" from the white dwarf "DA6", so text in one case needs it put back.
std::string WithUsualCase(std::string text) {
  if (std::ranges::none_of(text, absl::ascii_isupper)) absl::AsciiStrToUpper(&text);
  for (const std::string_view prefix : {"ESD", "USD", "SD"}) {
    if (text.starts_with(prefix)) text.replace(0, prefix.size(), Lowered(prefix));
  }
  if (text.size() > 2 && text[0] == 'D' && Has("FGKM", text[1]) && absl::ascii_isdigit(text[2]))
    text[0] = 'd';
  return text;
}

std::optional<SpectralReading> Named(std::string_view text) {
  std::string letters = Lowered(text);
  std::erase_if(letters, [](char c) { return Has(" -:?*()", c); });
  const auto* name = std::ranges::find(kNames, letters, &Meaning::text);
  // "Ns" is a carbon star with sharp lines.
  if (name == kNames.end() || text == "Ns") return std::nullopt;
  return SpectralReading{std::string(name->means), std::string(name->means), name->means != "D"};
}

}  // namespace

std::optional<SpectralReading> ReadSpectralType(std::string_view text) {
  constexpr size_t kLongest = 64;
  const std::string plain = absl::StrReplaceAll(
      std::string(text),
      {{"_", " "}, {"\u2013", "-"}, {"\u2212", "-"}, {"\u2026", "..."}, {"\u2265", ">="}});
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || Has(kPunctuation, c) || Has("+>=~", c);
  };
  if (plain.size() > kLongest || !std::ranges::all_of(plain, allowed)) return std::nullopt;
  if (std::optional<SpectralReading> named = Named(plain)) return named;
  const std::string cased = WithUsualCase(plain);
  std::optional<SpectralReading> reading = Scanner(cased).Read();
  const auto meant = reading ? ParseSpectralType(reading->type) : std::nullopt;
  if (!meant) return std::nullopt;
  // The notes are kept, as in "M5.5Ve", where they do not mislead the stored form's reader.
  const std::optional<TypicalStar> whole = ParseSpectralType(plain);
  if (whole && whole->kind == meant->kind && whole->temperature_k == meant->temperature_k &&
      whole->luminosity_solar == meant->luminosity_solar) {
    reading->type = whole->spectral_type;
  }
  return reading;
}

}  // namespace farfield
