#include "import/catalogue.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "generate/galaxy/spectral.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

constexpr double kParsecLy = 3.2615638;

StarCatalogue Read(const std::string& text, const Texts& columns = {},
                   std::string_view units = "") {
  CatalogueOptions options{.units = FindUnit(units)};
  for (const std::string& column : columns) options.columns.push_back(ParseColumnChoice(column));
  return ReadCatalogueCsv(text, "a.csv", options);
}

auto Refuses(const std::string& text, std::string_view cause, const Texts& columns = {},
             std::string_view units = "") {
  return IsError(Thrown([&] { Read(text, columns, units); }), ErrorCode::kInvalidArgument, cause);
}

Vec3 Offset(const StarCatalogue& catalogue, size_t row = 0) {
  return catalogue.stars.at(row).offset - Position{};
}

Texts Names(const StarCatalogue& catalogue) {
  Texts names;
  for (const NewStar& star : catalogue.stars) names.push_back(star.create.name());
  return names;
}

Texts Omissions(const StarCatalogue& catalogue) {
  Texts rows;
  for (const LeftOut& row : catalogue.report.left_out) rows.push_back(row.source + ": " + row.why);
  return rows;
}

// Of a file's one star, which is 10 parsecs away.
v1::SetStar Shine(const std::string& headers, const std::string& cells) {
  const std::string text = "name,l,b,dist_pc," + headers + "\nA,0,0,10," + cells;
  return Read(text).stars.at(0).create.star();
}

TEST(CatalogueCsv, GivesTheSameStarsHoweverASpreadsheetSavedIt) {
  for (const std::string text :
       {"name,x,y,z,spectral_type\n\"Vega, \"\"the\"\" star\",1.5,-2,1200,A0V\nÅs,0,0,0.25,DA",
        "\uFEFFName;X;Y;Z;Spectral Type\r\nVega, \"the\" star;1,5;-2;1.200;A0V\r\n;;;;\r\n"
        "Ås;0;0;0,25;DA\r\n",
        "Near stars, by name\t\t\n\nSPECTRAL_TYPE\tz (ly)\ty (ly)\tx (ly)\tNAME\tnote\t\t\r"
        " A0V \t1,200\t\u22122\t1.50\tVega, \"the\" star\t\"two\nlines\"\rDA\t.25\t0\t0\tÅs\u00a0",
        "sep=;\nname;position;spect\nVega, \"the\" star;1.5,-2,1.2E+03;A0V\n"
        "name;position;spect\nÅs;0,0,0.25;DA\n",
        "# \"Mine\n# name|x|y|z|spect|lum\n|ly|ly|ly||\nVega, \"the\" star|1.5|-2|1200|A0V|NaN\n"
        "# Dim ones, it's said\nÅs|0|0|0.25|DA|--\n"}) {
    std::string summary;
    for (const NewStar& star : Read(text).stars) {
      summary += fmt::format("{}|{}|{}\n", star.create.name(), FormatPosition(star.offset),
                             star.create.star().ShortDebugString());
    }
    EXPECT_EQ(summary,
              "Vega, \"the\" star|1.5,-2,1200|spectral_type: \"A0V\"\n"
              "Ås|0,0,0.25|spectral_type: \"DA\"\n")
        << text;
  }
}

