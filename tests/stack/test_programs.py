import os

import pytest

from service.problems import Invalid, Unavailable
from service.stack import programs
from service.stack.opensearch import require_reachable
from service.stack.programs import REDIS, install


def test_a_failed_download_says_what_to_do_and_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "CHANNEL", (tmp_path / "gone").as_uri())
    for _ in range(2):
        with pytest.raises(Unavailable, match=r"(?s)Could not install redis.*ANTHEAP_REDIS_URL"):
            install(REDIS, tmp_path)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs the engine as another user")
def test_a_home_that_the_engines_user_cannot_enter_is_refused(tmp_path):
    tmp_path.chmod(0o700)
    with pytest.raises(Invalid, match="Unset ANTHEAP_HOME"):
        require_reachable(tmp_path)
