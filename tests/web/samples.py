"""Small made-up collections, in three scripts, and the keys that open them."""

from itertools import permutations

from service.ingest.collections import open_collection
from service.ingest.writer import index_records
from service.records import Record
from tests.support.holdings import holdings

KEY = "a-key-that-only-these-tests-ever-use"
KEYS = f'[keys.tests]\nsecret = "{KEY}"\ncollections = ["*"]\ntrusted = true\n'
CONFIG = 'public = ["default", "library", "shelved", "markup", "chinese", "arabic"]\n' + KEYS

MARKUP = '<img src=x onerror="document.title=1"> & <b>bold</b>'


def in_themes(title, abstract, themes):
    """A record for each pair of a theme's aspects."""
    return [
        {
            "title": title.format(theme, first),
            "abstract": abstract.format(theme, first, second),
            "year": 2010 + number,
        }
        for theme, aspects in themes.items()
        for number, (first, second) in enumerate(permutations(aspects.split(), 2))
    ]


CHINESE = in_themes(
    "{}与{}",
    "本文研究{}，并讨论{}和{}的关系。",
    {"机器翻译": "语料 句法 词典 模型", "城市交通": "地铁 公交 道路 乘客"},
)
ARABIC = in_themes(
    "{} في ضوء {}",
    "دراسة عن {} وعن العلاقة بين {} وبين {}.",
    {
        "الطاقة الشمسية": "الألواح الكهرباء الحرارة البطاريات",
        "الشعر العربي": "القصيدة الوزن القافية البلاغة",
    },
)
WITH_MARKUP = [
    {
        "id": "script",
        "title": MARKUP,
        "abstract": f"A needle, <mark>unmarked</mark> and {MARKUP}",
        "authors": [MARKUP],
        "subjects": [MARKUP],
        "url": "javascript:document.title=1",
    },
    {"id": "linked", "title": "Linked", "abstract": "A needle", "url": "https://library.example/1"},
]

COLLECTIONS = {
    "default": ("en", holdings(each=30)),
    "library": ("en", holdings()),
    "shelved": ("en", holdings()),
    "private": ("en", holdings(each=8)),
    "markup": ("en", WITH_MARKUP),
    "chinese": ("zh", CHINESE),
    "arabic": ("ar", ARABIC),
}


def add_collection(engine, deployment, name, language, records):
    collection = open_collection(engine, deployment.settings.namespace, name, language=language)
    index_records(engine, collection, [Record(**record) for record in records], name)