TEST(CatalogueCsv, NamesTheRowAndTheCauseOfWhatItCannotRead) {
  const std::string header = "Title\n\nname;x;y;z;spectral_type\nA;1;2;3;G2V\n";
  const std::string sky = "name;ra_deg;dec;plx_mas;spect\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {header + "B;1;two;3;G2V", R"(a.csv, row 5: "two" in the column "y")"},
           {header + "B;1;2;3;Q7", R"(row 5: "Q7" in the column "spectral_type")"},
           {header + "B;1;2;3;", "row 5: it has no spectral type"},
           {header + ";1;2;3;G2V", R"(row 5: the column "name" is empty)"},
           {header + "B;1;2", R"(row 5: the column "z" is empty)"},
           {header + "B;1;2;NaN;G2V", R"(row 5: "NaN" in the column "z")"},
           {header + "B;1;2;3;G2V;more", "row 5: it has 6 cells"},
           {header + "B;1,234;2;3;G2V", "could be thousands or a decimal"},
           {header + "B;1,5;2.5;3;G2V", "another decimal mark"},
           {header + "\"B;1;2;3;G2V", "row 5: a quote opens"},
           {header + "\xc5s;1;2;3;G2V", "row 5: this is not UTF-8"},
           {header + "a;5;5;5;DA",
            R"(row 5: "a" would get the id o-a, which is taken by a.csv, row 4)"},
           {sky + "A;361;0;5;G2V", "is not a right ascension"},
           {sky + "A;30;-91;5;G2V", "from -90 to 90"},
           {sky + "A;30;10 75 00;5;G2V", "from -90 to 90"},
           {sky + "A;30;0;-5;G2V", "row 2: it has no distance"},
           {"source_id,ra,dec,parallax,bp_rp\n5.34E+18,30,0,5,1", "a spreadsheet has rounded"},
           {"name,ra,dec,spect\nA,30,0,G2V", "no parallax or distance"},
           {"name,ra,plx,spect\nA,30,5,G2V", R"(no column "dec")"},
           {"name,x,y,z\nA,1,2,3", R"(no column "spectral_type")"},
           {"x,y,z,spect\n1,2,3,DA", R"(no column "name")"},
           {"name,x,X,y,z,spectral_type\n", "mean the same"},
           {"name,x,y,z,spectral_type\n", "no row under its header"},
           {"A,1,2,3,G2V", "no row is a header"}}) {
    EXPECT_TRUE(Refuses(text, cause)) << text;
  }
}

TEST(CatalogueCsv, SkipsBadRowsWhenAskedAndNamesEach) {
  const std::string text =
      "name,x,y,z,spect\nA,one,0,0,G2V\nB,1.5,0,0,G2V\nC,1,0,0,Q7\n#D,1,0,0,G2V\n#5,2,0,0,DA\n";
  EXPECT_TRUE(Refuses(text, "and 1 more, or give --skip-bad-rows"));
  const StarCatalogue catalogue = ReadCatalogueCsv(text, "a.csv", {.skip_bad_rows = true});
  EXPECT_THAT(Names(catalogue), ElementsAre("B", "#5"));
  EXPECT_THAT(Omissions(catalogue), ElementsAre(testing::StartsWith("a.csv, row 2: \"one\""),
                                                testing::StartsWith("a.csv, row 4: \"Q7\""),
                                                "a.csv, row 5: it starts with #"));
}

TEST(CatalogueUnits, ComeFromTheHeaderARowOfUnitsOrTheFlag) {
  for (const std::string text :
       {"name,x (pc),y (pc),z (pc),spect\nA,3,0,0,G2V", "name,x_pc,y_pc,z_pc,spect\nA,3,0,0,G2V",
        "name,x,y,z,spect\n,kpc,kpc,kpc,\nA,0.003,0,0,G2V",
        "name,position [parsecs],spect\nA,\"3,0,0\",G2V",
        "name,l,b,Distance in light years,spect\nA,0,0,9.78469,G2V",
        "name,l,b,parallax (arcsec),spect\nA,0,0,0.333333,G2V",
        "name,l,b,dist,parallax,spect\nA,0,0,99,333.333,G2V"}) {
    EXPECT_NEAR(Offset(Read(text))[0], 3 * kParsecLy, 1e-4) << text;
  }
  EXPECT_NEAR(Offset(Read("name,x,y,z,spect\nA,3,0,0,G2V", {}, "pc"))[0], 3 * kParsecLy, 1e-4);
}

TEST(CatalogueUnits, AreAskedForWhereThereIsADoubt) {
  const std::string unclear = "name,ra,dec,dist,spect,x,y,z\nTestar,0,0,3.0,A1V,3.0,0,0";
  EXPECT_TRUE(Refuses(unclear, R"("dist" has no unit: give --units)"));
  EXPECT_NEAR(Length(Offset(Read(unclear, {}, "pc"))), 9.785, 1e-3);
  EXPECT_TRUE(Refuses("name,x (pc),y,z,spect\nA,1,2,3,G2V", R"("y" has no unit)"));
  EXPECT_TRUE(Refuses("# In parsecs\nname,x,y,z,spect\nA,1,2,3,G2V", "--units"));
  EXPECT_TRUE(Refuses("name,x,y,z,dist_pc,spect\nA,3,0,0,3,G2V", "--units"));
  EXPECT_TRUE(Refuses("name,x_pc,y_pc,z_pc,spect\nA,1,2,3,G2V", "but --units says ly", {}, "ly"));
  EXPECT_TRUE(Refuses("name,x (km),y,z,spect\nA,1,2,3,G2V", "not known"));
  EXPECT_TRUE(Refuses("name,x,y,z,temperature (°C)\nA,1,2,3,5000", "not known"));
  EXPECT_TRUE(Refuses("name,RA (B1950),dec,plx,spect\nA,30,2,3,G2V", "not known"));
  EXPECT_TRUE(Refuses("name,ra,dec,plx,spect\nA,6.75,2,379,G2V", "ra_hours="));
  EXPECT_TRUE(Refuses("name,ra,dec,plx,spect\nA,101,2,0.379,G2V", "parallax_arcsec="));
}

