"""The signs that a source names who issued a work, or where, in place of a journal."""

import re

from trigpoint.readers._text.words import PUBLISHER

_CITIES = (
    "Amsterdam|Ann Arbor|Baltimore|Barcelona|Basel|Beijing|Berkeley|Berlin|Boca Raton|Boston|Brussels|Cambridge|"
    "Canberra|Cham|Chicago|Chichester|Copenhagen|Dordrecht|Edinburgh|Geneva|Heidelberg|Hoboken|Leiden|Leipzig|London|"
    "Los Angeles|Madrid|Melbourne|Moscow|Munich|Nairobi|New Delhi|New Haven|New York|Ottawa|Oxford|Paris|Philadelphia|"
    "Princeton|Rome|San Diego|San Francisco|Singapore|Stanford|Stockholm|Stuttgart|Sydney|Thousand Oaks|Tokyo|Toronto|"
    "Vienna|Washington,? D\\.? ?C"
)
_REGIONS = "CA|CO|CT|DC|FL|GA|IL|IN|MA|MD|MI|MN|NC|NJ|NY|OH|PA|RI|TX|VA|WA|WI|UK|USA"
_PLACE = re.compile(rf"(?:^|[,.;(] ?)(?:{_CITIES})(?:[,.:;)]| \(?\d{{4}}|$)|[a-z],? (?:{_REGIONS})(?:[,.:;)]| \(|$)")
_PLACE_AND_NAME = re.compile(
    r"(?:^|[.(] ?)(?!Comment|Note|Presented)[A-Z][\w .,]{2,30}: [A-Z][^\d]{2,60}(?:$|\d{4}\)?\.?$)"
)
_HOUSE = re.compile(
    r"\b(?:Ashgate|Athena Scientific|Benjamins|Bloomsbury|Brill|Brooks/Cole|Butterworth|Cengage|CRC|Citeseer|Dekker|"
    r"Duxbury|Edward Elgar|Garland|Greenwood|Holt|Houghton|IGI Global|Jossey|Knopf|Lippincott|Longman|Manning|McNally|"
    r"Mosby|Packt|Peter Lang|Plenum|Polity|Praeger|Rowman|Saunders|Schuster|Sinauer|Tauris|Taylor (?:&|and) Francis|"
    r"Thieme|Van Nostrand|Verso|Wadsworth|"
    r"(?i:oup|books|publications|publish(?:ers?|ing))|(?<=[A-Za-z] )(?<![Ii]n )press)\b(?![,.]? [A-Z]\.| of the)"
)
_ORGANISATION = re.compile(
    r"(?i)\b(?:academy of|agency|bureau|commission|corporation|council|department of|dept\.|foundation\b|gmbh|inc\b|"
    r"institute|laboratory$|llc|ltd|ministry|organi[sz]ation\b(?! [a-z])|society for|mathematical soc|university|"
    r"world bank|united nations)|^(?:author|siam|n\.?a)(?:[.,;]|$)|\b\d+(?:st|nd|rd|th) ed(?:ition|n?\b)"
)


def names_publisher(source: str) -> bool:
    return bool(PUBLISHER.search(source) or _HOUSE.search(source) or _PLACE_AND_NAME.search(source))


def has_imprint(source: str) -> bool:
    """The looser test: a meeting has a place too, and a journal may bear the name of an organisation."""
    return names_publisher(source) or bool(_PLACE.search(source) or _ORGANISATION.search(source))
