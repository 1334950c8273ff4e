/* Guesses from class names. A name is cut into words at each underscore; a word matches a list's
 * entry when it starts with it, or for an entry that ends in "$", when it is the whole entry.
 * Matching words keeps "gaz" from being found in "magazine". */
#include "read/arma/class_names.h"

#include "base/attributes.h"
#include "base/text.h"
#include "model/mission.h"

#include <string.h>

static const char PEOPLE[] =
    " soldier crew pilot helipilot helicrew officer rifleman driver man$ diver sniper spotter"
    " engineer survivor citizen worker villager woman civilian commander gunner ";

static const char THINGS[] =
    " box$ ammobox ammocrate equipbox crate supplycrate cargonet wreck sign flag item$ weapon$"
    " weap$ headgear vest$ bag$ backpack slingload module target camonet helipad helih heliempty"
    " warfareb proxy mag$ mags$ magazine mine$ wheel$ track$ part$ parts$ decal crater"
    " container barrel pallet misc$ banner poster static$ ";

static const char AIRCRAFT[] =
    " heli plane vtol uav ah1 ah6 ah64 uh1 uh60 mh6 mh47 mh60 hh60 ch146 ch46 ch47 ch53 ch$ oh58"
    " oh6 melb mi2 mi6 mi8 mi17 ka50 ka52 ka60 ka137 kamov su17 su22 su24 su25 su27 su34 su35 mig"
    " t50 tu95 l39 l159 a10 a29 a164 f4$ f14 f15 f16 f18 f22 f35 fa18 av8 mv22 c17 c130 ac130"
    " c400 c47 dc3 an2 antonov cessna merlin wildcat aw159 apache chinook blackhawk cobra sa330"
    " gazelle bell4 mq9 pchela li2 pe2 ju52 ju87 ju88 fw190 bf109 me262 he111 p38 p39 p47 p51"
    " il2 b17 spitfire horsa cg4 hadrian air$ bo105 do28 nh90 eurofighter parachute ";

static const char ANTI_AIR[] =
    " aa$ aaa$ sam$ zsu zu23 zu$ zpu flak 61k 2s6 tunguska shilka igla stinger avenger m6$"
    " linebacker vulcan m163 m167 gepard rbs70 bofors m45 s60$ s75 sa2$ s300 s400 patriot pantsir"
    " praetorian ";

static const char ARTILLERY[] =
    " arty artillery mortar mlrs mrls mrl$ howitzer himars m142 m270 m109$ m119 m198 m224 m252"
    " m777 d30 2b14 podnos 2s1 2s3 bm13 bm21 bm37 grad$ rm70 9k79 grwr lefh nebelwerfer wespe"
    " l16$ pzh ";

static const char RADAR[] = " radar p37 prv13 ";

static const char OTHER_VEHICLES[] =
    " truck offroad hatchback suv van$ car$ quadbike kart tractor bus$ ikarus mrap apc afv ifv mbt"
    " lsv lt$ ugv boat rhib sdv scooter rubberboat lifeboat zodiac pbx ship$ hmg gmg sedan pickup"
    " uaz gaz ural kamaz kraz zil zis maz$ tigr typhoon v3s t810 btr bmp bmd brdm brm1 prp3 pts$"
    " mtlb sprut ot62 ot64 t14 t15$ t34 t54 t55 t62 t64 t72 t80 t90 pt76 hilux datsun lada skoda"
    " golf octavia volha s1203 vwgolf lr$ landrover jackal coyote mastiff ridgback husky wolfhound"
    " fv4 fv5 mcv80 challenger warrior bulldog hmmwv humvee m998 m1025 m1035 m1038 m1043 m1045"
    " m1078 m1083 m1084 m1085 m1097 m11 m12 m151 m1a1 m1a2 m1abrams abrams m2a2 m2a3 m2static m60"
    " m923 m939 m966 m977 m978 mtvr hemtt fmtv mrzr rg31 rg33 cgrcat stryker lav aav bradley dingo"
    " eagle puma fennek leopard marder fuchs unimog wheeled tracked jeep motorcycle tt650 m1030"
    " atv$ bicycle mmt$ dshk kord nsv ags spg9 kornet metis tow$ mk19 maxim m1919 mg34 mg42 pak3"
    " pak4 sdkfz pzkpfw stug kfz opelblitz willys us6 gmc$ m3$ m3a3 m4a3 m5a1 m8$ js2 su85 sherman"
    " cromwell churchill crusader universalcarrier lcvp lcm3 lca$ ";

