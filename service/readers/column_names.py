"""The one table of column names, in lower case without punctuation.

Where a file has several columns for a field, the first named here that has a value wins.
"""

_NAMES = {
    "id": """id identifier recordid documentid docid articleid paperid eid ut utuniquewosid
        utuniqueid lensid publicationid pui arxivid key citationkey""",
    "pmid": "pmid pubmedid medlinepmid",
    "doi": "doi di itemdoi identifierdoi",
    "title": """title articletitle documenttitle itemtitle papertitle titleprimary primarytitle
        ti worktitle resourcetitle headline displayname judul 标题 题名 篇名 titel titre
        titulo título originaltitle booktitle""",
    "authors": """authorfullnames af authors author authornames authorname authorsprimary
        primaryauthors au contributorauthor creator creators authorshipsauthordisplayname
        authorshipsrawauthorname authorships penulis pengarang 作者 autor autoren auteur
        corporateauthors groupauthors ca inventors editors editor""",
    "year": """year publicationyear pubyear py yearpublished yearofpublication dateissued issued
        publicationdate datepublished dateofpublication published pubdate coverdate date tahun
        tahunterbit 年 年份 发表时间 jahr année año datecreated created""",
    "type": """documenttype dt itemtype referencetype reftype resourcetype contenttype worktype
        publicationtype type doctype documentidentifier jenis 类型 pt""",
    "url": """url link identifieruri uri externalurl itemurl primarylocationlandingpageurl
        documenturl fulltextlink pdflink doilink links urls sourceurls permalink""",
    "abstract": """abstract abstractnote descriptionabstract ab abstracttext abstracts
        abstractinvertedindex summary description originalabstract abstrak 摘要 resumen résumé
        zusammenfassung snippet""",
    "content": "content fulltext body bodytext contents isi 正文 内容",
    "text": "text",  # the abstract if it is short and there is no other, else content
    "category": "label class category",
    # Every column of the last two is used. Commas part keywords, but may stand inside a heading.
    "keywords": """authorkeywords keywords keyword de subjects tags keyphrases indexkeywords
        keywordsplus indexterms emtreedrugindextermsmajorfocus emtreemedicalindextermsmajorfocus
        katakunci 关键词""",
    "headings": """subject subjectlcsh subjectmesh subjectother subjectkeywords subjectterms
        subjectheadings manualtags automatictags ieeeterms meshterms descriptors fieldsofstudy
        topics topicsdisplayname keywordsdisplayname subjek 主题""",
}
COLUMN_NAMES = {role: names.split() for role, names in _NAMES.items()}
