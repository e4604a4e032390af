#include "import/headings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "core/portable_math.h"
#include "core/text.h"

namespace farfield {
namespace {

constexpr double kLyPerParsec = 3.261563777167433;

struct UnitWords {
  Unit unit;
  // As KeyOf gives them.
  std::string_view words;
};
constexpr auto kUnits = std::to_array<UnitWords>({
    {{"ly", Dimension::kLength, 1}, "ly,lyr,lyrs,lightyear,lightyears"},
    {{"pc", Dimension::kLength, kLyPerParsec}, "pc,parsec,parsecs"},
    {{"kpc", Dimension::kLength, 1e3 * kLyPerParsec}, "kpc,kiloparsec,kiloparsecs"},
    {{"deg", Dimension::kAngle, 1}, "deg,degree,degrees,dms,d"},
    {{"hours", Dimension::kAngle, 15}, "hours,hour,hourangle,hrs,hr,hms,h"},
    {{"rad", Dimension::kAngle, 180 / kPi}, "rad,radian,radians"},
    {{"arcmin", Dimension::kAngle, 1 / 60.0}, "arcmin,amin"},
    {{"arcsec", Dimension::kAngle, 1 / 3.6e3}, "arcsec,asec,arcseconds"},
    {{"mas", Dimension::kAngle, 1 / 3.6e6}, "mas,milliarcsec,milliarcseconds"},
    // SIMBAD's word for galactic coordinates.
    {{"gal", Dimension::kAngle, 1}, "gal"},
    {{"K", Dimension::kTemperature, 1}, "k,kelvin,kelvins"},
    {{"log K", Dimension::kTemperature, 1, true}, "logk"},
    {{"suns", Dimension::kLuminosity, 1}, "solar,suns,sun,sol,lsun,lsol,sollum,lo,llo,llsun,l,ll"},
    {{"log suns", Dimension::kLuminosity, 1, true}, "log,loglsun,loglsol,logsollum,logsolar"},
    {{"mag", Dimension::kNone, 1}, "mag"},
});

// The headers for a field, the best first, as KeyOf gives them. One with "=" before it must be
// written just so. After a colon comes the unit that it implies or, for a name, the catalogue.
struct FieldWords {
  std::string_view name;
  Dimension dimension;
  std::string_view headers;
};
// In the order of CsvField.
constexpr std::array<FieldWords, kFields> kFieldWords = {{
    {"name", Dimension::kNone,
     "name,starname,objname,objectname,proper,propername,commonname,mainid,identifier,designation,"
     "dr3name,edr3name,dr2name,star,object,gl:Gl,gliese:Gl,gj:GJ,hip:HIP,hd:HD,hr:HR,bf,"
     "bayerflamsteed,tyc:TYC,gaiadr3:Gaia DR3,gaiaedr3:Gaia EDR3,gaiadr2:Gaia DR2,sourceid:Gaia,"
     "source:Gaia,starid:Star,id:Star"},
    {"position", Dimension::kLength, "position"},
    {"x", Dimension::kLength, "x"},
    {"y", Dimension::kLength, "y"},
    {"z", Dimension::kLength, "z"},
    {"ra", Dimension::kAngle,
     "ra,rightascension,raicrs,raj2000,ra2000,=_RAJ2000,=_RA.icrs,=_RA_icrs,rah:hours"},
    {"dec", Dimension::kAngle,
     "dec,de,decl,declination,deicrs,decicrs,dej2000,decj2000,de2000,dec2000,=_DEJ2000,=_DE.icrs,"
     "=_DE_icrs,ded:deg,decd:deg"},
    {"ra_minutes", Dimension::kNone, "raminutes,ramin,ram"},
    {"ra_seconds", Dimension::kNone, "raseconds,rasec,ras"},
    {"dec_sign", Dimension::kNone, "decsign,=DE-"},
    {"dec_minutes", Dimension::kNone, "decminutes,decmin,decm,dem"},
    {"dec_seconds", Dimension::kNone, "decseconds,decsec,decs,des"},
    {"coordinates", Dimension::kAngle, "coordinates,coord1,coord2,coord3,coord4"},
    {"l", Dimension::kAngle, "l,glon,=_Glon,galacticlongitude,gallon,gall,lii,longitude"},
    {"b", Dimension::kAngle, "b,glat,=_Glat,galacticlatitude,gallat,galb,bii,latitude"},
    {"parallax", Dimension::kAngle, "parallax,plx,plxvalue,parx"},
    {"distance", Dimension::kLength,
     "distance,dist,rmedgeo:pc,rgeo:pc,rmedphotogeo:pc,rpgeo:pc,distancegspphot:pc,d"},
    {"spectral_type", Dimension::kNone,
     "spectraltype,spectralclass,sptype,spectype,spect,spectrum,spt,sp,stellarclass"},
    {"luminosity", Dimension::kLuminosity, "luminosity,lum,lumflame,lumval,logl:log,loglum:log"},
    {"temperature", Dimension::kTemperature,
     "temperature,teff,temp,effectivetemperature,teffgspphot,teffval,teff50,logteff:logk,"
     "logte:logk"},
    {"star_count", Dimension::kNone, "starcount"},
    {"population", Dimension::kNone, "population"},
    {"object_type", Dimension::kNone, "objecttype,objcat,otype,otypetxt,maintype,typ"},
    {"absolute_magnitude", Dimension::kNone, "absolutemagnitude,absmag,=VMag,=Mv,=MV,=M_V"},
    {"magnitude", Dimension::kNone,
     "vmag,magv,fluxv,v,visualmagnitude,apparentmagnitude,appmag,mv,magnitude,mag,hpmag"},
    {"g_magnitude", Dimension::kNone, "gmagnitude,photgmeanmag,=Gmag,=Mag G,=G,=FLUX_G,gestimate"},
    {"b_v", Dimension::kNone, "bv,ci,colorindex,colourindex"},
    {"b_magnitude", Dimension::kNone, "bmagnitude,=Bmag,=B,magb,fluxb"},
    {"bp_rp", Dimension::kNone, "bprp"},
    {"bp_magnitude", Dimension::kNone, "bpmagnitude,photbpmeanmag,bpmag,gbp"},
    {"rp_magnitude", Dimension::kNone, "rpmagnitude,photrpmeanmag,rpmag,grp"},
}};

std::vector<std::string_view> Listed(std::string_view list) {
  std::vector<std::string_view> items;
  for (size_t start = 0; start < list.size(); start += items.back().size() + 1)
    items.push_back(list.substr(start, list.find(',', start) - start));
  return items;
}

const std::map<std::string_view, const Unit*>& UnitsByWord() {
  static const auto kByWord = [] {
    std::map<std::string_view, const Unit*> units;
    for (const UnitWords& entry : kUnits) {
      for (const std::string_view word : Listed(entry.words)) units[word] = &entry.unit;
    }
    return units;
  }();
  return kByWord;
}

std::optional<Heading> HeadingFor(std::string_view key) {
  static const auto kByKey = [] {
    std::map<std::string_view, Heading> headings;
    for (size_t field = 0; field < kFields; ++field) {
      int rank = 0;
      for (const std::string_view header : Listed(kFieldWords[field].headers)) {
        const size_t colon = header.find(':');
        const std::string_view implied = colon == header.npos ? "" : header.substr(colon + 1);
        Heading& heading =
            headings[header.substr(0, colon)] = {static_cast<CsvField>(field), rank++};
        if (heading.field == CsvField::kName) {
          heading.catalogue = implied;
        } else {
          heading.unit = implied;
        }
      }
    }
    return headings;
  }();
  const auto found = kByKey.find(key);
  return found == kByKey.end() ? std::nullopt : std::optional(found->second);
}

// Such as "dist_pc", "RAdeg" and "distance in ly".
std::optional<Heading> HeadingWithUnit(std::string_view key) {
  for (const auto& [word, unit] : UnitsByWord()) {
    // "Rad" is a radius, and not right ascension in degrees.
    if (!key.ends_with(word) || (word.size() == 1 && unit->dimension == Dimension::kAngle))
      continue;
    const std::string_view stem = key.substr(0, key.size() - word.size());
    std::optional<Heading> heading = HeadingFor(stem);
    if (!heading && stem.ends_with("in")) heading = HeadingFor(stem.substr(0, stem.size() - 2));
    if (!heading || unit->dimension == Dimension::kNone ||
        DimensionOf(heading->field) != unit->dimension)
      continue;
    if (heading->unit.empty()) heading->unit = word;
    return heading;
  }
  return std::nullopt;
}

}  // namespace

std::string_view NameOf(CsvField field) { return kFieldWords[static_cast<size_t>(field)].name; }

Dimension DimensionOf(CsvField field) { return kFieldWords[static_cast<size_t>(field)].dimension; }

std::string KeyOf(std::string_view text) {
  std::string key = Lowered(text);
  std::erase_if(key, [](char c) { return !absl::ascii_isalnum(c); });
  return key;
}

const Unit* FindUnit(std::string_view text) {
  const auto found = UnitsByWord().find(text == "\u00b0" ? "deg" : KeyOf(text));
  return found == UnitsByWord().end() ? nullptr : found->second;
}

std::string NoteIn(std::string_view header) {
  const size_t open = header.find_first_of("([");
  if (open == header.npos) return "";
  return KeyOf(absl::StrReplaceAll(Lowered(header.substr(open)), {{"\u00b0", "deg"},
                                                                  {"j2000.0", ""},
                                                                  {"j2000", ""},
                                                                  {"2000", ""},
                                                                  {"icrs", ""},
                                                                  {"fk5", ""}}));
}

std::optional<Heading> ReadHeading(std::string_view header) {
  std::string name(header.substr(0, header.find_first_of("([")));
  name.erase(name.find_last_not_of(' ') + 1);
  const std::string key = KeyOf(name);
  std::optional<Heading> heading = HeadingFor('=' + name);
  if (!heading) heading = HeadingFor(key);
  if (!heading) heading = HeadingWithUnit(key);
  if (!heading || DimensionOf(heading->field) == Dimension::kNone) return heading;
  const std::string note = NoteIn(header);
  const Unit* implied = FindUnit(heading->unit);
  if (!note.empty() && !(implied && implied->logarithmic)) heading->unit = note;
  // SIMBAD's "dist(asec)" is an angle from the middle of the search.
  const Unit* unit = FindUnit(heading->unit);
  return unit && unit->dimension != DimensionOf(heading->field) ? std::nullopt : heading;
}

}  // namespace farfield
