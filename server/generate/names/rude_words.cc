#include "generate/names/rude_words.h"

#include <algorithm>

namespace farfield {
namespace {

// Stems, without accents, each followed by a space. A change here renames stars.
constexpr std::string_view kRudeStems =
    // English
    "anal anus arse ass balls bastard bdsm beaner bimbo bitch blowjob bollo bolok boner bonk boob "
    "bugger "
    "bukak bum butt chink choad chode clit cock condom coon crap cum cunn cunt dago damn darkie "
    "dick dike dildo dink dong douche dyke erect erot fag fanny fap fart feces fecal feck felch "
    "fetish fisting fuc fuk fvck gook grope gypo hentai heroin hitler homo honk hooker horny hump "
    "idiot incest jap jerk jism jiz kike kink kkk klan knob kok kraut kum kun kyke labia lesb "
    "loli masturb milf minge molest mong moron muff murder naked nazi negr nig nipple nob nonce "
    "nude "
    "nympho oral orgas orgy orgi paedo paki panty pecker pedo penis perv phal phenis phuc phuk "
    "pimp pis "
    "poof poon poo porn prick pube pubi puke puss pusy queef queer raep rape rapi rect retard "
    "rimjob "
    "sambo satan scat scrot semen sex shag shat shit shyt skank skat slag slave slut smeg smut "
    "snatch sodom "
    "spaz spastic sperm spic spik spunk stalin suck suk suicid tampon testi tit tosser trann turd "
    "twat twink urin vagin viagra vomit vulv wank whore wog wop xxx yid "
    // German
    "arsch bumse fick fik fotz hoden hure jude klit kack kanak kotz mose muschi neger nutte onani "
    "pimmel "
    "popp scheis schlamp schwanz schwuch schwul tunte vogeln wichs wix "
    // French
    "baise batard bite bordel branl burne caca chatte chier chiot connard conne couill cul encul "
    "enfoir etron foutr garce gouin merd nichon niqu pede petass pipi pute salaud salop tapett "
    "tarlou "
    "teub zizi zob "
    // Spanish and Portuguese
    "bicha boceta bolud bosta buceta cabron cacete caga cago caralh carajo chich ching chocha "
    "chocho chup coger cojon concha cona cono corno foda fode foll gilipoll joder joto mamad mamon "
    "maric mierd ojete orina pajer paneleir pendej picha pija pinche pinga piroca polla porra "
    "punhet ramera puta puto tarad teta tesao trolo vadia verga viado veado xota zorra "
    // Italian and Romanian
    "arrus bagasc cacar cazz checca coglion curv fica figa finocch fott froci fut mignott minchi "
    "muie "
    "pirla pizd pompin pula puttan ricchion sborr sorca scopa stronz terron tett troia zoccol "
    // Dutch
    "drol eikel flikker hoer kanker klote kloot kont kut lul mof neuk pijp poep reet slet stront "
    "teef "
    "tering tiet trut tyfus "
    // Nordic and Finnish
    "bajs drit faen fitt fiss fita hora huora knull kuk kulli kusi kusta kyrpa lort luder mulkk "
    "neeker paska "
    "perkel perse pik pillu raeva rov runk saatan skit tiss vitt vitu "
    // Slavic
    "blyad blyat bliad bliat bljad chuj ciota cipa dermo drist debil dupa eban ebat ebal gandon "
    "govn gown hohol hovn hui "
    "huj huy jeb jebe kokot kurac kurv kurw kund manda mrd mudak mudil pica picka pidar pidor "
    "pierd pizda prdel sral sran srat suka zalup zhid zhop "
    // Greek, Hungarian and Turkish
    "amcik amina arhid basz buzi fasz gamis gamo gamot geci gotver ibne kahpe kolo malak mouni "
    "orosp picsa poust pouts poutan segg sik szar tasak yarak yarr ";

bool IsPunctuation(int byte) {
  return byte < 128 && !(byte >= 'a' && byte <= 'z') && !(byte >= '0' && byte <= '9');
}

}  // namespace

RudeWords::RudeWords(std::span<const std::string> extra) {
  std::vector<std::string_view> words(extra.begin(), extra.end());
  for (std::string_view rest = kRudeStems; !rest.empty();
       rest.remove_prefix(words.back().size() + 1))
    words.push_back(rest.substr(0, rest.find(' ')));
  for (int byte = 0; byte < 256; ++byte) symbols_[byte] = IsPunctuation(byte) ? kSkipped : 0;
  for (const std::string_view word : words) {
    for (size_t at = 0; at < word.size();) {
      const uint8_t byte = TakeByte(word, at);
      if (symbols_[byte] == 0) symbols_[byte] = static_cast<uint8_t>(symbol_count_++);
    }
  }
  next_.resize(symbol_count_);
  longest_.resize(1);
  for (const std::string_view word : words) {
    size_t state = 0;
    uint8_t length = 0;
    for (size_t at = 0; at < word.size();) {
      const uint8_t byte = TakeByte(word, at);
      if (symbols_[byte] == kSkipped) continue;
      const size_t edge = state * symbol_count_ + symbols_[byte];
      if (next_[edge] == 0) {
        next_[edge] = static_cast<uint16_t>(longest_.size());
        longest_.push_back(0);
        next_.resize(longest_.size() * symbol_count_);
      }
      state = next_[edge];
      ++length;
    }
    longest_[state] = length;
  }
  Link();
}

// Where a word cannot go on, it goes on as the longest of its endings does.
void RudeWords::Link() {
  std::vector<std::pair<size_t, size_t>> waiting = {{0, 0}};
  for (size_t done = 0; done < waiting.size(); ++done) {
    const auto [state, ending] = waiting[done];
    longest_[state] = std::max(longest_[state], longest_[ending]);
    for (size_t symbol = 0; symbol < symbol_count_; ++symbol) {
      uint16_t& next = next_[state * symbol_count_ + symbol];
      const uint16_t otherwise = state == 0 ? 0 : next_[ending * symbol_count_ + symbol];
      if (next == 0) {
        next = otherwise;
      } else {
        waiting.emplace_back(next, otherwise);
      }
    }
  }
}

bool RudeWords::FoundIn(std::string_view text) const {
  Reader reader(*this);
  reader.Read(text, /*made_up=*/true);
  return reader.found();
}

}  // namespace farfield