TEST(CatalogueColumns, AreChosenWithTheFlagAndReported) {
  const StarCatalogue catalogue =
      Read("Nom;AD;Decl;Abstand (pc);Genre;name;lum;Note\nA;6;0;2;K0V;B;5;x",
           {"name=nom", "ra_hours=AD", "distance=Abstand (pc)", "spectral_type=Genre", "lum="});
  Texts used;
  for (const auto& [field, header, unit] : catalogue.report.used)
    used.push_back(fmt::format("{}={} {}", field, header, unit));
  EXPECT_THAT(used, ElementsAre("name=Nom ", "name=name ", "ra=AD hours", "dec=Decl deg",
                                "distance=Abstand (pc) pc", "spectral_type=Genre "));
  EXPECT_THAT(catalogue.report.ignored, ElementsAre("lum", "Note"));
  EXPECT_THAT(Names(catalogue), ElementsAre("A"));
  EXPECT_TRUE(Refuses("name,x,y,z,spect\n", R"(no column "Nom")", {"name=Nom"}));
  EXPECT_TRUE(Refuses("", "with one of the fields name,", {"colour=Farbe"}));
}

TEST(CatalogueColumns, GiveLightUnderTheirUsualNames) {
  for (const auto& [headers, cells] : {std::pair{"spect,Luminosity (L☉),Teff", "G2V,7,4000"},
                                       {"SpType,lum,Temp [K]", "G2V,7,4000"},
                                       {"sp_type,logL,log.Teff", "G2V,0.8451,3.60206"}}) {
    EXPECT_NEAR(Shine(headers, cells).luminosity_solar(), 7, 1e-3) << headers;
    EXPECT_EQ(Shine(headers, cells).temperature_k(), 4000) << headers;
  }
}

// Sirius is at l = 227.230 and b = -8.890 degrees, and 8.60 light years away.
TEST(CatalogueSky, EveryWayOfWritingAPlaceGivesTheSameOne) {
  for (const auto& [headers, cells] : std::vector<std::pair<std::string, std::string>>{
           {"ra;dec", "101.2872;-16.7161"},
           {"RA (h);Dec (°)", "6,75248;\u221216,7161"},
           {"rarad;decrad", "1.767795;-0.291751"},
           {"ra;dec", "06 45 08.92;-16 42 58.0"},
           {"RA (J2000);Dec (J2000)", "6:45:08.92;-16:42:58"},
           {"ra;dec", "6h45m08.92s;\u221216° 42′ 58″"},
           {"ra;dec", "101°17'14\";-16d42.967m"},
           {"RAh;RAm;RAs;DE-;DEd;DEm;DEs", "6;45;8.92;-;16;42;58"},
           {"coord1 (ICRS,J2000/2000)", "06 45 08.92 -16 42 58.0"},
           {"coord1 (FK4,B1950/1950);coord2 (Gal,J2000/2000)", "1 +2;227.2303 -08.8903"},
           {"GLON;GLAT", "227.2303;-8.8903"},
           {"L;B", "-132.7697;-8.8903"}}) {
    const StarCatalogue catalogue = Read("name;plx;spect;" + headers + "\nA;379;A1V;" + cells);
    EXPECT_THAT(Offset(catalogue),
                testing::Pointwise(testing::DoubleNear(1e-3), Vec3{-5.7735, -6.2414, -1.3299}))
        << headers;
  }
}

TEST(CatalogueSky, TheSignOfZeroDegreesCounts) {
  const StarCatalogue catalogue = Read("name,l,b,dist_ly,spect\nA,0,-00 30 00,100,G2V");
  EXPECT_NEAR(Offset(catalogue)[2], -0.8727, 1e-4);
}

