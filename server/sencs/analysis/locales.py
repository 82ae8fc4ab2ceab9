"""Tells from a path whether a file holds messages, and for which locale.

A locale is given as the path spells it. It is "" when the path names none, as for the file that
translators start from.
"""

import re

# ISO 639 codes that software is translated into. Those that are mostly other things, such as io,
# os, sh and ts, count only with a region.
_LANGUAGES = (
    "af|am|an|ar|as|az|be|bg|bn|bo|br|bs|ca|co|cs|cy|da|de|dv|dz|el|en|eo|es|et|eu|fa|fi|fo|fr|fy"
    "|ga|gd|gl|gu|ha|he|hi|hr|ht|hu|hy|ia|id|ie|ig|in|is|it|iw|ja|jv|ka|kk|km|kn|ko|ku|kw|ky|la|lb"
    "|lo|lt|lv|mg|mi|mk|ml|mn|mr|ms|mt|my|nb|ne|nl|nn|no|oc|or|pa|pl|ps|pt|rm|ro|ru|rw|sa|sc|sd|si"
    "|sk|sl|so|sq|sr|su|sv|sw|ta|te|tg|th|tk|tl|tr|tt|ug|uk|ur|uz|vi|xh|yi|yo|zh|zu"
    "|ab|ba|ce|cv|ff|ks|lg|li|om|se|ti|wa|wo|ast|ceb|ckb|dsb|fil|gsw|hsb|kab|nds|yue"
)
_REGION = r"[-_](?:r?[A-Z]{2}|\d{3}|[A-Z][a-z]{3})"  # or a script
_VARIANT = r"[-_@](?:[a-z]{2}|hans|hant|latn|latin|cyrl|informal|formal|valencia)"
_LOCALE = rf"(?:[a-z]{{2,3}}(?:{_REGION})+|(?:{_LANGUAGES}))(?:{_VARIANT})*"
_FOLDER = r"(?i:_?locales?|langs?|languages?|i18n|l10n|intl|nls|translations?|messages|strings)"

_DEFAULT = re.compile(r"(?i)|base|en(?:[-_]r?us)?")
_IN_FOLDER = re.compile(rf"(?:^|/)(?:[^/]*[-_.])?{_FOLDER}/(.*)")
_AS_FOLDER = re.compile(rf"(?:^|/)({_LOCALE})/")
_IN_NAME = re.compile(rf"(?:^|[/._-])({_LOCALE})\.\w+$")
# There are thousands of rarer codes. In a folder of messages, any short name that is not a usual
# word for something else counts as one.
_RARE_CODE = re.compile(
    r"(?:^|/)(?!api|app|bin|cli|doc|ios|js|lib|res|src|ui|web|www)"
    r"([a-z]{2,3}(?:-[a-z]{2,8})?)(?:/[^/]*)?\.\w+$"
)
_BESIDE_LOCALES = re.compile(
    r"(?:^|/)(?:locales?|lang|i18n|translations)/(?!.*(?:config|package))[\w-]+\.(?:ya?ml|json)$"
)
_BASE_NAME = re.compile(
    r"(?i)(?:^|/)(?:messages|strings|translations?|default|base|source|template)\.\w+$"
)
_PLATFORM_FOLDER = re.compile(r"([^/]+)(?:\.lproj|/LC_MESSAGES)/")
_CATALOGUE_NAME = re.compile(rf"(?:^|[/._])({_LOCALE})(?:/[^/]*)?\.\w+$")
_ANDROID = re.compile(r"(?:^|/)values(?:-([^/]+))?/[^/]*(?:strings|plurals)[^/]*\.xml$")
_JAVA_BUNDLE = re.compile(
    rf"_({_LOCALE})\.properties$|(?i:messages?|bundle|resources|strings|labels)\.properties$"
)
_NAMED_JSON = re.compile(rf"(?:^|/)({_LOCALE})\.json$")
_DOCUMENT = re.compile(
    rf"(?:^|/)(?:{_FOLDER}|docs?|content|manual|readmes?)/({_LOCALE})[/.]"
    rf"|(?:\.|(?i:readme|contributing|changelog)[-_])({_LOCALE})\.\w+$"
)

_TEXT_LINE = re.compile(r"""^[ \t]*+(?:["'`]|[\w$\[\]"'.]++[ \t]*+(?::|=>?)(?=\s*+["'`]))""", re.M)
_CODE_LINE = re.compile(r"""^[ \t]*+[\w$"'`](?!.*[{\[(][ \t]*+\r?$)""", re.M)  # opens no table
_SAMPLE_SIZE = 4000


def is_default(locale: str) -> bool:
    return _DEFAULT.fullmatch(locale) is not None


def of_catalogue(path: str) -> str:
    """The locale of a file whose format is only for messages."""
    if path.endswith(".pot"):
        return ""
    found = _PLATFORM_FOLDER.search(path) or _CATALOGUE_NAME.search(path)
    if locale := found[1] if found else _in_message_folder(path):
        return locale
    return "unknown" if path.endswith(".po") else ""  # a .po file is always in some locale


def of_data(path: str) -> str | None:
    """The locale of JSON, YAML, XML or the like, or None if it does not hold messages."""
    if found := _ANDROID.search(path) or _JAVA_BUNDLE.search(path):
        return found[1] or ""
    if (locale := _in_message_folder(path)) is not None:
        return locale
    if _BESIDE_LOCALES.search(path):
        return ""
    found = _NAMED_JSON.search(path)
    return found[1] if found else None


def of_script(path: str, text: str) -> str | None:
    """The locale of a script that is a table of messages, or None if it is real code."""
    locale = _in_message_folder(path)
    if locale is None:
        return None
    sample = text[:_SAMPLE_SIZE]
    text_lines, code_lines = len(_TEXT_LINE.findall(sample)), len(_CODE_LINE.findall(sample))
    return locale if text_lines > 0.6 * code_lines else None


def of_document(path: str) -> str:
    found = _DOCUMENT.search(path)
    return (found[1] or found[2]) if found else ""


def _in_message_folder(path: str) -> str | None:
    """The locale of a file below a folder such as lang/, if the rest of its path gives one."""
    inside = _IN_FOLDER.search(path)
    if not inside:
        return None
    rest = inside[1]
    if found := _AS_FOLDER.search(rest) or _IN_NAME.search(rest) or _RARE_CODE.search(rest):
        return found[1]
    return "" if _BASE_NAME.search(rest) else None
