"""The generated corpus's vocabulary, by topic, commoner words first.

Some unrelated words are here because they look related: mark and market, spear and spirit,
car and card, corn and corner.
"""

from typing import NamedTuple


class Topic(NamedTuple):
    nouns: str
    verbs: str
    adjectives: str


TOPICS = (
    Topic(
        "cookie apple cup spoon egg cracker banana bowl plate grape carrot sandwich bean peach "
        "noodle orange pea fork dish pickle muffin corn napkin lemon pancake slice",
        "eat drink cook pour taste spill chew bake mix stir peel bite lick boil heat serve",
        "sweet warm fresh cold soft",
    ),
    Topic(
        "dog cat horse cow duck pig bird chicken goat rabbit mouse kitten barn farmer fence "
        "goose tail nest lamb fox turkey worm pony rooster field bee",
        "feed chase bark pet hop run fly follow hunt scratch sniff plant dig graze",
        "wild loud quick young fat",
    ),
    Topic(
        "car truck train boat bus wheel road bridge plane bike ticket engine track tire wagon "
        "horn tunnel tractor corner station ship sign rocket taxi",
        "drive ride push pull stop park crash turn start race cross sail land honk back",
        "fast slow long safe",
    ),
    Topic(
        "ball block doll toy puzzle game box card piece balloon tower drum marble puppet robot "
        "kite top bat spear pirate castle knight spirit ghost",
        "play throw build roll kick drop stack catch bounce break toss knock hide spin guess",
        "tall small high new",
    ),
    Topic(
        "hand foot tooth face ear towel finger toe bubble knee nose tub arm leg eye sponge "
        "cheek thumb elbow lip sink mirror chin",
        "wash brush splash rub wipe rinse scrub comb float dry soak tickle touch squeeze",
        "clean wet smooth deep",
    ),
    Topic(
        "book picture crayon page story letter pencil song mark line word circle number "
        "paper color shape note square rhyme poem marker",
        "draw sing write paint count spell point trace copy fold paste print erase hum",
        "bright neat short smart",
    ),
    Topic(
        "shoe sock hat shirt coat button bed blanket pillow boot mitten pocket sweater sleeve "
        "jacket lamp belt glove dress sheet star ribbon",
        "sleep wear tie zip rest dream change hug kiss yawn tuck snore wake rock",
        "tight dark quiet thick",
    ),
    Topic(
        "tree flower leaf stick stone swing child man market store bag basket cloud bush street "
        "puddle house penny branch bench shovel price hill neighbor",
        "walk jump climb pick carry shop buy wait skip visit wave fall march slide need",
        "green cheap steep cool",
    ),
)

NAMES = ("Mommy", "Daddy", "Grandma", "Grandpa", "Sam", "Kate", "Jack", "Anna", "Max", "Ben")

IRREGULAR_PLURALS = dict(
    pair.split(":")
    for pair in (
        "foot:feet tooth:teeth mouse:mice goose:geese child:children man:men leaf:leaves"
    ).split()
)
IRREGULAR_PASTS = dict(
    pair.split(":")
    for pair in (
        "eat:ate drink:drank bite:bit feed:fed run:ran fly:flew dig:dug drive:drove ride:rode "
        "throw:threw build:built catch:caught break:broke hide:hid spin:spun draw:drew sing:sang "
        "write:wrote sleep:slept wear:wore wake:woke buy:bought fall:fell slide:slid"
    ).split()
)
