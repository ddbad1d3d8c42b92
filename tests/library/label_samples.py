"""In each language: two ways to word a title, and two subjects to word them about."""

from typing import NamedTuple


class Sample(NamedTuple):
    frames: list[str]
    subjects: list[str]

    def titles(self, subject):
        return [frame.format(subject) for frame in self.frames] * 3


_TABLE = """
ar|دراسة عن {} في هذا البحث|نتائج حول {} مع ذلك|الطاقة الشمسية|المكتبات الرقمية
ca|Un estudi sobre {} i els resultats|Per què {} és aquí|energia solar|gestió de residus
cs|Studie: {} a jejich výsledky|Proč je {} také tady|sluneční energie|digitální knihovny
da|En undersøgelse af {} og resultater|Hvorfor {} ikke er her|vedvarende energi|digitale biblioteker
de|Eine Studie über {} und ihre Ergebnisse|Warum {} nicht hier ist|erneuerbare Energien|Öffentliche Bibliotheken
el|Μελέτη για {} και τα αποτελέσματα|Γιατί {} δεν είναι|ηλιακή ενέργεια|ψηφιακές βιβλιοθήκες
en|We propose a novel approach to {}|Results show that {} improves|fault tolerance|digital libraries
es|Un estudio sobre {} y sus resultados|Por qué {} no está aquí|energía solar|gestión de residuos
fi|Tutkimus: {} ja sen tulokset|Miksi {} ei ole|uusiutuva energia|yleiset kirjastot
fr|Une étude sur l'{} et ses résultats|Pourquoi l'{} n'est pas ici|énergie solaire|épuration des eaux
hi|{} पर एक अध्ययन और परिणाम|यह {} नहीं है|सौर ऊर्जा|डिजिटल पुस्तकालय
hu|Egy tanulmány: {} és az eredmények|Miért nem {} van itt|megújuló energia|digitális könyvtár
id|Pengaruh {} terhadap hasil penelitian|Studi tentang {} yang digunakan|energi surya|perpustakaan digital
it|Uno studio sull'{} e i risultati|Perché l'{} non è qui|energia solare|inquinamento delle acque
ja|{}に関する研究とその結果|本稿では{}について検討する|機械学習|電子図書館
ko|{}에 관한 연구와 그 결과|본 논문은 {}을 제안한다|기계 학습|디지털 도서관
nl|Een onderzoek naar {} en de resultaten|Waarom {} niet hier is|duurzame energie|digitale bibliotheken
no|En studie av {} og resultater|Hvorfor {} ikke er her|fornybar energi|digitale bibliotek
pl|Analiza: {} oraz jej wyniki|Dlaczego {} nie jest tutaj|energia słoneczna|biblioteki cyfrowe
pt|Um estudo sobre {} e seus resultados|Porque {} não está aqui|energia solar|gestão de resíduos
ro|Un studiu despre {} și rezultate|De ce {} nu este aici|energia solară|biblioteci digitale
ru|Исследование: {} и её результаты|Почему {} не здесь|солнечная энергия|гражданская война
sv|En studie om {} och dess resultat|Varför {} inte är här|förnybar energi|digitala bibliotek
th|บทความของ{}และผล|การวิจัยของ{}ในวันนี้|พลังงานแสงอาทิตย์|ห้องสมุดประชาชน
tr|{} üzerine bir çalışma ve sonuçlar|Neden {} burada değil|iklim değişikliği|güneş enerjisi
zh|关于{}的研究及其结果|本文提出了一种{}|卷积神经网络|数字图书馆
"""  # noqa: E501

SAMPLES = {
    code: Sample(cells[:2], cells[2:])
    for code, *cells in (row.split("|") for row in _TABLE.strip().splitlines())
}
