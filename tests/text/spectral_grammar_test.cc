#include "text/spectral_grammar.h"

#include <gtest/gtest.h>

#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

void ExpectReadAs(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, type] : cases)
    EXPECT_EQ(ReadSpectralType(text).value_or(SpectralReading{"refused"}).type, type) << text;
}

TEST(SpectralGrammar, LeavesEveryGeneratedTypeAsItIs) {
  for (const std::string& type : SpectralTypes()) EXPECT_EQ(ReadSpectralType(type)->type, type);
}

TEST(SpectralGrammar, FindsTheClassPastDoubtsAndPeculiarities) {
  ExpectReadAs({{"K0:III", "K0III"},
                {"M3e III", "M3III"},
                {"K0(III)", "K0III"},
                {"K(1)V + G", "K1V"},
                {"K0+IIIa", "K0III"},
                {"K3-III", "K3III"},
                {"M3SIII", "M3III"},
                {"A5mF2 (IV)", "A5IV"},
                {"G2 giant", "G2III"},
                {"kA3hF0mF2III", "F0III"},
                {"G4_0", "G4Ia"},
                {"G20-Ia", "G2Ia"},
                {"ON9.7Ib", "O9.7Ib"},
                {"A0m...", "A0"},
                {"K0V(e)", "K0V"},
                {"Ap SiCr", "A"}});
}

TEST(SpectralGrammar, TakesNoLineStrengthOrCompanionForTheClass) {
  ExpectReadAs({{"K1IIICNIV", "K1III"},
                {"K1CNIII", "K1"},
                {"B8pSi(FeII)", "B8"},
                {"F5 + (K)III", "F5"},
                {"K4V+K5V", "K4V"},
                {"A2+K0III", "A2"},
                {"B8 comp VB", "B8"}});
}

TEST(SpectralGrammar, TakesTheFirstEndOfARange) {
  ExpectReadAs({{"G8/K0III", "G8III"},
                {"F3/F5V", "F3V"},
                {"M3.5-4V", "M3.5V"},
                {"M1-2Ia-Iab", "M1Ia"},
                {"M5e-M7IIIe", "M5III"},
                {"G8\u2013K0III", "G8III"}});
}

TEST(SpectralGrammar, ReadsTheOldPrefixesAndClasses) {
  ExpectReadAs({{"dM5 e", "M5V"},
                {"dA6", "A6V"},
                {"gK0", "K0III"},
                {"sgG6", "G6IV"},
                {"cK2", "K2I"},
                {"sdM4", "M4VI"},
                {"esdK7", "K7VI"},
                {"sdB:", "sdB"},
                {"Mb", "M3"},
                {"R6", "C3"},
                {"N3", "C7"},
                {"DG", "DZ"}});
}

TEST(SpectralGrammar, ReadsRareStars) {
  ExpectReadAs({{"DA11", "DA11"},
                {"DQ9P", "DQ9"},
                {"DA:", "DA"},
                {"L5", "L5"},
                {"T7.5pec", "T7.5"},
                {">=Y1", "Y1"},
                {"WC8 + O9I", "WC8"},
                {"C5,4(N3)", "C5"},
                {"C-N5", "C5"},
                {"S3,9e", "S3"},
                {"NS", "NS"},
                {"BH", "BH*"},
                {"Black hole", "BH*"}});
}

TEST(SpectralGrammar, ReadsWhatPeopleType) {
  ExpectReadAs({{"g2 v", "G2V"},
                {"k0iii", "K0III"},
                {"M5,5V", "M5.5V"},
                {"m5.5ve", "M5.5Ve"},
                {"dm5", "M5V"},
                {"da2", "DA2"},
                {"M2 IAB", "M2Iab"},
                {"bh", "BH*"}});
}

TEST(SpectralGrammar, RefusesWordsAndWhatMightChangeTheMeaning) {
  for (const char* text : {"", "Q7", "G22", "G12V", "G2IIII", "G6VII", "K0 lll", "G2V<", "Giant",
                           "GIANT", "giant", "Name", "Blue", "Dog", "Star", "Type", "pec", "SNIIP"})
    EXPECT_FALSE(ReadSpectralType(text)) << text;
}

}  // namespace
}  // namespace farfield
