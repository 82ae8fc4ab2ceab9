import pytest

from sencs.workspace.discovery import scan
from sencs.workspace.secrets import secret_reason
from tests.lsp.client import write

SECRETS = """
    .env api/.env.local .env.production.json .env.docker .env.bak prod.env .ENV
    id_rsa keys/id_ed25519 tls/example.com.key server.pem release.keystore
    .npmrc .netrc .pypirc .git-credentials .aws/credentials
    terraform.tfstate terraform.tfstate.backup prod.auto.tfvars prod.tfvars.json
    secrets.yml config/credentials.json client_secret_1.json serviceAccountKey.json
    my-service-account.json SECRETS.toml k8s/secrets/db.yaml
"""
OTHERS = """
    .env.example .env.local.sample .env.template .env.dist example.env .envrc
    .env.js .env.d.ts env.py secrets.py credentials.go ServiceAccount.java bin/secrets
    secrets/store.rb id_rsa.pub id_rsa_test.go key.rs main.tf terraform.tfvars.example
    secrets.example.yml secretary.json docs/secrets.md chart/templates/secret.yaml
    res/layout/edit_credentials.xml package.json .environment/settings.yml
"""


def test_secrets_are_known_by_name(tmp_path):
    assert [name for name in SECRETS.split() if not secret_reason(tmp_path, name)] == []
    assert [name for name in OTHERS.split() if secret_reason(tmp_path, name)] == []


@pytest.mark.parametrize(
    ("rule", "is_back"),
    [
        ("!/config/secrets.json", True),
        ("!secrets.*", True),
        ("!config/", False),
        ("!config/**", False),
        ("!*.json", False),
        ("!/secrets.json", False),
    ],
)
def test_only_a_rule_that_names_a_secret_brings_it_back(tmp_path, rule, is_back):
    write(tmp_path, {"config/secrets.json": "", ".sencsignore": rule})
    assert "config/secrets.json" in scan(tmp_path).names
    assert (secret_reason(tmp_path, "config/secrets.json") is None) == is_back
