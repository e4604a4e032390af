#pragma once

#include <string_view>

namespace farfield {

// Stems, without accents, each followed by a space. A change here renames stars.
inline constexpr std::string_view kRudeStems =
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

}  // namespace farfield