static const char ARMOURED[] =
    " mbt apc afv ifv tracked btr bmp bmd t34 t54 t55 t62 t64 t72 t80 t90"
    " m1a1 m1a2 m2a2 m2a3 abrams bradley leopard marder challenger warrior pzkpfw stug sherman ";

static const char SPAWNERS[] =
    " modulespawnai modulecivilianpresence$ site$ generatesoldiers gensoldiers genattack"
    " units3dencomp alice silvie ambientcombat alive$ spawn generatorcomposition ";

static bool entry_matches(const char *entry, const char *word) {
    for (; *entry != ' ' && *entry != '$'; entry++, word++) {
        if (*entry != text_lower(*word)) {
            return false;
        }
    }
    return *entry == ' ' || *word == '_' || *word == '\0';
}

static bool list_has(const char *list, const char *word) {
    if (word[0] == '\0' || word[1] == '\0') {
        return false;
    }
    const char start[] = {' ', text_lower(word[0]), text_lower(word[1]), '\0'};
    for (const char *at = strstr(list, start); at != NULL; at = strstr(at + 1, start)) {
        if (entry_matches(at + 1, word)) {
            return true;
        }
    }
    return false;
}

static bool has_word(const char *name, const char *list) {
    for (const char *word = name; word != NULL; word = strchr(word, '_')) {
        word += *word == '_';
        if (list_has(list, word)) {
            return true;
        }
    }
    return false;
}

/* Arma 3 names what belongs to a side B_..._F, O_..._F, I_..._F or C_..._F. */
static bool has_stock_shape(const char *name) {
    return name[0] != '\0' && strchr("boic", text_lower(name[0])) != NULL && name[1] == '_' &&
           text_ends_with_caseless(name, "_F");
}

static bool names_a_vehicle(const char *name) {
    return has_word(name, OTHER_VEHICLES) || class_traits(name) != 0;
}

bool class_is_scenery(const char *name) {
    return text_starts_with_caseless(name, "Land_");
}

bool class_is_vehicle(const char *name) {
    if (class_is_scenery(name) || text_find_caseless(name, "wreck") != NULL) {
        return false;
    }
    if (has_stock_shape(name) && has_word(name, " truck van$ static$ ")) {
        return true; /* C_Truck_02_box_F is no box */
    }
    /* A maker or a side comes first in a vehicle's name: radar_electronics is furniture. */
    return !has_word(name, THINGS) && !list_has(RADAR, name) &&
           (has_stock_shape(name) || names_a_vehicle(name));
}

bool class_is_crewed_vehicle(const char *name) {
    return !has_word(name, PEOPLE) && (names_a_vehicle(name) || has_word(name, " static "));
}

uint32_t class_traits(const char *name) {
    static const struct {
        const char *words;
        Trait trait;
    } LISTS[] = {{AIRCRAFT, TRAIT_AIRCRAFT},
                 {ANTI_AIR, TRAIT_ANTI_AIR},
                 {ARTILLERY, TRAIT_ARTILLERY},
                 {RADAR, TRAIT_RADAR}};
    /* The first match stands alone: MIG21_AA is an aircraft with an anti-air loadout. */
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        if (has_word(name, LISTS[i].words)) {
            return LISTS[i].trait;
        }
    }
    return 0;
}

bool class_fights_far(const char *name) {
    return has_word(name, " sniper ghillie spotter aa$ igla stinger strela ");
}

bool class_is_pilot(const char *name) {
    return has_word(name, " pilot helipilot jetpilot ");
}

bool class_is_drone_crew(const char *name) {
    return text_find_caseless(name, "UAV_AI") != NULL;
}

bool class_spawns_ai(const char *name) {
    return has_word(name, SPAWNERS);
}

uint32_t class_crew(const char *name) {
    if (has_word(name, ARMOURED)) {
        return 3;
    }
    const bool has_gunner = has_word(name, " heli hmg gmg armed at$ m2$ dshk mk19 spg9 ");
    return has_gunner && (has_word(name, " mrap offroad lsv boat heli ") || !has_stock_shape(name))
               ? 2
               : 1;
}

bool class_is_no_person(const char *name) {
    return text_starts_with_caseless(name, "Module") ||
           has_word(name,
                    " logic$ curator sheep goat hen$ cock$ rabbit snake turtle fin$ alsatian ");
}

bool class_caches_ai(const char *name) {
    return text_equal_caseless(name, "ModuleSimulationManager_F") ||
           has_word(name, " caching cachesettings cacheunits cachegroups ");
}
