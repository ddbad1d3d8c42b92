import msgspec


class Phrases(msgspec.Struct, frozen=True, array_like=True):
    text: str


def extract_phrases(title: str, text: str, language: str) -> Phrases:
    return Phrases(f"{title} {text}".lower())