TEST(PublishedCatalogue, HygIsInHoursAndParsecsAndHasManyNames) {
  const StarCatalogue catalogue = Read(
      "id,hip,gl,proper,ra,dec,dist,spect,x,y,z,lum\n"
      "1,900001,,Testar,0,0,3,K1V,3,0,0,0.4\n2,900002,Gl 9001,,6,0,4,G2V,0,4,0,1.1\n"
      "3,900003,,Testar,1,0,5,G2V,,,,1\n4,900004,,,1,0,100000,G2V,,,,1\n5,,,,1,0,9,,,,,1\n");
  EXPECT_THAT(Names(catalogue), ElementsAre("Testar", "Gl 9001", "HIP 900003", "Star 5"));
  EXPECT_NEAR(Length(Offset(catalogue, 0)), 9.785, 1e-3);
  EXPECT_THAT(Offset(catalogue, 1),
              testing::Pointwise(
                  testing::DoubleNear(1e-4),
                  Offset(Read("OBJ_NAME,RA,DEC,PARALLAX,SP_TYPE\nTestar,90.0,0.0,250.0,M4V"))));
  EXPECT_NEAR(Length(Offset(catalogue, 1)), 13.046, 1e-3);
  EXPECT_EQ(catalogue.stars[0].create.star().luminosity_solar(), 0.4);
  EXPECT_THAT(Omissions(catalogue), ElementsAre(testing::HasSubstr("row 5: it has no distance")));
}

TEST(PublishedCatalogue, HygsVisualLuminosityGivesWayToItsMagnitude) {
  const v1::SetStar shine =
      Read("hip,proper,ra,dec,dist,absmag,spect,lum\n1,Dim,1,0,2,15.4,M5V,0.00006")
          .stars[0]
          .create.star();
  EXPECT_NEAR(AbsoluteMagnitude(shine.luminosity_solar(), 3060), 15.4, 0.01);
}

TEST(PublishedCatalogue, TheTenParsecSamplesPlanetsAreNoStars) {
  const StarCatalogue catalogue = Read(
      "OBJ_CAT,OBJ_NAME,RA,DEC,PARALLAX,SP_TYPE\nLM,A,10,1,500,M5\nPlanet,A b,10,1,500,\n"
      "BD?,B,11,1,400,\n");
  EXPECT_THAT(Names(catalogue), ElementsAre("A", "B"));
  EXPECT_EQ(catalogue.stars[1].create.star().spectral_type(), "T");
  EXPECT_THAT(Omissions(catalogue), ElementsAre("a.csv, row 3: it is not a star"));
}

TEST(PublishedCatalogue, GaiaHasALongPreambleAndNoTypes) {
  std::string text = "# %ECSV 1.0\n";
  for (int line = 0; line < 900; ++line) text += "#   description: ra, \"in deg\n";
  const StarCatalogue catalogue =
      Read(text +
           "source_id,ra,ra_error,dec,parallax,phot_g_mean_mag,bp_rp\n"
           "4000000000000000123,10,0.1,5,0.5,16.17,0.82\n7,10,0.1,5,-0.2,20,null\n");
  EXPECT_THAT(Names(catalogue), ElementsAre("Gaia 4000000000000000123"));
  EXPECT_NEAR(Length(Offset(catalogue)), 2000 * kParsecLy, 0.01);
  EXPECT_EQ(catalogue.stars[0].create.star().spectral_type(), "G2V");
  EXPECT_NEAR(catalogue.stars[0].create.star().luminosity_solar(), 1, 0.05);
  EXPECT_THAT(Omissions(catalogue), ElementsAre(testing::HasSubstr("row 904: it has no distance")));
}

TEST(PublishedCatalogue, SimbadHasRulesPaddingAndOtherObjects) {
  const StarCatalogue catalogue = Read(
      "C.D.S.  -  SIMBAD4 rel 1.8\n\nplx > 5\n-------\n\nNumber of objects : 3\n\n"
      "#|dist(asec)|identifier |typ|coord1 (ICRS,J2000/2000)|plx|Mag B|Mag V|spec. type|#bib\n"
      "-|----------|-----------|---|------------------------|---|-----|-----|----------|----\n"
      "1|      0.00|HD   9     |PM*|01 02 03.4 +05 06 07    |100|    ~|    ~|K0V       |   3\n"
      "2|      1.00|NAME Ember |*  |01 02 04.4 -00 06 07    |100| 5.48| 4.83|pec       |   3\n"
      "3|      2.00|Cl Nest    |OpC|01 02 05.4 +05 06 07    |  9|    ~|  1.2|~         |   3\n"
      "================================================================================\n");
  EXPECT_THAT(Names(catalogue), ElementsAre("HD 9", "Ember"));
  EXPECT_NEAR(Length(Offset(catalogue)), 10 * kParsecLy, 1e-4);
  EXPECT_EQ(catalogue.stars[1].create.star().spectral_type(), "G2V");
  EXPECT_THAT(catalogue.report.unread_types, ElementsAre("pec"));
  EXPECT_THAT(Omissions(catalogue), ElementsAre("a.csv, row 12: it is not a star"));
}

