"""What labels need to know of each language. One with no row here gets the library's stop list."""

from dataclasses import dataclass
from functools import cache

import stopwordsiso

from antheap.labels import english, scripts


@dataclass(frozen=True)
class Language:
    """Word lists are lower case and parted by spaces."""

    stemmer: str = ""  # a Snowball algorithm
    links: str = ""  # function words that may stand inside a noun phrase
    nouns: str = ""  # words in this or another language's stop list that can name a subject
    filler: str = ""  # words about the writing, and function words that the stop list lacks
    generic: str = ""  # nouns that name a subject only in company
    prefixes: str = ""  # words that can open a phrase but not close one
    shapes: str = ""  # a regular expression for more stop words, such as verbs by their affixes
    compounds: bool = False  # writes as one word what English writes as two
    capitalises_nouns: bool = False
    stock: str = ""  # phrases that name no subject, parted by commas


LANGUAGES = {
    "ar": Language(
        "arabic",
        filler="دراسة الدراسة بحث البحث نتائج النتائج تهدف هدفت تتناول يتناول إلى أن أو حول عبر",
    ),
    "ca": Language("catalan", "de d' del dels", "estat", "anàlisi article estudi resultats tesi"),
    "cs": Language("czech", filler="analýza cílem článek práce studie výsledky zabývá"),
    "da": Language(
        "danish", compounds=True, filler="afhandling analyse artikel resultater undersøgelse"
    ),
    "de": Language(
        "german",
        compounds=True,
        nouns="gott mensch menschen ordnung recht rechte wissen zeit",
        filler="""analyse ansatz arbeit artikel aufsatz beitrag bzw dissertation ergebnis ergebnisse
            rahmen studie untersucht untersuchung vorliegende vorliegenden zeigen zeigt ziel""",
        generic="bedeutung einfluss entwicklung methode methoden modell system",
        capitalises_nouns=True,
    ),
    "el": Language("greek", filler="ανάλυση αποτελέσματα διατριβή εργασία μελέτη παρούσα της τους"),
    "en": Language(
        "porter",
        "of",
        nouns="""ban bat bin car care cat comment comparable diverse dog door email embargo era face
            fan fine fire folk font gene god hat hop male mayor meme mind mine mode net ore pan
            press pure rare relative sale sea sex sin son store studio tag van war word zero""",
        stock="""case study, data set, future work, home page, National Science Foundation,
            open question, order of magnitude, point of view, real world, research directions,
            special case, web site""",
    ),
    "es": Language(
        "spanish",
        "de del",
        "empleo estado estados poder tiempo trabajo valor",
        """analiza artículo caso estudio investigación objetivo presenta presente propone
            resultados tesis""",
        "análisis datos desarrollo método modelo proceso sistema sistemas trabajo uso",
        shapes=".{5,}mente",
    ),
    "fi": Language(
        "finnish",
        compounds=True,
        filler="artikkeli tulokset tutkielma tutkimuksen tutkimuksessa tutkimus",
    ),
    "fr": Language(
        "french",
        "de d' des du",
        "état force naturel naturelle naturelles parole valeur",
        """approche article cadre cas déjà faut étude étudions mémoire montrent objectif
            présente présentons propose proposons résultats thèse""",
        "analyse développement données méthode modèle recherche système systèmes travail",
    ),
    "hi": Language(
        "hindi",
        "का की के",
        filler="""अगर अध्ययन क्या गई गए जाएगा जाता जाती जाते जाना परिणाम प्रस्तुत लेख विश्लेषण शोध
            सकती""",
    ),
    "hu": Language(
        "hungarian", compounds=True, filler="cikk dolgozat elemzés eredmények kutatás tanulmány"
    ),
    "id": Language(
        "indonesian",
        nouns="ibu kerja tinggi waktu",
        filler="""analisis artikel berdasarkan bertujuan hasil kajian membahas pengaruh penelitian
            penulis skripsi studi tesis tujuan salah
            senin selasa rabu kamis jumat sabtu minggu wib""",
        generic="data metode model orang proses sistem tinggi waktu",
        shapes="(?!mental|menteri|memori|berita)(me[mn]|(di|me)(?=.*kan$)|ber).{4,}|.{4,}nya",
    ),
    "it": Language(
        "italian",
        "di d' dei del dell' della delle degli",
        "città consiglio forza gruppo mondo paese stati stato tempo uomo vita",
        "articolo obiettivo presenta presente ricerca risultati studio tesi",
        "analisi dati lavoro metodo modello sistema stati stato sviluppo",
        shapes=".{5,}mente|.{3,}[aei]rsi",
    ),
    "ja": Language(
        links="の",
        filler="研究 論文 本稿 本 提案 手法 結果 検討 考察 報告 目的 必要 可能",
        generic="システム データ モデル 分析 問題 方法 評価 開発",
    ),
    "ko": Language(
        filler="결과 논문 목적 본 연구 제안 대한 위한 통해 관한",
        generic="개발 데이터 모델 방법 분석 시스템",
    ),
    "nl": Language(
        "dutch", compounds=True, filler="analyse artikel onderzoek proefschrift resultaten studie"
    ),
    "no": Language(
        "norwegian",
        compounds=True,
        nouns="arbeid makt",
        filler="analyse artikkel oppgaven resultater studie",
    ),
    "pl": Language("polish", filler="analiza artykuł artykule badania celem pracy wyniki"),
    "pt": Language(
        "portuguese",
        "de da das do dos",
        "conselho estado grupo local meio poder povo sistema tempo trabalho valor",
        "analisa apresenta artigo dissertação estudo objetivo pesquisa presente resultados tese",
        "análise dados desenvolvimento grupo meio método modelo processo sistema trabalho uso",
        shapes=".{5,}mente",
    ),
    "ro": Language("romanian", "de", filler="analiza articol lucrare lucrarea rezultate studiu și"),
    "ru": Language(
        "russian",
        nouns="""вода война город деньги дорога душа женщина жизнь земля книга машина мира москва
            народ ребенок россия русский свет сила советский страна человек""",
        filler="""автор анализ данной исследование исследования основе посвящена работе
            рассматривается рассматриваются результаты статье статья""",
        generic="данных метод методы модель проблемы развитие система системы",
        shapes="котор.+|.{3,}(ся|лись|лось|лась|[ая]ет|[аяу]ют|ует|[аия]ть)",
    ),
    "sv": Language(
        "swedish", compounds=True, filler="analys artikel avhandling resultat studie studien syftet"
    ),
    "th": Language(
        prefixes="การ ความ",
        filler="บน สามารถ กำลัง วิจัย บทความ วัตถุประสงค์ วิทยานิพนธ์ ทำ นำ สำหรับ ใช้ เกี่ยว เสนอ",
    ),
    "tr": Language(
        "turkish",
        filler="""amacı analizi araştırma çalışma çalışmada çalışmanın incelenmesi incelenmiştir
            makale makalede sonuç sonuçlar tez üzerine""",
        shapes=".{2,}([ıiuü]yor|m[ıiuü]şt[ıiuü]r|m[ae]kt[ae]d[ıi]r|[ae]c[ae]k)",
    ),
    "zh": Language(
        compounds=True,
        filler="""本文 本报 表示 方面 记者 进行 论文 目前 情况 认为 提出 文章 相关 研究
            成为 没有 需要 日电 事情 东西 消息 报道""",
        generic="发展 方法 分析 工作 公司 模型 时间 数据 问题 系统 影响 应用",
    ),
}


def facts(code: str) -> Language:
    return LANGUAGES.get(code) or Language()


def stock_phrases(code: str) -> list[str]:
    return facts(code).stock.split(",")


@cache
def stop_words(code: str) -> frozenset[str]:
    if code == "en":  # the library's list has "computer", "information", "web" and hundreds more
        return english.STOP_WORDS
    language = facts(code)
    listed = set(map(scripts.restore_thai, stopwordsiso.stopwords(code)))
    listed -= set(language.nouns.split())
    return frozenset(listed.union(language.filler.split(), language.links.split()))


@cache
def all_stop_words() -> frozenset[str]:
    return frozenset().union(*map(stop_words, LANGUAGES))
