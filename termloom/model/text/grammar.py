"""The little that text analysis knows of each language: closed word classes and word order.

A language that is not described here is still analysed, as a flat sum of its lemmas.
"""

from dataclasses import dataclass
from functools import cached_property

Endings = tuple[tuple[str, str], ...]


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _endings(text: str) -> Endings:
    """Rules written as ending>replacement."""
    return tuple((rule.partition(">")[0], rule.partition(">")[2]) for rule in text.split())


@dataclass(frozen=True)
class Grammar:
    head_last: bool | None = None  # "tax law" against "droit fiscal"; None if unknown
    subordinators: frozenset[str] = frozenset()  # what follows them modifies what precedes
    coordinators: frozenset[str] = frozenset()
    alternatives: frozenset[str] = frozenset()  # a negation reaches across them
    negators: frozenset[str] = frozenset()
    bound_negators: frozenset[str] = frozenset()  # those that deny the next word only
    contracted_negators: frozenset[tuple[str, str]] = frozenset()  # "isn't", as two tokens
    articles: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()  # pronouns, auxiliaries and empty adverbs
    negating_nouns: frozenset[str] = frozenset()  # "lack of": negators only before a complement
    not_negated: frozenset[str] = frozenset()  # "not only": the negator before them denies nothing
    light_heads: frozenset[str] = frozenset()  # "a kind of": the complement is the real head
    leading_modifiers: frozenset[str] = frozenset()  # "grand" precedes even a French head
    inflections: Endings = ()
    verbal_endings: tuple[str, ...] = ()  # inflections that no noun takes
    derivations: Endings = ()
    prefixes: tuple[str, ...] = ()
    negative_prefixes: tuple[str, ...] = ()
    negative_suffixes: tuple[str, ...] = ()

    @cached_property
    def function_words(self) -> frozenset[str]:
        linking = self.subordinators | self.coordinators
        return linking | self.negators | self.articles | self.fillers

    @cached_property
    def inflected_endings(self) -> tuple[str, ...]:
        return tuple(ending for ending, _ in self.inflections)


_ENGLISH = Grammar(
    head_last=True,
    subordinators=_set(
        """about above across after against along among around as at because before behind below
        beneath beside between beyond by despite during for from if in inside into near of off on
        onto over per since than that through throughout to toward towards under unless until upon
        versus via vs when whenever where whereby whether which while who whom whose with within"""
    ),
    coordinators=_set("and or but"),
    negators=_set("no not non never neither nor without cannot lacking"),
    alternatives=_set("or"),
    bound_negators=_set("non"),
    contracted_negators=frozenset(
        (verb, "t")
        for verb in _set("can won don doesn didn isn aren wasn weren hasn haven couldn wouldn")
    ),
    articles=_set("a an the of"),
    fillers=_set(
        """this these those some any each every such other another either both all
        i me my we us our you your he him his she her it its they them their itself themselves
        oneself someone somebody something anything am is are was were be been being has have had
        having do does did can could may might must shall should will would s t d ll re ve
        also very so too just then there here how what why etc e g eg ie especially usually often
        typically don doesn didn isn aren wasn weren hasn haven hadn couldn shouldn wouldn"""
    ),
    negating_nouns=_set("lack absence devoid opposite"),
    not_negated=_set("only just merely necessarily"),
    light_heads=_set(
        """kind type sort form variety one act action state quality condition process amount number
        situation set piece part way term means degree"""
    ),
    inflections=_endings(
        "s> es> ies>y ves>f ves>fe men>man ed>e ed> ied>y ing>e ing> ier>y iest>y est> est>e"
    ),
    verbal_endings=("ed", "ing"),
    derivations=_endings(
        """isation>ization ization>ize isation>ize ise>ize ised>ize ising>ize our>or tre>ter
        iness>y ness> ily>y ally> ly> ability>able ibility>ible ity> ity>e ization> isation> ize>
        ise> ation>ate ation>e ation> ion> ion>e ment> er> er>e or> or>e ism> ism>e ist> ist>y
        ist>ism able> able>e ical>y ical>ic ics>y ics>ic ic>y ic> al> al>e ial>y ive>ion ive> ish>
        ful> like> ship> hood> ian> ian>y ance> ence>ent ency>ent ancy>ant ous> y>"""
    ),
    prefixes=_list(
        """counter pseudo electro hyper inter intra macro micro multi super trans ultra under
        cyber photo quasi agro auto meta mini mono nano over poly post semi tele bio eco geo neo out
        pre sub co re"""
    ),
    negative_prefixes=("anti", "non", "dis", "un", "in", "im", "il", "ir", "de"),
    negative_suffixes=("lessness", "less", "free"),
)

