"""Files that exist to hold secrets. They are never opened, since results go to agents too."""

import re
from pathlib import Path

from sencs.workspace.paths import base_name, parent
from sencs.workspace.rules import SENCSIGNORE
from sencs.workspace.tops import sencsignore_rules

# Every secret's name holds one of these, so one search clears an ordinary name.
_HINT = re.compile(
    r"\.(?:env|pem|key|p12|p8|pfx|ppk|jks|tfstate|tfvars|npmrc|pypirc|pgpass|htpasswd)"
    r"|netrc|id_(?:[rd]sa|ecdsa|ed25519)|secret|credential|service.?account"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_EXAMPLE_WORDS = {"example", "examples", "sample", "template", "tmpl", "tpl", "dist", "schema"}
_BACKUP_SUFFIX = re.compile(r"(\.(bak|backup|old|orig)|~)$")

_LOGIN_NAMES = {".npmrc", ".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"}
_SSH_KEY = re.compile(r"id_([rd]sa|ecdsa|ed25519)(_sk)?")
_KEY_SUFFIXES = (".pem", ".key", ".p12", ".p8", ".pfx", ".ppk", ".jks", ".keystore")
_TERRAFORM_SUFFIXES = (".tfstate", ".tfvars", ".tfvars.json")
_DATA_SUFFIX = re.compile(r"\.(json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|plist|csv|txt)$")
_SECRET_WORDS = re.compile(r"\b(secrets?|credentials?|service ?accounts?)\b")
# After `.env.` comes the name of an environment, unless it is one of these.
_CODE_SUFFIX = re.compile(
    r"\.([cm]?[jt]sx?|py|rb|php|go|rs|java|kts?|scala|swift|cs|[ch](pp)?|lua|exs?|dart|pl"
    r"|(ba|z|fi)?sh|ps1|md)$"
)


def secret_reason(root: Path, name: str) -> str | None:
    """Why a file must not be opened, if its name says that it holds secrets."""
    if name.endswith("/") or not _HINT.search(name.lower()):
        return None
    kind = _secret_kind(name)
    if kind is None or _is_brought_back(root, name):
        return None
    return f"may hold secrets ({kind}); to search it, add `!/{name}` to {SENCSIGNORE}"


def _secret_kind(name: str) -> str | None:
    words = [word.lower() for word in _WORD.findall(base_name(name))]
    file = _BACKUP_SUFFIX.sub("", base_name(name).lower())
    if file.endswith(_KEY_SUFFIXES) or _SSH_KEY.fullmatch(file):
        return "a private key"
    if _EXAMPLE_WORDS.intersection(words) or _CODE_SUFFIX.search(file):
        return None
    if file.endswith(".env") or file.startswith((".env.", ".env-", ".env_")):
        return "environment variables"
    if file in _LOGIN_NAMES:
        return "logins"
    if file.endswith(_TERRAFORM_SUFFIXES):
        return "Terraform's state or variables"
    if _is_secret_data(base_name(parent(name)), file, words):
        return "data named for secrets or credentials"
    return None


def _is_secret_data(folder: str, file: str, words: list[str]) -> bool:
    if file in (".secrets", ".credentials") or (folder, file) == (".aws", "credentials"):
        return True
    # A Helm chart's templates and an Android app's layouts have such names, but hold no values.
    if not _DATA_SUFFIX.search(file) or folder in ("templates", "layout"):
        return False
    return folder in ("secrets", ".secrets") or bool(_SECRET_WORDS.search(" ".join(words)))


def _is_brought_back(root: Path, name: str) -> bool:
    """`!.env` and `!*.tfvars` ask for a secret. `!config/`, `!config/**` and `!*.json` do not."""
    rule = sencsignore_rules(root).match(name)
    if rule is None or not rule.is_negated:
        return False
    last_part = base_name(rule.text.removeprefix("!"))
    return last_part == base_name(name) or bool(_HINT.search(last_part.lower()))