TEST(PublishedCatalogue, NamesThatDifferInCaseAreTwoStars) {
  const StarCatalogue catalogue = Read(
      "main_id,ra,dec,plx_value,sp_type\nf Pup,10,1,9,B8V\nF Pup,11,1,9,A0V\nF Pup,11,1,9,A0V\n");
  ASSERT_THAT(Names(catalogue), ElementsAre("f Pup", "F Pup"));
  EXPECT_NE(catalogue.stars[0].id, catalogue.stars[1].id);
  EXPECT_THAT(Omissions(catalogue), ElementsAre("a.csv, row 4: an earlier row has its name"));
}

TEST(PublishedCatalogue, VizierHasUnitsAndMayHaveMoreTables) {
  const StarCatalogue catalogue = Read(
      "#\n#   VizieR Astronomical Server\n#Table\tmain:\n#Column\tRAJ2000\t(A10)\tRight ascension\n"
      "HR\tRAJ2000\tDEJ2000\tParallax\te_Plx\tLum\tSpType\n"
      " \t\"h:m:s\"\t\"d:m:s\"\tarcsec\tarcsec\t[Lsun]\t \n--\t---\t---\t---\t---\t---\t---\n"
      "  7\t00 05 09.9\t+45 13 45\t+.100\t.01\t2.0\t gG9\n\n"
      "#Table\tnotes:\nHR\tRemark\n  7\tA double.\n");
  EXPECT_THAT(Names(catalogue), ElementsAre("HR 7"));
  EXPECT_NEAR(Length(Offset(catalogue)), 10 * kParsecLy, 1e-4);
  EXPECT_NEAR(catalogue.stars[0].create.star().luminosity_solar(), 100, 1e-9);
  EXPECT_THAT(Omissions(catalogue), testing::Each(testing::EndsWith("of another table")));
}

TEST(PublishedCatalogue, HipparcosHasNoHeader) {
  Texts cells(78, " ");
  for (const auto& [cell, text] :
       {std::pair{0, "H"}, {1, "    5"}, {8, "000.05"}, {9, "+38.3"}, {11, " 100.0"}, {76, "G3IV"}})
    cells[cell] = text;
  const StarCatalogue catalogue = Read(fmt::format("{}\n", fmt::join(cells, "|")));
  EXPECT_THAT(Names(catalogue), ElementsAre("HIP 5"));
  EXPECT_EQ(catalogue.stars[0].source, "a.csv, row 1");
  EXPECT_EQ(catalogue.stars[0].create.star().spectral_type(), "G3IV");
}

TEST(Photometry, GivesTheTypesAndTheLightOfKnownStars) {
  struct Known {
    const char *headers, *cells, *type;
    double suns;
  };
  for (const Known& star : {Known{"V,B-V", "4.83,0.65", "G2V", 1},  // the Sun
                            {"V,B", "4.83,5.48", "G2V", 1},
                            {"absmag", "4.83", "G2V", 1},
                            {"Vmag,B-V", "1.08,1.02", "K0III", 40},  // the red clump
                            {"Vmag,B-V", "11.2,-0.03", "DA", 0.0035},
                            {"Gmag,BP-RP", "10.9,2.85", "M4V", 0.0085},
                            {"V,spect", "1.08,K0", "K0III", 40},
                            {"V,spect", "5.9,K0", "K0", 0.41},
                            {"V,spect", "5.9,K0III", "K0III", 0.5},
                            {"V,B-V,spect", "5.8,0.82,K", "K0V", 0.45}}) {
    const v1::SetStar shine = Shine(star.headers, star.cells);
    EXPECT_EQ(shine.spectral_type(), star.type) << star.cells;
    EXPECT_NEAR(shine.luminosity_solar(), star.suns, star.suns / 5) << star.cells;
  }
  EXPECT_EQ(Shine("teff", "3850").spectral_type(), "M0V");
  EXPECT_EQ(Shine("lum", "38").spectral_type(), "A0V");
  EXPECT_FALSE(Shine("V,spect", "25,T8").has_luminosity_solar());
}

}  // namespace
}  // namespace farfield