_FRENCH = Grammar(
    head_last=False,
    subordinators=_set(
        """à au aux de d du des en dans par pour sur sous avec chez vers entre contre selon depuis
        pendant avant après parmi envers qui que qu dont où lequel laquelle lesquels lesquelles
        auquel duquel quand lorsque lorsqu si comme afin"""
    ),
    coordinators=_set("et ou mais"),
    negators=_set("non pas sans ni jamais aucun aucune guère"),
    alternatives=_set("ou"),
    bound_negators=_set("non"),
    articles=_set("le la les l un une du des au aux"),
    fillers=_set(
        """ce cet cette ces c se s son sa ses leur leurs mon ma mes notre nos
        votre vos je j tu il elle ils elles on nous vous lui y ne n est sont était étaient été
        être sera a ont avait avoir peut peuvent tout toute tous toutes même autre autres très
        aussi ainsi celui celle ceux celles chaque notamment généralement etc"""
    ),
    negating_nouns=_set("absence manque dépourvu dépourvue contraire"),
    not_negated=_set("seulement"),
    light_heads=_set("sorte type forme genre fait action état ensemble caractère partie manière"),
    leading_modifiers=_set(
        """grand grande grands grandes petit petite petits petites bon bonne bons bonnes mauvais
        mauvaise haut haute hauts hautes bas basse nouveau nouvel nouvelle nouveaux nouvelles
        premier première dernier dernière jeune jeunes vieux vieille beau belle gros grosse long
        longue court courte libre faible fort forte ancien ancienne double"""
    ),
    inflections=_endings("s> x> aux>al es> e> ère>er ive>if euse>eux elle>el ée>er és>er é>er"),
    verbal_endings=("é", "ée", "és", "ées", "ant", "ent"),
    derivations=_endings(
        """ement> ment> isation>iser isation> ation>er ement>er age>er eur>er euse>er ateur>er
        abilité>able ité> ité>e able>er isme> isme>e iste> iste>e ique>ie ique>e iser> al>e el>e"""
    ),
    prefixes=_list(
        """contre pseudo électro hyper inter intra macro micro multi super trans ultra cyber photo
        agro auto mini mono nano poly post semi télé sous bio éco géo néo pré sur co re ré"""
    ),
    negative_prefixes=("anti", "non", "dés", "dé", "in", "im", "il", "ir"),
)

_GERMAN = Grammar(
    head_last=True,
    subordinators=_set(
        """an am auf aus bei beim durch für gegen im in mit nach über um unter vom von vor zu zum
        zur zwischen als dass wenn der des"""
    ),
    coordinators=_set("und oder aber"),
    negators=_set("nicht kein keine keinen keiner ohne nie"),
    fillers=_set("die das dem den ein eine einer eines einem einen ist sind wird werden sich es"),
    negative_prefixes=("nicht", "un"),
    negative_suffixes=("los", "frei"),
)

_SPANISH = Grammar(
    head_last=False,
    subordinators=_set("a al con contra de del desde en entre hacia para por según sobre que como"),
    coordinators=_set("y e o u pero"),
    negators=_set("no sin ni nunca"),
    fillers=_set("el la los las lo un una unos unas se su sus es son este esta"),
    inflections=_endings("s> es>"),
    negative_prefixes=("anti", "des", "in", "im"),
)

_GRAMMARS = {"en": _ENGLISH, "fr": _FRENCH, "de": _GERMAN, "es": _SPANISH}
_UNDESCRIBED = Grammar()


def grammar(language: str) -> Grammar:
    return _GRAMMARS.get(language, _UNDESCRIBED)
