import pytest

from tests.portal import indices
from tests.portal.keys import KEYS


@pytest.fixture(scope="session")
def portal_indices(engine, settings):
    """By the name of the collection over each."""
    names = {name: f"{settings.namespace}x-{name}-index" for name in ("invenio", "ojs", "homemade")}
    indices.create_invenio(engine, names["invenio"])
    indices.create_ojs(engine, names["ojs"])
    indices.create_home_made(engine, names["homemade"])
    return names


@pytest.fixture(scope="session")
def proposals(cli, portal_indices):
    """What `antheap connect` printed for each index."""
    return {
        name: cli("connect", index, "--collection", name) for name, index in portal_indices.items()
    }


@pytest.fixture(scope="session")
def portal(deploy_for_run, proposals, tmp_path_factory):
    """Serves the proposed configurations, as a user would, with keys added."""
    config = tmp_path_factory.mktemp("portal") / "antheap.toml"
    config.write_text(
        'public = ["ojs"]\n'
        + "".join(proposal.stdout for proposal in proposals.values())
        + '[collections.invenio.access]\ngroup = "access.groups"\n'
        + '[collections.homemade.access]\nowner = "owner"\n'
        + 'who = "grants.who"\nright = "grants.right"\n'
        + "".join(f"[keys.{name}]\n{rest}\n" for name, rest in KEYS.items())
    )
    return deploy_for_run(config=config, cors_origins="https://portal.example")
