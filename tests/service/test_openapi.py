"""The API keeps to its own OpenAPI document, whatever it is sent."""

import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error_or_undocumented_reply(library, tmp_path):
    # Half of the generated requests would otherwise stop at "no such collection".
    library.index("default", [{"id": "1", "title": "Coral reefs"}])
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{library.url}/openapi.json", "--checks", CHECKS, "--phases", "fuzzing"),
        *("--max-examples", "10", "--seed", "1", "--suppress-health-check", "all"),
    ]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_the_reference_page_needs_no_other_host(service):
    page = service.get("/docs").data.decode()
    assets = [part.split('"')[0] for part in page.split('="docs/')[1:]]
    assert "//" not in page
    assert [service.get(f"/docs/{name}").status for name in assets] == [200] * 4
