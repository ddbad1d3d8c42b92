import time

import jwt


def secret(name):
    return f"{name}=".ljust(40, "x")


KEYS = {
    name: f'secret = "{secret(name)}"\n{rights}'
    for name, rights in {
        "portal": 'collections = ["invenio"]',
        "other": 'collections = ["invenio", "homemade"]',
        "trusted": 'collections = ["*"]\ntrusted = true',
    }.items()
}


def bearer(credential):
    return {"headers": {"Authorization": f"Bearer {credential}"}}


def key(name):
    return bearer(secret(name))


def token(signer="portal", **claims):
    claims = {"exp": time.time() + 60, "restrict": {"group": "coral"}} | claims
    present = {name: value for name, value in claims.items() if value is not None}
    return bearer(jwt.encode(present, secret(signer), headers={"kid": "portal"}))
